// The logs among the files of a folder, and the log that its loose records make.
import { unique } from '../../base/collections.js';
import { isOurs } from '../../parse/kind.js';
import { isMarkdown, type Source } from '../../parse/source.js';
import { rowFaults } from '../messages.js';
import { knownNames, namesText, type Overrides } from './columns.js';
import { rowsIn } from './forms.js';
import { logFrom, type ReadLog } from './log.js';
import { rowsFrom } from './markdown.js';
import { planIn, type PlanFile } from './plans.js';
import { tableOf, type Row, type Rows } from './rows.js';

/** Such a file is a log or nothing, even with one row. */
const LOG_NAME = /\.([ct]sv|jsonl|ndjson)$/i;

export interface InFolder {
  readonly logs: readonly ReadLog[];
  /** The files that are one experiment each. */
  readonly records: readonly Rows[];
  /** The files that are neither, and no other document that we know. */
  readonly others: readonly string[];
}

/** Other documents, such as pools, are passed over. */
export function readFolder(files: readonly Source[], overrides: Overrides): InFolder {
  const logs: ReadLog[] = [];
  const records: Rows[] = [];
  const others: string[] = [];
  for (const file of files.filter((one) => !isMarkdown(one))) {
    const table = rowsIn(file, overrides);
    const record = 'rows' in table && !LOG_NAME.test(file.name) ? recordIn(table, overrides) : null;
    if (record) records.push({ ...record, rows: record.rows.map((row) => ({ ...row, file: file.name })) });
    if (record || ('rows' in table && isOtherDocument(table))) continue;
    const read = logFrom(file.name, table, overrides);
    if (read.log) logs.push(read);
    else others.push(file.name);
  }

  const pages = files.filter(isMarkdown).map((file) => {
    const [plan, read] = [planIn(file, overrides), logFrom(file.name, rowsIn(file, overrides), overrides)];
    const outcomes = read.log?.experiments.filter(({ outcome }) => outcome !== null).length ?? 0;
    // A page that tells of several outcomes is a log, unless it is like the plans beside it.
    return {
      name: file.name,
      plan,
      read,
      outcomes,
      isPlain: plan !== null && (plan.hasFrontMatter || outcomes < 2),
    };
  });
  const plain = pages.filter(({ isPlain }) => isPlain).flatMap(({ plan }) => plan ?? []);
  // Any folder may have one page of notes.
  const arePlans = plain.length > 1 || plain.some(({ hasFrontMatter }) => hasFrontMatter);
  const marks = new Set(plain.flatMap((plan) => plan.marks));
  const plans: PlanFile[] = [];
  for (const { name, plan, read, outcomes, isPlain } of pages) {
    if (arePlans && plan && (isPlain || plan.marks.some((mark) => marks.has(mark)))) plans.push(plan);
    else if (outcomes > 0) logs.push(read);
    else others.push(name);
  }
  const planned = rowsFrom(
    plans.map(({ row }) => row),
    overrides,
  );
  if (plans.length > 0)
    records.push({
      ...planned,
      rows: planned.rows.map((row, at) => ({ ...row, file: plans[at]!.file })),
      findings: [],
    });
  return { logs, records, others };
}

const isOtherDocument = ({ document }: Rows): boolean =>
  document !== undefined &&
  (isOurs(document) || ['candidates', 'axes', 'ideas'].some((key) => document.has(key)));

/** One map that tells of one experiment, and does not only hold a list of them. */
function recordIn(table: Rows, overrides: Overrides): Rows | null {
  const { document, rows, columns } = table;
  if (!document || isOtherDocument(table)) return null;
  const own = tableOf([document], table.findings);
  const keys = own.columns.filter((key) => !document.at(key).at(0).isMap);
  const holdsRows = own.columns.length !== columns.length || own.columns[0] !== columns[0];
  const tellsOfWork = namesText(keys, overrides) || (!holdsRows && knownNames(keys, overrides) > 1);
  return tellsOfWork && !(holdsRows && rows.length > 1 && knownNames(keys, overrides) < 2) ? own : null;
}

/** `damaged` are the files that may have been records. Each is a lost row. */
export function logOfRecords(
  name: string,
  records: readonly Rows[],
  damaged: readonly string[],
  overrides: Overrides,
): ReadLog {
  const lost = damaged.map((file): Row => ({
    file,
    place: () => null,
    cell: () => '',
    fault: rowFaults.notAMap(),
  }));
  const rows = [...records.flatMap((record) => record.rows), ...lost];
  return logFrom(
    name,
    { columns: unique(records.flatMap(({ columns }) => columns)), rows, findings: [] },
    overrides,
  );
}
