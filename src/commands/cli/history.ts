// Loads earlier work: measurements, logs, and folders of them.
import { resolve } from 'node:path';
import { MAX_LOG_BYTES, MAX_RESULT_BYTES } from '../../base/limits.js';
import { readFound, readNamed, statOf } from '../../base/system/files.js';
import type { Overrides } from '../../history/log/columns.js';
import type { HistorySource } from '../../history/remember.js';
import { fileSource, folderSource } from '../../history/sources.js';
import type { Source } from '../../parse/source.js';
import { recordsIn } from '../../round/discover.js';

/** `files` are those that no output may replace. A file that is named twice counts once. */
export function loadSources(
  paths: readonly string[],
  field?: Overrides,
): { sources: HistorySource[]; files: string[] } {
  const seen = new Set<string>();
  const isNew = (path: string): boolean => seen.size < seen.add(resolve(path)).size;
  const sources = paths.flatMap((name) => {
    if (statOf(name)?.isDirectory()) return folderSource(name, found(recordsIn(name).filter(isNew)), field);
    return isNew(name) ? fileSource({ name, ...readNamed(name, MAX_LOG_BYTES) }, field) : [];
  });
  return {
    sources,
    files: [...paths, ...sources.flatMap(({ measurements }) => measurements.map(({ name }) => name))],
  };
}

/** One at a time, so that a folder of large measurements is never all in memory as text. */
export function* found(paths: readonly string[]): Generator<Source> {
  for (const name of paths) yield { name, ...readFound(name, MAX_RESULT_BYTES) };
}
