import { basename, extname, join, resolve } from 'node:path';
import { readFound, statOf } from '../io/files.js';
import type { Round } from '../measure/trend.js';
import { finding } from '../messages/diagnostics.js';
import type { Measurement } from '../model/formats.js';
import { naturally } from '../model/order.js';
import { MAX_RESULT_BYTES } from '../read/limits.js';
import { readStored } from '../read/stored.js';
import { InputError, refuse } from '../uses/input-error.js';
import { trendOver } from '../uses/trend.js';
import { trendExitCode } from './exit-codes.js';
import type { Format } from './formats.js';
import { listed, load } from './inputs.js';
import type { Outcome } from './outputs.js';
import { present, type Display } from './present.js';

export interface TrendFlags {
  readonly format?: Format;
  readonly failAfter?: number;
  readonly allowInconclusive?: boolean;
}

export async function runTrend(
  paths: readonly string[],
  flags: TrendFlags,
  display: Display,
): Promise<Outcome> {
  const found = paths.flatMap((path) =>
    statOf(path)?.isDirectory()
      ? inFolder(path)
      : [{ path, measurement: load(path, ['measurement']).measurement }],
  );
  // A file that is named twice is still one round.
  const files = new Map(found.map((file) => [resolve(file.path), file]));
  const rounds = [...files.values()].map(({ path, measurement }): Round => ({
    fallbackName: basename(path, extname(path)),
    measurement,
  }));

  const { result, diagnostics } = trendOver(rounds);
  return {
    ...(await present(result, flags.format ?? 'table', display, diagnostics)),
    diagnostics,
    exitCode: trendExitCode(result, flags),
  };
}

/** Other documents are passed over. A damaged file is not, since the last rounds would then be the wrong ones. */
function inFolder(folder: string): { path: string; measurement: Measurement }[] {
  const names = listed(folder)
    .entries.map(({ name }) => name)
    .filter((name) => /\.(json|ya?ml)$/i.test(name));
  const found = names.sort(naturally).flatMap((name) => {
    const path = join(folder, name);
    const { stored, diagnostics } = readStored({ name: path, ...readFound(path, MAX_RESULT_BYTES) }, [
      'measurement',
    ]);
    if (stored) return { path, measurement: stored.measurement };
    if (diagnostics.some(({ code }) => code === 'wrong_document' || code === 'no_document')) return [];
    throw new InputError(diagnostics);
  });
  return found.length > 0 ? found : refuse(finding('no_measurements'), folder);
}
