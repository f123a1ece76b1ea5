// A log may change its metric part-way: in a line of settings, in a column that names it, or under a new header.
import type { Finding } from '../../base/diagnostics.js';
import { keyOf } from '../../base/spelling.js';
import { aboutHistory } from '../messages.js';
import type { Columns } from './columns.js';
import type { Row, Rows } from './rows.js';

const NAMING = /^(metric|objective)[ _.-]?(name|key|unit)$|^unit$/i;

/** A header that comes again, with another name for some column. */
export const isHeaderAgain = (row: Row, { text, title }: Columns): boolean =>
  [text, title].some((column) => column !== null && keyOf(row.cell(column)) === keyOf(column));

/** The rows whose value is of another metric than the one that counts: the one that the user named, or else the latest. */
export function ofOtherMetrics(
  { rows, columns: names }: Rows,
  columns: Columns,
  report: (row: Row, found: Finding) => void,
): Set<Row> {
  const { metric } = columns;
  if (metric === null) return new Set();
  const naming = [
    ...names.filter((name) => NAMING.test(name)),
    ...names.filter((name) => /^metric$/i.test(name) && name !== metric),
  ];
  const hasHeaders = rows.some((row) => isHeaderAgain(row, columns));
  let current = hasHeaders ? metric : '';
  const named = rows.map((row) => {
    const before = current;
    const stated = isHeaderAgain(row, columns)
      ? row.cell(metric)
      : naming.map((name) => row.cell(name)).join(' ');
    current = stated.trim() || current;
    return { row, before, name: current };
  });
  const kept = hasHeaders ? metric : current;
  const changes = named.filter(({ before, name }) => before !== '' && keyOf(before) !== keyOf(name));
  for (const { row, before, name } of changes) report(row, aboutHistory.metric_changes(before, name, kept));
  return new Set(
    changes.length === 0 ? [] : named.filter(({ name }) => keyOf(name) !== keyOf(kept)).map(({ row }) => row),
  );
}
