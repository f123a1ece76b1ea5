// Tells a gain from noise, where a work and what it must beat are measured in turns. It goes by ranks, with the
// Mann-Whitney test, so that one slow run upsets nothing. test/noise.test.ts has the simulations behind the limits.
import { sum, tally } from '../base/collections.js';
import { tidy } from '../base/ratio.js';
import type { CheckRun, Difference } from '../formats.js';
import { effectOf, gainOf, medianOf, spreadOfRuns, type Metric, type MetricEffect } from './metric.js';

/** The ranks must lie this many standard deviations from chance. It is high, since the test is made up to four times. */
const SURE = 2.5;

/** After two batches, ranks that lie this near to chance would hardly ever become sure. */
const HOPELESS = 0.5;

/** A batch is `metric.runs` turns. */
const MOST_BATCHES = 4;

export interface Turns {
  readonly runs: readonly number[];
  readonly toBeat: readonly number[];
}

/** Returns how many standard deviations the runs rank above what they have to beat. */
function rankScore({ runs, toBeat }: Turns): number {
  const size = runs.length + toBeat.length;
  const wins = sum(runs.flatMap((run) => toBeat.map((other) => Math.sign(run - other))));
  const ties = sum([...tally([...runs, ...toBeat]).values()].map((equal) => equal ** 3 - equal));
  const variance = ((runs.length * toBeat.length) / 3) * (size + 1 - ties / (size * (size - 1)));
  return variance > 0 ? wins / Math.sqrt(variance) : 0;
}

function isInDoubt(turns: Turns, metric: Metric): boolean {
  const batches = turns.runs.length / metric.runs;
  const score = Math.abs(rankScore(turns));
  return batches < MOST_BATCHES && score < SURE && (batches < 2 || score >= HOPELESS);
}

/** Each side goes first in every other turn, so that a machine which gets faster favours neither. */
export async function takeTurns(
  metric: Metric,
  runOwn: () => Promise<number>,
  runRival: () => Promise<number>,
): Promise<Turns> {
  const runs: number[] = [];
  const toBeat: number[] = [];
  while (runs.length % metric.runs !== 0 || isInDoubt({ runs, toBeat }, metric)) {
    const isOwnFirst = runs.length % 2 === 0;
    if (isOwnFirst) runs.push(await runOwn());
    toBeat.push(await runRival());
    if (!isOwnFirst) runs.push(await runOwn());
  }
  return { runs, toBeat };
}

export function effectInTurns(turns: Turns, metric: Metric): MetricEffect | null {
  const medians = [turns.runs, turns.toBeat].map((runs) => [medianOf(runs) ?? []].flat());
  const effect = effectOf(medians[0]!, medians[1]!, metric);
  return effect && Math.abs(rankScore(turns)) < SURE ? 'within_noise' : effect;
}

/** Compares a check with its rival's runs. Where it has none, `unpaired` are the runs that it has to beat. */
export function differenceOf(
  { runs, rival }: { readonly runs: readonly number[]; readonly rival?: CheckRun['rival'] },
  unpaired: readonly number[],
  metric: Metric,
): Difference | null {
  const toBeat = rival?.runs ?? unpaired;
  const effect = rival ? effectInTurns({ runs, toBeat }, metric) : effectOf(runs, toBeat, metric);
  if (effect === null) return null;
  const spread = Math.max(spreadOfRuns(runs), spreadOfRuns(toBeat)) / (Math.abs(medianOf(toBeat)!) || 1);
  return {
    effect,
    change: tidy(gainOf(runs, toBeat, 'higher')!),
    spread: runs.length > 1 ? tidy(spread) : null,
  };
}
