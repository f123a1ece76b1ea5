// The tables of a Markdown text, as people keep them. By the standard, a blank line ends one, and a | in code
// parts two cells.
import { rowFaults } from '../messages.js';
import { plainCell } from './markdown-text.js';
import type { Cells } from './markdown.js';

const RULE = /^(?=.*\|)[\s|:]*-[\s|:-]*$/;
const FENCE = /^\s*(```|~~~)/;

/** `rest` is the text with the tables' lines left empty. */
export function tablesIn(text: string): { tables: Cells[][]; rest: string } {
  const lines = text.split('\n');
  const tables: { header: string[]; rows: Cells[] }[] = [];
  let [isFenced, isAdjacent] = [false, false];
  const rest = lines.map((line, at) => {
    if (FENCE.test(line)) isFenced = !isFenced;
    const table = tables.at(-1);
    const isHeader = line.includes('|') && RULE.test(lines[at + 1] ?? '');
    isAdjacent =
      !isFenced &&
      (isHeader ||
        (table !== undefined && (isAdjacent ? /^\s*(?![-*>#] |#+ )\S/.test(line) : /^\s*\|/.test(line))));
    if (!isAdjacent) return line;
    if (isHeader) tables.push({ header: cellsOf(line, true), rows: [] });
    else if (table && /[^\s|:-]/.test(line)) table.rows.push(rowOf(line, at + 1, table.header));
    return '';
  });
  return { tables: tables.map(({ rows }) => rows), rest: rest.join('\n') };
}

function rowOf(text: string, line: number, header: readonly string[]): Cells {
  const kept = cellsOf(text, true);
  // Two stray backticks look like code, and then leave too few cells.
  const cells =
    kept.length < header.length && cellsOf(text, false).length === header.length
      ? cellsOf(text, false)
      : kept;
  return {
    line,
    cells: new Map(header.map((name, at) => [name, cells[at] ?? ''])),
    ...(cells.slice(header.length).some(Boolean) && {
      fault: rowFaults.strayBar(cells.length, header.length),
    }),
  };
}

function cellsOf(line: string, minding: boolean): string[] {
  const escaped = minding ? line.replace(/(`+)[^`]+\1/g, (code) => code.replace(/(?<!\\)\|/g, '\\|')) : line;
  return escaped
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => plainCell(cell.replaceAll('\\|', '|')));
}
