import { Chalk } from 'chalk';
import { clip } from '../messages/words.js';
import { largest, sum } from '../model/collections.js';
import { limited, textOf, toneOf, type Block, type TableBlock, type Tone, type View } from './blocks.js';
import { logLines, logText } from './escape.js';
import { widthOf, wrap } from './wrap.js';

export interface Screen {
  readonly width: number;
  readonly colour: boolean;
}

/** Nobody reads more at a glance. */
export const MAX_ROWS = 100;
const MAX_ITEMS = 30;
const [MAX_GROUPS, MAX_MEMBERS] = [6, 8];
const MAX_TEXT = 2000;
const GUTTER = 2;

type Paint = (text: string, tone: Tone | 'strong' | 'faint') => string;

/** The verdict comes last, where the eye lands after a command and at the end of a CI log. */
export function terminal(view: View, { width, colour }: Screen): string {
  const chalk = new Chalk({ level: colour ? 1 : 0 });
  const styles = {
    good: chalk.green,
    bad: chalk.red,
    warn: chalk.yellow,
    strong: chalk.bold,
    faint: chalk.dim,
    plain: chalk,
  };
  const paint: Paint = (text, style) => styles[style](text);
  const lines = (text: string, room = width): string[] =>
    wrap(logText(clip(text, MAX_TEXT)), room).map(logLines);
  const strong = (text: string, tone: Tone = 'plain'): string[] =>
    lines(text).map((line) => paint(paint(line, tone), 'strong'));

  const draw = (block: Block): string[] => {
    switch (block.kind) {
      case 'heading':
        return strong(block.text);
      case 'text':
        return lines(block.text);
      case 'code':
        return block.lines.map((line) => `    ${line}`);
      case 'table':
        return table(block, width, paint);
      case 'list': {
        const { shown, rest } = limited(block.items, MAX_ITEMS);
        const item = (text: string): string[] =>
          lines(text, width - 4).map((line, index) => `${index === 0 ? '  ' : '    '}${line}`);
        return [...strong(block.title), ...[...shown, ...rest].flatMap(item)];
      }
      case 'groups': {
        const { shown, rest } = limited(block.groups, MAX_GROUPS);
        // A member gets one line, since its opening words are what joined it.
        const member = (text: string): string => {
          const [first, more] = lines(text, width - 5);
          return `    ${first}${more === undefined ? '' : '…'}`;
        };
        const group = ({ name, about, members }: (typeof shown)[number]): string[] => {
          const few = limited(members, MAX_MEMBERS);
          return [
            ...lines(`${name}: ${about}`, width - 2).map((line) => `  ${line}`),
            ...[...few.shown, ...few.rest].map((text) => paint(member(text), 'faint')),
          ];
        };
        return [...strong(block.title), ...shown.flatMap(group), ...rest.flatMap((text) => lines(text))];
      }
      default:
        return [];
    }
  };
  const conclusion = [
    ...strong(view.verdict, view.tone),
    ...view.advice.flatMap((sentence) => lines(sentence)),
  ];
  const body = view.blocks.map(draw);
  const paragraphs = (
    view.verdictFirst ? [conclusion, ...body] : [strong(view.title), ...body, conclusion]
  ).filter((paragraph) => paragraph.length > 0);
  return `${paragraphs.map((paragraph) => paragraph.join('\n')).join('\n\n')}\n`;
}

function table(block: TableBlock, width: number, paint: Paint): string[] {
  const { columns } = block;
  const { shown, rest } = limited(block.rows, MAX_ROWS);
  const texts = [columns.map(({ title }) => title), ...shown.map((row) => row.map(textOf))].map((row) =>
    row.map((text) => logText(clip(text, MAX_TEXT))),
  );
  const widths = fitted(block, texts, width - GUTTER * (columns.length - 1));
  if (!widths) return [...records(texts, width), ...rest];

  const draw = (row: readonly string[], style: (column: number) => Parameters<Paint>[1]): string[] => {
    const cells = row.map((text, column) => wrap(text, widths[column]!).map(logLines));
    const padded = (text: string, column: number): string => {
      const [painted, gap] = [
        paint(text, style(column)),
        ' '.repeat(Math.max(0, widths[column]! - widthOf(text))),
      ];
      return columns[column]!.kind === 'figure' ? gap + painted : painted + gap;
    };
    return Array.from({ length: largest(cells.map((cell) => cell.length)) }, (_, line) =>
      cells
        .map((cell, column) => padded(cell[line] ?? '', column))
        .join(' '.repeat(GUTTER))
        .trimEnd(),
    );
  };
  return [
    ...draw(texts[0]!, () => 'strong'),
    widths
      .map((room, column) => paint((columns[column]!.title === '' ? ' ' : '─').repeat(room), 'faint'))
      .join(' '.repeat(GUTTER))
      .trimEnd(),
    ...shown.flatMap((row, index) => draw(texts[index + 1]!, (column) => toneOf(row[column]!))),
    ...rest,
  ];
}

/** Narrows prose first, then names, and figures never. null where even that does not fit. */
function fitted({ columns }: TableBlock, texts: readonly string[][], room: number): number[] | null {
  const widths = columns.map((_, column) =>
    Math.min(
      room,
      largest(
        texts.map((row) => widthOf(row[column]!)),
        1,
      ),
    ),
  );
  for (const [kind, narrowest] of [
    ['prose', 32],
    [undefined, 12],
    ['prose', 18],
  ] as const) {
    while (sum(widths) > room) {
      const wide = widths.map((width, column) =>
        columns[column]!.kind === kind && width > narrowest ? width : 0,
      );
      if (largest(wide) === 0) break;
      widths[wide.indexOf(largest(wide))]!--;
    }
  }
  return sum(widths) > room ? null : widths;
}

/** A table for a screen too narrow for its columns: one short paragraph a row. */
function records([titles = [], ...rows]: readonly string[][], width: number): string[] {
  return rows.flatMap(([name = '', ...cells]) => [
    ...wrap(name, width).map(logLines),
    ...cells
      .flatMap((text, index) => (text === '' ? [] : wrap(`${titles[index + 1]}: ${text}`, width - 3)))
      .map((line) => `  ${logLines(line)}`),
  ]);
}
