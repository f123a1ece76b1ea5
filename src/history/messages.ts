// What can be said about a log or a history.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { count, didYouMean, quote, series, type Sentences } from '../base/words.js';

export const rowFaults = {
  notJson: () => 'it is no whole JSON object',
  notAMap: () => 'it is no whole map of columns',
  tooWide: (cells: number, columns: number) =>
    `it has ${cells} cells under ${count(columns, 'column')}. Put text that holds the separator in quotes`,
  strayBar: (cells: number, columns: number) =>
    `it has ${cells} cells under ${count(columns, 'column')}. Write a | within a cell as \\|`,
  noText: (column: string) => `it has no text under ${quote(column)}`,
} satisfies Sentences;

const listing = (columns: readonly string[]): string =>
  `The columns are ${series(
    columns.map((name) => quote(name, 40)),
    40,
  )}.`;

export const aboutHistory = {
  ...notes({
    no_experiment: (rows: number) => `Passed over ${count(rows, 'row')} of settings, or written twice.`,
    prose_column: (column: string) =>
      `Took the text from ${quote(column)}, the one column that is prose. --field text=COLUMN takes another.`,
  }),
  ...warnings({
    looks_stale: (agents: readonly string[]) =>
      `The report of ${series(agents)} looks stale: it is the same as in the round before, so it counts as no new try. A report that names its "round" always counts.`,
    rows_left_out: (rows: number) =>
      `Left out ${count(rows, 'row or entry', 'rows or entries')} from here on, as no part of the log: another table, or notes beside it.`,
    files_left_out: (names: readonly string[]) =>
      `Left out ${count(names.length, 'file or folder', 'files or folders')} that could not be taken for experiments: ${series(names, 5)}.`,
    metric_changes: (before: string, after: string, kept: string) =>
      `The metric changes here, from ${quote(before)} to ${quote(after)}. Values of two metrics cannot be ranked together, so only those of ${quote(kept)} count.`,
    closes_nothing: (experiments: number) =>
      `This closes no idea: none of its ${count(experiments, 'experiment')} says whether it helped. A log needs an outcome such as keep or discard (see --field outcome=COLUMN), and a report needs "helped".`,
    ambiguous_dates: (column: string) =>
      `The rows stay in the file's order: the dates under ${quote(column)} sort one way if days come first, and another if months do. Write them as 2026-03-01.`,
    bad_row: (why: string) => `This row is left out: ${why}.`,
    repeated_round: (round: string) =>
      `More than one measurement is of round ${quote(round)}. Only the last one counts.`,
  }),
  ...errors({
    no_text_column: (columns: readonly string[], position: number | null) =>
      `No column has a usual name for an experiment's text, such as "description". ${listing(columns)} Name one with --field text=COLUMN.${position === null ? '' : ` If the header is missing, count the columns, as in --field text=${position}.`}`,
    generated_names: (columns: readonly string[]) =>
      `These runs have only generated names, which say nothing of what they tried. Name a column that does with --field text=COLUMN. ${listing(columns)}`,
    no_such_column: (name: string, meant: string | null, columns: readonly string[]) =>
      `There is no column ${quote(name)}.${didYouMean(meant)} ${listing(columns)}`,
    too_many_rows: (limit: number) => `This log is over the limit of ${limit} rows. Take a part of it.`,
    empty_log: () => 'There is no experiment here.',
    no_measurements: () => 'There is no measurement here. Write one with cohort measure -o FILE.',
  }),
};
