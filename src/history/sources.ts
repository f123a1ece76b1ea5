// What a file, a folder or a caller's data holds of earlier work: measurements and logs.
import { basename } from 'node:path';
import { isRecord } from '../base/collections.js';
import { InputError, toDiagnostic } from '../base/diagnostics.js';
import { mentionsResult } from '../base/lines.js';
import type { Source } from '../parse/source.js';
import { readOrRefuse, readStored } from '../round/read/stored.js';
import type { HistorySource, NamedMeasurement } from './campaign.js';
import type { Overrides } from './log/columns.js';
import { logOfRecords, readFolder } from './log/folder.js';
import { readLog } from './log/log.js';
import { aboutHistory } from './messages.js';

/** A file that was named by itself, or a caller's data, and so a measurement or a log. */
export function fileSource(file: Source, fields: Overrides = {}): HistorySource {
  const { name } = file;
  if ('data' in file ? isRecord(file.data) : 'bytes' in file && mentionsResult(file.bytes)) {
    const { measurement } = readOrRefuse(file, ['measurement']);
    return { name, measurements: [{ name, measurement }], logs: [], diagnostics: [] };
  }
  const { log, diagnostics } = readLog(file, fields);
  if (!log) throw new InputError(diagnostics);
  return { name, measurements: [], logs: [log], diagnostics };
}

/** null for another document. A damaged file gives the error that stops the run, lest a round be lost unseen. */
export function measurementIn(file: Source): NamedMeasurement | InputError | null {
  if (!/\.(json|ya?ml)$/i.test(file.name)) return null;
  const { stored, diagnostics } = readStored(file, ['measurement']);
  if (stored) return { name: file.name, measurement: stored.measurement };
  const isData = 'bytes' in file && /^\s*(\[|- |\{|[\w"]+:)/m.test(file.bytes.toString('utf8', 0, 1000));
  if (diagnostics.some(({ code }) => code === 'wrong_document' || (code === 'no_document' && isData)))
    return null;
  return new InputError(diagnostics);
}

/**
 * Beside measurements, loose records are reports of the rounds that those already hold, and are left out.
 * `unlisted` are what else the folder holds.
 */
export function folderSource(
  name: string,
  files: Iterable<Source>,
  unlisted: readonly string[],
  fields: Overrides = {},
): HistorySource {
  const measurements: NamedMeasurement[] = [];
  const others: Source[] = [];
  const damaged: { file: string; error: InputError }[] = [];
  for (const file of files) {
    const measured = measurementIn(file);
    if (measured instanceof InputError) {
      if ('bytes' in file && mentionsResult(file.bytes)) throw measured;
      damaged.push({ file: file.name, error: measured });
    } else if (measured) measurements.push(measured);
    else others.push(file);
  }

  const { logs, records, others: strange } = readFolder(others, fields);
  const areRecords = measurements.length === 0 && records.length > 0;
  if (damaged[0] && !areRecords) throw damaged[0].error;
  const loose = areRecords
    ? logOfRecords(
        name,
        records,
        damaged.map(({ file }) => file),
        fields,
      )
    : null;
  if (loose && !loose.log && logs.length === 0) throw new InputError(loose.diagnostics);
  const unread = loose?.log ? [] : records.flatMap(({ rows }) => rows.flatMap(({ file }) => file ?? []));
  const left = [...strange, ...unread, ...unlisted].map((file) => basename(file));
  const read = [...logs, ...(loose?.log ? [loose] : [])];
  return {
    name,
    measurements,
    logs: read.flatMap(({ log }) => log ?? []),
    diagnostics: [
      ...read.flatMap(({ diagnostics }) => diagnostics),
      ...(left.length > 0 ? [toDiagnostic(aboutHistory.files_left_out(left), name)] : []),
    ],
  };
}
