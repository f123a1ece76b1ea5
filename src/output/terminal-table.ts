import Table from 'cli-table3';
import { largest, sum } from '../base/collections.js';
import { clip } from '../base/words.js';
import { limited, shownIn, toneOf, type TableBlock, type Tone } from './blocks.js';
import { logLines, logText } from './escape.js';
import { widthOf, wrap } from './wrap.js';

/** Nobody reads more at a glance. */
export const TERMINAL_ROWS = 100;
/** A longer text is cut, on any screen. */
export const MAX_TEXT = 2000;
/** The spaces between two columns. */
const GUTTER = 2;

/** All that cli-table3 would draw around a cell. */
const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';

export type Paint = (text: string, tone: Tone | 'strong' | 'faint') => string;

export function table(block: TableBlock, width: number, paint: Paint): string[] {
  const { columns } = block;
  const { shown, rest } = limited(block.rows, TERMINAL_ROWS);
  const texts = [columns.map(({ title }) => title), ...shown.map((row) => row.map(shownIn))].map((row) =>
    row.map((text) => logText(clip(text, MAX_TEXT))),
  );
  const widths = fitted(block, texts, width - GUTTER * (columns.length - 1));
  if (!widths) return [...records(texts, width), ...rest];

  const options = {
    chars: {
      ...Object.fromEntries(BORDERS.split(' ').map((name) => [name, ''])),
      middle: ' '.repeat(GUTTER),
    },
    style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [], compact: true },
    colAligns: columns.map(({ kind }) => (kind === 'figure' ? 'right' : 'left')),
    colWidths: widths,
  } satisfies Table.TableConstructorOptions;
  // The cells are wrapped here, since a CI log command may begin at any line's start, and is escaped there.
  // cli-table3 takes quadratic time in a table's rows and in a cell's lines, so it gets one row, as lines.
  const drawn = (cells: readonly string[], styleOf: (column: number) => Parameters<Paint>[1]): string[] => {
    const lines = cells.map((text, column) =>
      wrap(text, widths[column]!).map((line) => paint(logLines(line), styleOf(column))),
    );
    const grid = new Table(options);
    for (let at = 0; at < largest(lines.map(({ length }) => length)); at++)
      grid.push(lines.map((cell) => cell[at] ?? ''));
    return grid.toString().replace(/ +$/gm, '').split('\n');
  };
  const rules = widths.map((room) => '─'.repeat(room));
  return [
    ...drawn(texts[0]!, () => 'strong'),
    paint(rules.join(' '.repeat(GUTTER)), 'faint'),
    ...shown.flatMap((row, at) => drawn(texts[at + 1]!, (column) => toneOf(row[column]!))),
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
