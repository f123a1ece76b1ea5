import { basename, extname } from 'node:path';
import { statOf } from '../io/files.js';
import { finding } from '../messages/diagnostics.js';
import type { Format } from '../uses/formats.js';
import { refuse } from '../uses/input-error.js';
import type { Display } from '../uses/render.js';
import { trendOver } from '../uses/trend.js';
import { trendExitCode } from './exit-codes.js';
import { load } from './inputs.js';
import { delivered, type Outcome } from './outputs.js';
import { measurementsIn, once } from './pasts.js';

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
  const found = paths.flatMap((name) => {
    if (!statOf(name)?.isDirectory()) return [{ name, measurement: load(name, ['measurement']).measurement }];
    const inside = measurementsIn(name);
    return inside.length > 0 ? inside : refuse(finding('no_measurements'), name);
  });
  const rounds = once(found).map(({ name, measurement }) => ({
    fallbackName: basename(name, extname(name)),
    measurement,
  }));
  const trend = trendOver(rounds);
  return delivered(trend, flags, display, trendExitCode(trend.result, flags));
}
