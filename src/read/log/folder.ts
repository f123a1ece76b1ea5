// The logs among the files of a folder.
import { finding, located } from '../../messages/diagnostics.js';
import type { Log } from '../../model/experiment.js';
import type { Diagnostic } from '../../model/formats.js';
import type { Field } from '../field.js';
import { isOurs } from '../kinds.js';
import type { Source } from '../source.js';
import { columnsAmong, type Overrides } from './columns.js';
import { logFrom, rowsIn, type ReadLog } from './log.js';

/** Such a file is a log or nothing, so it is worth a note where it cannot be read as one. */
const LOG_NAME = /\.([ct]sv|jsonl|ndjson)$/i;

/** Other documents, such as pools and reports, are passed over. */
export function logsAmong(
  files: readonly Source[],
  overrides: Overrides,
): { logs: Log[]; diagnostics: Diagnostic[] } {
  const read = files.flatMap((file): ReadLog | [] => {
    const table = rowsIn(file, overrides);
    if ('rows' in table && table.document && !isHolder(table.document, overrides)) return [];
    const found = logFrom(file.name, table, overrides);
    if (found.log) return found;
    const notes = found.diagnostics.map((why) => located(finding('not_a_log', why.message), file.name));
    return LOG_NAME.test(file.name) ? { log: null, diagnostics: notes } : [];
  });
  return {
    logs: read.flatMap(({ log }) => log ?? []),
    diagnostics: read.flatMap(({ diagnostics }) => diagnostics),
  };
}

/** Whether a file's one map only holds the list of rows, and is no document of its own. */
function isHolder(map: Field, overrides: Overrides): boolean {
  const keys = map
    .children()
    .filter((child) => !child.isList)
    .map(({ key }) => String(key));
  return (
    !isOurs(map) && !map.has('candidates') && !map.has('axes') && 'code' in columnsAmong(keys, overrides)
  );
}
