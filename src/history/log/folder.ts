// The logs among the files of a folder, and the log that its loose records make.
import { unique } from '../../base/collections.js';
import { located } from '../../base/diagnostics.js';
import { isOurs } from '../../parse/kind.js';
import { isMarkdown, type Source } from '../../parse/source.js';
import { aboutHistory, rowFaults } from '../messages.js';
import { knownNames, namesText, type Overrides } from './columns.js';
import { rowsIn } from './forms.js';
import { logFrom, type ReadLog } from './log.js';
import { tableOf, type Row, type Rows } from './rows.js';

/** Such a file is a log or nothing, so it is worth a note where it cannot be read as one. */
const LOG_NAME = /\.([ct]sv|jsonl|ndjson)$/i;

export interface InFolder {
  readonly logs: readonly ReadLog[];
  /** One for each file that is a single record. */
  readonly records: readonly Rows[];
}

/** Other documents, such as pools, are passed over. */
export function readFolder(files: readonly Source[], overrides: Overrides): InFolder {
  const logs: ReadLog[] = [];
  const records: Rows[] = [];
  for (const file of files) {
    const table = rowsIn(file, overrides);
    const record = 'rows' in table && !LOG_NAME.test(file.name) ? recordIn(table, overrides) : null;
    if (record) records.push({ ...record, rows: record.rows.map((row) => ({ ...row, file: file.name })) });
    if (record || ('rows' in table && isOtherDocument(table))) continue;
    const read = logFrom(file.name, table, overrides);
    const notes = read.diagnostics.map(({ message }) => located(aboutHistory.not_a_log(message), file.name));
    // Any README has a list. Notes are a log where they tell of outcomes.
    const isNotes = isMarkdown(file) && !read.log?.experiments.some(({ outcome }) => outcome !== null);
    if (read.log ? !isNotes : LOG_NAME.test(file.name))
      logs.push(read.log ? read : { log: null, diagnostics: notes });
  }
  return { logs, records };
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
