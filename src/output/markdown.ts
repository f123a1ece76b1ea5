import { clip } from '../base/words.js';
import { limited, shownIn, type Block, type Tone, type View } from './blocks.js';
import { commentText, logText } from './escape.js';

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_COMMENT_BYTES = 65_000;

export const MARKDOWN_ROWS = 300;
const MAX_GROUPS = 30;

/** A list or table is folded from this length on. */
const FOLD = 9;

const MARKS: Readonly<Record<Tone, string>> = { good: '✅ ', bad: '❌ ', warn: '⚠️ ', plain: '' };
const CUT = '_Some parts are left out for size. They are in `--format json`._';

const text = (plain: string): string => commentText(clip(plain, 1000));

/** Blocks are dropped whole to stay within `maxBytes`, so that no fold is left open. */
export function markdown(view: View, maxBytes = MAX_COMMENT_BYTES): string {
  const parts = [
    `### ${MARKS[view.tone]}${text(view.verdict)}`,
    ...[...view.advice, ...view.next].map(text),
    ...(view.commands ?? []).flatMap(({ purpose, line }) => [
      text(purpose),
      ...draw({ kind: 'code', lines: [line] }),
    ]),
    `**${text(view.title)}**`,
    ...view.blocks.flatMap(draw),
  ];
  let room = maxBytes - CUT.length - 2;
  const kept = parts.filter((part) => {
    const size = Buffer.byteLength(part) + 2;
    return size <= room && (room -= size) >= 0;
  });
  return `${[...kept, ...(kept.length < parts.length ? [CUT] : [])].join('\n\n')}\n`;
}

function draw(block: Block): string[] {
  switch (block.kind) {
    case 'heading':
      return [`#### ${text(block.text)}`];
    case 'text':
      return [text(block.text)];
    case 'code':
      return [
        ...(block.title ? [`**${text(block.title)}**`] : []),
        ['```sh', ...block.lines.map((line) => logText(line).replace(/^\s*```/, '\\$&')), '```'].join('\n'),
      ];
    case 'list': {
      const { shown, rest } = limited(block.items, MARKDOWN_ROWS);
      const body = [...shown, ...rest].map((item) => `- ${text(item)}`).join('\n');
      const isLong = shown.length >= FOLD || body.length > 1000;
      return [
        isLong
          ? folded(`${block.title} (${block.items.length})`, body)
          : `**${text(block.title)}**\n\n${body}`,
      ];
    }
    case 'groups': {
      const { shown, rest } = limited(block.groups, MAX_GROUPS);
      const items = shown.flatMap(({ name, about, members }) => {
        const few = limited(members, MAX_GROUPS);
        return [
          `- ${text(`${name}: ${about}`)}`,
          ...[...few.shown, ...few.rest].map((member) => `  - ${text(member)}`),
        ];
      });
      return [folded(block.title, [items.join('\n'), ...rest].join('\n\n'))];
    }
    case 'table': {
      const { shown, rest } = limited(block.rows, MARKDOWN_ROWS);
      const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
      const lines = [
        row(block.columns.map(({ title }) => text(title))),
        row(block.columns.map(({ kind }) => (kind === 'figure' ? '--:' : '---'))),
        ...shown.map((cells) => row(cells.map((cell) => text(shownIn(cell))))),
      ];
      const body = [lines.join('\n'), ...rest].join('\n\n');
      return [shown.length >= 2 * FOLD ? folded(`${block.rows.length} rows`, body) : body];
    }
    default:
      return [];
  }
}

/** The summary is never a user's text. */
function folded(summary: string, body: string): string {
  return `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}
