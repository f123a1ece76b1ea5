// Puts a log's rows in the order of their times, so that a first try is never called the repeat.
import { tally } from '../../base/collections.js';
import { keyOf } from '../../base/spelling.js';
import { numberIn } from '../../parse/scalars.js';

/** As in 3/1/2026 or 01.03.26, with whatever follows. Dots come day first everywhere. */
const NUMERIC_DATE = /^(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d{2})\b,?(.*)/;

/** In milliseconds, or as the number that it is. null for anything else. */
export function timeIn(cell: string, dayFirst = false): number | null {
  const [, first, separator, second, year, rest = ''] = NUMERIC_DATE.exec(cell) ?? [];
  const [day, month] = dayFirst || separator === '.' ? [first, second] : [second, first];
  if (Number(month) > 12) return null;
  // Date.parse finds a date in nearly any text with a number in it.
  const isDate = /^\d{4}[-/]\d\d?[-/]\d|^(\w+,? )?(\d\d? \w{3,9}|\w{3,9} \d\d?,?)( [\d:]+)? \d{4}/.test(cell);
  const time = year
    ? Date.parse(`${month}/${day}/${year} ${rest}`)
    : isDate
      ? Date.parse(cell)
      : numberIn(cell);
  return Number.isNaN(time) ? null : time;
}

/** A smaller number under a name such as "time" is a duration. A spreadsheet counts days, from about 40,000 on. */
const isMoment = (cell: string, column: string): boolean =>
  (numberIn(cell) ?? Infinity) >= (keyOf(column) === 'time' ? 1e9 : 40_000);

/**
 * Positions, oldest first, or 'ambiguous' where that depends on whether days or months come first. A file that mostly
 * runs forward was written as runs ended, and stays as it is unless `always`.
 */
export function orderOf(cells: readonly string[], column: string, always: boolean): number[] | 'ambiguous' {
  const positions = [...cells.keys()];
  const readings = (cells.some((cell) => NUMERIC_DATE.test(cell)) ? [false, true] : [false])
    .map((dayFirst) => cells.map((cell) => (isMoment(cell, column) ? timeIn(cell, dayFirst) : null)))
    .filter((times) => times.every((time, at) => time !== null || cells[at] === ''));

  const [order = positions, other = order] = readings.map((known) => {
    // A row with no time goes with the row above it.
    let above = known.find((time) => time !== null) ?? 0;
    const times = known.map((time) => (above = time ?? above));
    const steps = tally(times.slice(1).map((time, at) => Math.sign(time - times[at]!)));
    const [forward = 0, back = 0] = [steps.get(1), steps.get(-1)];
    if (!always && forward >= 4 * back) return positions;
    return (back > forward ? positions.toReversed() : positions).toSorted((a, b) => times[a]! - times[b]!);
  });
  return order.every((position, at) => position === other[at]) ? order : 'ambiguous';
}
