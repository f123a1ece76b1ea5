// Loads earlier work: measurements, logs, and folders of them.
import { resolve } from 'node:path';
import { MAX_LOG_BYTES, MAX_RESULT_BYTES } from '../base/limits.js';
import { readDiscoveredFile, statOf } from '../base/system/files.js';
import type { HistorySource } from '../history/campaign.js';
import type { Overrides } from '../history/log/columns.js';
import { fileSource, folderSource } from '../history/sources.js';
import type { Source } from '../parse/source.js';
import { recordsIn } from '../round/discover.js';
import type { Input } from './input.js';
import { sourceAt } from './load.js';

/** A file that is named twice counts once. */
export function historyAt(inputs: readonly Input[], field?: Overrides): HistorySource[] {
  const seen = new Set<string>();
  function isNew(path: string): boolean {
    if (seen.has(resolve(path))) return false;
    seen.add(resolve(path));
    return true;
  }
  return inputs.flatMap((given) => {
    if ('path' in given && statOf(given.path)?.isDirectory()) {
      const { paths, unlisted } = recordsIn(given.path);
      return folderSource(given.path, readEach(paths.filter(isNew)), unlisted, field);
    }
    return 'path' in given && !isNew(given.path) ? [] : fileSource(sourceAt(given, MAX_LOG_BYTES), field);
  });
}

/** One at a time, so that a folder of large measurements is never all in memory as text. */
export function* readEach(paths: readonly string[]): Generator<Source> {
  for (const name of paths) yield { name, ...readDiscoveredFile(name, MAX_RESULT_BYTES) };
}
