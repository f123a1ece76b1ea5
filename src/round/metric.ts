// The number that decides whether work helped.
import { decimal, exceeds, minus, tidy, times, type Ratio } from '../base/ratio.js';
import type { Measurement } from '../formats.js';

export type Better = NonNullable<Measurement['metric']>['better'];
export type MetricEffect = NonNullable<NonNullable<Measurement['work']>[number]['effect']>;

export const BETTER: readonly Better[] = ['lower', 'higher'];

export interface Metric {
  readonly key: string;
  readonly better: Better;
  /** A difference up to this is none. */
  readonly noise: { readonly amount: number } | { readonly share: number };
  /** A benchmark runs this often. */
  readonly runs: number;
}

export function medianOf(runs: readonly number[]): number | null {
  const sorted = runs.toSorted((a, b) => a - b);
  const low = sorted[(runs.length - 1) >> 1];
  const high = sorted[runs.length >> 1];
  if (low === undefined || high === undefined) return null;
  return low === high ? low : tidy((low + high) / 2);
}

const rangeOf = (values: readonly number[]): Ratio =>
  minus(decimal(Math.max(...values)), decimal(Math.min(...values)));

/**
 * Compares the medians of two sides, and returns null where one has no run. Noise is the largest of the agenda's
 * and each side's range. The sums are in decimals, so that 98 is exactly 2% under 100.
 */
export function effectOf(
  runs: readonly number[],
  toBeat: readonly number[],
  { better, noise }: Metric,
): MetricEffect | null {
  const value = medianOf(runs);
  const baseline = medianOf(toBeat);
  if (value === null || baseline === null) return null;
  const stated =
    'amount' in noise ? decimal(noise.amount) : times(decimal(noise.share), decimal(Math.abs(baseline)));
  const gap = rangeOf([value, baseline]);
  if (![stated, rangeOf(runs), rangeOf(toBeat)].every((allowed) => exceeds(gap, allowed)))
    return 'within_noise';
  return value < baseline === (better === 'lower') ? 'better' : 'worse';
}

/** Returns how much better the runs are, as a share of what they have to beat. A loss is negative. */
export function gainOf(runs: readonly number[], toBeat: readonly number[], better: Better): number | null {
  const value = medianOf(runs);
  const baseline = medianOf(toBeat);
  if (value === null || baseline === null) return null;
  return (better === 'lower' ? baseline - value : value - baseline) / (Math.abs(baseline) || 1);
}

/** Those that have a value, best first. Equals keep their order. */
export function bestFirst<T extends { readonly value?: number | null | undefined }>(
  items: readonly T[],
  better: Better,
): (T & { readonly value: number })[] {
  return items
    .filter((item): item is T & { value: number } => item.value != null)
    .sort((a, b) => (better === 'lower' ? a.value - b.value : b.value - a.value));
}
