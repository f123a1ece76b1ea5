import {
  limited,
  shownIn,
  toneOf,
  type Block,
  type GroupsBlock,
  type TableBlock,
  type View,
} from '../blocks.js';
import { html, type Markup } from './markup.js';
import style from './page.css?raw';

export const PAGE_ROWS = 1000;
const MAX_MEMBERS = 100;
const HHI_IN_WORDS = 'HHI is 1 where all agents are in one category, and lower the more they differ.';

/** One file with no script and nothing to fetch. The policy holds it to that. */
export function page(view: View): string {
  const body = view.blocks.map(draw);
  const document = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="generator" content="cohort" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"
        />
        <link rel="icon" href="data:," />
        <title>${view.title}</title>
        ${{ markup: `<style>\n${style.replace(/^ +/gm, '')}</style>` }}
      </head>
      <body>
        <header class="${view.tone}">
          <h1>${view.verdict}</h1>
          ${[...view.advice, ...view.next].map((sentence) => html`<p>${sentence}</p>`)}
          ${(view.commands ?? []).map(({ purpose, line }) => html`<p>${purpose} <code>${line}</code></p>`)}
          ${body.some(({ markup }) => markup.includes('HHI')) && html`<p class="faint">${view.title}. ${HHI_IN_WORDS}</p>`}
        </header>
        <main>${body}</main>
      </body>
    </html>`;
  return `${document.markup}\n`;
}

function draw(block: Block): Markup {
  switch (block.kind) {
    case 'heading':
      return html`<h2>${block.text}</h2>`;
    case 'text':
      return html`<p>${block.text}</p>`;
    case 'table':
      return table(block);
    case 'list': {
      const { shown, rest } = limited(block.items, PAGE_ROWS);
      const items = html`<ul>
        ${[...shown, ...rest].map((item) => html`<li>${item}</li>`)}
      </ul>`;
      return html`<h2>${block.title}</h2>
        ${
          shown.length > 12
            ? html`<details>
                <summary>Show all ${block.items.length}</summary>
                ${items}
              </details>`
            : items
        }`;
    }
    case 'code':
      return html`${block.title !== undefined && html`<h2>${block.title}</h2>`}
        <p class="code">${block.lines.map((line) => html`<code>${line}</code>`)}</p>`;
    case 'groups':
      return groupCards(block);
    case 'figure':
      return block.drawn ?? html``;
  }
}

function groupCards({ title, groups }: GroupsBlock): Markup {
  const { shown, rest } = limited(groups, PAGE_ROWS);
  const card = ({ name, about, members }: (typeof shown)[number], position: number): Markup => {
    const few = limited(members, MAX_MEMBERS);
    return html`<details data-idea="${name}" ${position < 4 && 'open'}>
      <summary><b>${name}</b> <small>${about}</small></summary>
      <ul class="members">
        ${[...few.shown, ...few.rest].map((member) => html`<li>${member}</li>`)}
      </ul>
    </details>`;
  };
  return html`<h2>${title}</h2>
    <div class="cards">${shown.map(card)}</div>
    ${rest}`;
}

function table({ columns, rows }: TableBlock): Markup {
  const { shown, rest } = limited(rows, PAGE_ROWS);
  const kindOf = (column: number): string => columns[column]?.kind ?? 'name';
  const body = shown.map(
    (row) =>
      html`<tr>
        ${row.map((cell, column) => html`<td class="${kindOf(column)}" data-title="${columns[column]?.title ?? ''}">${toneOf(cell) === 'plain' ? shownIn(cell) : html`<b class="${toneOf(cell)}">${shownIn(cell)}</b>`}</td>`)}
      </tr>`,
  );
  return html`<div class="scroll">
    <table class="${columns.length > 4 ? 'wide' : 'narrow'}">
      <thead>
        <tr>
          ${columns.map(({ title }, column) => html`<th class="${kindOf(column)}">${title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>
    ${rest}
  </div>`;
}
