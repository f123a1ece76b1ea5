// Loads earlier rounds: measurements, folders of them, and logs.
import { join, resolve } from 'node:path';
import type { HistorySource } from '../history/remember.js';
import { discover, listed } from '../io/discover.js';
import { readFound, readNamed, statOf } from '../io/files.js';
import { InputError } from '../messages/input-error.js';
import type { Measurement } from '../model/formats.js';
import { naturally } from '../model/order.js';
import { MAX_LOG_BYTES, MAX_RESULT_BYTES } from '../read/limits.js';
import type { Overrides } from '../read/log/columns.js';
import { mentionsResult, readStored } from '../read/stored.js';
import { acceptedLog } from '../uses/audit.js';
import { accepted } from '../uses/given.js';

export interface HistoryFlags {
  readonly history?: readonly string[];
  readonly field?: Overrides;
}

/** undefined where no history was asked for. A file that is named twice counts once. */
export function loadHistory({ history, field }: HistoryFlags): HistorySource[] | undefined {
  const pasts = history?.flatMap((name): HistorySource[] => {
    if (statOf(name)?.isDirectory()) return measurementsIn(name);
    const source = { name, ...readNamed(name, MAX_LOG_BYTES) };
    const isOurs = 'bytes' in source && mentionsResult(source.bytes);
    return [
      {
        name,
        ...(isOurs
          ? { measurement: accepted(source, ['measurement']).measurement }
          : acceptedLog(source, field)),
      },
    ];
  });
  return pasts && once(pasts);
}

export function once<File extends { name: string }>(files: readonly File[]): File[] {
  return [...new Map(files.map((file) => [resolve(file.name), file])).values()];
}

/** Other documents are passed over. A damaged file is not, since a round would then be lost unseen. */
export function measurementsIn(folder: string): { name: string; measurement: Measurement }[] {
  const names = listed(discover(folder))
    .entries.map(({ name }) => name)
    .filter((name) => /\.(json|ya?ml)$/i.test(name));
  return names.sort(naturally).flatMap((file) => {
    const source = { name: join(folder, file), ...readFound(join(folder, file), MAX_RESULT_BYTES) };
    const { stored, diagnostics } = readStored(source, ['measurement']);
    if (stored) return { name: source.name, measurement: stored.measurement };
    const isData =
      'bytes' in source && /^\s*(\[|- |\{|[\w"]+:)/m.test(source.bytes.toString('utf8', 0, 1000));
    if (diagnostics.some(({ code }) => code === 'wrong_document' || (code === 'no_document' && isData)))
      return [];
    throw new InputError(diagnostics);
  });
}
