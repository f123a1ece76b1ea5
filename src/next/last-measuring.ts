// Remembers what a finished round was last measured from, so that a call that would find the same need not measure.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { isPresent, statOf } from '../base/system/files.js';
import type { Diagnostic } from '../formats.js';
import { limitsOf } from '../measure/gates.js';
import type { RoundContext } from './context.js';
import { bytesAt, digestOf, readLocalRecord, writeIfChanged } from './files.js';

interface LastMeasuring {
  readonly digest: string;
  /** The diagnostics as they were printed, with paths from the caller's folder. */
  readonly diagnostics: readonly Diagnostic[];
}

const fileOf = ({ folder }: RoundContext): string => folder.log('measured.json');

/** The digest covers all that a measurement is made from, and the measurement itself. */
function currentDigest({ folder, options }: RoundContext): string {
  const folders = [folder.reports, folder.patches, dirname(folder.answer('judge', ''))];
  const files = [
    ...[folder.start, folder.allocation, folder.works, folder.ideas, folder.measurement],
    ...folders.flatMap((path) =>
      statOf(path)?.isDirectory()
        ? readdirSync(path, { recursive: true, encoding: 'utf8' }).map((name) => join(path, name))
        : [],
    ),
  ];
  const settings = [
    manifest.version,
    limitsOf(options),
    options.maxMissing,
    options.fail,
    options.judgeBatch,
  ];
  return digestOf(JSON.stringify([settings, files.map((path) => [path, digestOf(bytesAt(path) ?? '')])]));
}

/** Returns the diagnostics of the stored measurement while nothing has changed since, and otherwise null. */
export function diagnosticsIfUnchanged(round: RoundContext): readonly Diagnostic[] | null {
  const last = readLocalRecord<LastMeasuring>(fileOf(round));
  return last?.digest === currentDigest(round) ? last.diagnostics : null;
}

/** A clone has no logs, and gets none, since a round of release 0.4 does not ignore them. */
export async function rememberMeasuring(
  round: RoundContext,
  diagnostics: readonly Diagnostic[],
  wasOpen: boolean,
): Promise<void> {
  if (!wasOpen && !isPresent(fileOf(round))) return;
  const last: LastMeasuring = { digest: currentDigest(round), diagnostics };
  await writeIfChanged(fileOf(round), JSON.stringify(last));
}
