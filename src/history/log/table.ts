// A log as rows under named columns, where it is CSV or TSV. Each record is parsed by itself, because
// over a whole file one stray quote would take in every row up to the next.
import { parse } from 'csv-parse/sync';
import { bestBy } from '../../base/collections.js';
import { numberIn } from '../../parse/scalars.js';
import { helpedIn } from '../../round/read/outcome.js';
import { rowFaults } from '../messages.js';
import { isCounted, isValue, knownNames, type Overrides } from './columns.js';
import type { Row, Rows } from './rows.js';

const DELIMITERS = ['\t', ',', ';', '|'];

/** The header is among so many first lines. */
const HEADER_WITHIN = 50;

const isBlank = (line: string): boolean => /^[\s,;|"]*$/.test(line);

/** null where the quotes do not make one record. */
function cellsOf(text: string, delimiter: string, quote: '"' | false): string[] | null {
  // Setting the parser up costs more than all else that a row needs, and most rows have nothing for it to do.
  if (!quote || !text.includes('"')) return text.split(delimiter);
  try {
    // The record's end is given, or the parser would look for one at every character.
    const records = parse(text, { delimiter, quote, record_delimiter: '\n', ltrim: delimiter !== '\t' });
    return records.length === 1 ? records[0]! : null;
  } catch {
    return null;
  }
}

export function tableRows(text: string, overrides: Overrides): Rows {
  const lines = text.split('\n');
  const first = [...lines.keys()].filter((at) => !isBlank(lines[at]!)).slice(0, HEADER_WITHIN);
  const headers = first.flatMap((at) =>
    DELIMITERS.map((delimiter) => {
      const line = lines[at]!.slice(0, 100_000);
      const cells = (cellsOf(line, delimiter, '"') ?? cellsOf(line, delimiter, false) ?? []).map((cell) =>
        cell.trim(),
      );
      return {
        at,
        delimiter,
        cells: cells.with(0, cells[0]!.replace(/^#\s*(?=\S)/, '')),
        known: knownNames(cells, overrides),
      };
    }),
  );
  // A title may be a known name too, but has no others beside it.
  const width = ({ cells }: (typeof headers)[number]): number => cells.filter(Boolean).length;
  // Where columns are counted there may be no header, and a cell such as "kept" must not pass for one.
  const mayBeBare = Object.values(overrides).some(isCounted);
  if (mayBeBare) for (const one of headers) if (one.cells.some(isValue)) one.known = 0;
  const header = headers.some(({ known }) => known > 0)
    ? bestBy(headers, (one) => (one.known === 0 ? 0 : one.known + Number(width(one) > 1) / 2))
    : bestBy(
        headers.slice(0, 5 * DELIMITERS.length),
        (one) => Number(width(one) > 1) + Number(one.delimiter === '\t' && width(one) > 1),
      );
  if (!header) return { columns: [], rows: [], findings: [] };

  const { delimiter } = header;
  const isBare =
    mayBeBare &&
    header.known === 0 &&
    header.cells.some((cell) => isValue(cell) || helpedIn(cell) !== undefined);
  const columns = isBare ? header.cells.map((_, at) => String(at + 1)) : header.cells;
  const positions = new Map(columns.map((name, position) => [name, position] as const).reverse());
  const rows: Row[] = [];
  for (let at = header.at + Number(!isBare); at < lines.length; at++) {
    if (isBlank(lines[at]!) || (!isBare && lines[at] === lines[header.at])) continue;
    const place = { line: at + 1, column: 1 };
    const { cells, last } = recordAt(lines, at, delimiter, columns.length);
    at = last;
    const fits = cells.slice(columns.length).every((cell) => cell.trim() === '');
    rows.push({
      place: () => place,
      cell: (column) => cells[positions.get(column) ?? -1] ?? '',
      ...(!fits && { fault: rowFaults.tooWide(cells.length, columns.length) }),
    });
  }
  return { columns: columns.filter(Boolean), rows, findings: [] };
}

/** The record that begins at a line, and the line that it ends at. */
function recordAt(
  lines: readonly string[],
  at: number,
  delimiter: string,
  width: number,
): { cells: string[]; last: number } {
  const line = lines[at]!;
  const isFull = (text: string): boolean => text.split(delimiter).length >= width;
  const quoted = cellsOf(line, delimiter, '"');
  // Most writers of TSV quote nothing, so there a quote is text unless the rows make sense only with it.
  const isTsv = delimiter === '\t' && width > 1;
  if (quoted && !(isTsv && quoted.length < width && isFull(line))) return { cells: quoted, last: at };

  const after = (holds: (text: string) => boolean): number => {
    let next = at + 1;
    while (next < lines.length && !holds(lines[next]!)) next++;
    return next;
  };
  const plain = cellsOf(line, delimiter, false) ?? [];
  if (!quoted && !(isTsv && isFull(line) && isFull(lines[after((next) => !isBlank(next))] ?? line))) {
    // The line that closes a quoted cell is the next with an odd number of quotes.
    const last = hasOddQuotes(line) ? after(hasOddQuotes) : lines.length;
    const inside = last < lines.length ? lines.slice(at + 1, last + 1) : [];
    const cells = inside.length > 0 ? cellsOf([line, ...inside].join('\n'), delimiter, '"') : null;
    if (cells && cells.length <= width && !(plain.length >= width && areRowsLike(plain, inside, delimiter)))
      return { cells, last };
  }
  return { cells: plain, last: at };
}

const hasOddQuotes = (line: string): boolean => line.split('"').length % 2 === 0;

/**
 * Two stray quotes look like one cell of several lines. They are told from it by those lines: most have
 * as many cells as the first, with numbers in the same ones, and no space after a separator as prose has.
 */
function areRowsLike(first: readonly string[], lines: readonly string[], delimiter: string): boolean {
  const opened = first.findIndex(hasOddQuotes);
  const kindOf = (cell: string): string => `${cell.startsWith(' ')} ${numberIn(cell) !== null}`;
  const isRow = (line: string): boolean => {
    const cells = line.split(delimiter);
    const isLike = (cell: string, at: number): boolean =>
      cell === '' ||
      first[at] === '' ||
      kindOf(cell) === kindOf(at === opened ? first[at]!.replace('"', '') : first[at]!);
    return cells.length === first.length && cells.every(isLike);
  };
  const filled = lines.filter((line) => !isBlank(line));
  return first.length > 1 && filled.length > 0 && 2 * filled.filter(isRow).length >= filled.length;
}
