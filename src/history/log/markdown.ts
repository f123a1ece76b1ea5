// A log as rows under named columns, where it is Markdown: tables, or a journal of headings and bullets.
import { bestBy, memoize, unique } from '../../base/collections.js';
import { keyOf } from '../../base/spelling.js';
import { aboutHistory } from '../messages.js';
import { columnsAmong, namesText, ROLES, type Overrides } from './columns.js';
import { journalIn } from './journal.js';
import { tablesIn } from './markdown-tables.js';
import type { Rows } from './rows.js';

/** A row of a table, or an entry of a journal. */
export interface Cells {
  /** From 1. */
  readonly line: number;
  readonly cells: ReadonlyMap<string, string>;
  readonly fault?: string;
}

/** The line under a table's header, or two list items in a row that each begin with a key. */
export const looksLikeMarkdown = (start: string): boolean =>
  /^(?=.*\|)[\s|:]*--[\s|:-]*$/m.test(start) ||
  /^[-*] \**([\w ]+)\**:.*\n[-*] (?!\**\1\**:)\**[\w ]+\**:/m.test(start);

export const keysIn = (rows: readonly Cells[]): string[] =>
  unique(rows.flatMap(({ cells }) => [...cells.keys()])).filter(Boolean);

/** null where it holds nothing that could be a row. */
export function markdownRows(text: string, overrides: Overrides): Rows | null {
  const { tables, rest } = tablesIn(text);
  const tellsOfWork = (rows: readonly Cells[]): boolean => namesText(keysIn(rows), overrides);
  const tabled = tables.filter(tellsOfWork).flat();
  const { entries, marked } = journalIn(rest, overrides);
  // A journal may hold tables of results, and a table may have notes around it. The larger is the log.
  const rows =
    tabled.length > 0 && tabled.length >= marked
      ? tabled
      : marked > 0 || tables.length === 0
        ? entries
        : bestBy(tables, ({ length }) => length);
  if (!rows || rows.length === 0) return null;
  const taken = new Set(rows);
  const left = [...tables.flat(), ...entries]
    .filter((row) => !taken.has(row))
    .map(({ line }) => line)
    .sort((a, b) => a - b);
  const place = { line: left[0] ?? 1, column: 1 };
  return {
    ...rowsFrom(rows, overrides),
    findings: left.length > 0 ? [{ finding: aboutHistory.rows_left_out(left.length), place }] : [],
  };
}

/** Each row may have its own name for a column, as "change" for "description". */
export function rowsFrom(rows: readonly Cells[], overrides: Overrides): Omit<Rows, 'findings'> {
  const columns = keysIn(rows);
  const usual = columnsAmong(columns, overrides);
  const namesFor = memoize((header: string) => columnsAmong(JSON.parse(header) as string[], {}));
  return {
    columns,
    rows: rows.map(({ line, cells, fault }) => {
      const byKey = new Map([...cells].map(([name, cell]) => [keyOf(name), cell]));
      const own = namesFor(JSON.stringify([...cells.keys()]));
      if (!('code' in usual) && !('code' in own))
        for (const role of ROLES)
          if (usual[role] && own[role] && !byKey.has(keyOf(usual[role])))
            byKey.set(keyOf(usual[role]), cells.get(own[role]) ?? '');
      return {
        place: () => ({ line, column: 1 }),
        cell: (column: string) => byKey.get(keyOf(column)) ?? '',
        ...(fault && { fault }),
      };
    }),
  };
}
