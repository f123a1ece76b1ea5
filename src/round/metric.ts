// The number that decides whether work helped.
import { decimal, exceeds, minus, tidy, times, type Ratio } from '../base/ratio.js';
import { UNKNOWN } from '../base/words.js';
import type { Measurement } from '../formats.js';

export type Better = NonNullable<Measurement['metric']>['better'];
export type MetricEffect = NonNullable<NonNullable<Measurement['work']>[number]['effect']>;

export const BETTER: readonly Better[] = ['lower', 'higher'];

export interface Metric {
  readonly key: string;
  readonly better: Better;
  /** A difference up to this is none. */
  readonly noise: { readonly amount: number } | { readonly share: number };
  /** A benchmark runs this often, and more where the answer is in doubt. */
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
 * Compares two sides that were not measured in turns, and returns null where one has no run. The medians must differ
 * by more than the agenda's noise, and than each side's range. The sums are in decimals, so that 98 is exactly 2%
 * under 100.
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
export function bestFirstBy<T>(
  items: readonly T[],
  better: Better,
  valueOf: (item: T) => number | null | undefined,
): T[] {
  return items
    .filter((item) => valueOf(item) != null)
    .sort((a, b) => (better === 'lower' ? valueOf(a)! - valueOf(b)! : valueOf(b)! - valueOf(a)!));
}

export function bestFirst<T extends { readonly value?: number | null | undefined }>(
  items: readonly T[],
  better: Better,
): (T & { readonly value: number })[] {
  return bestFirstBy(items, better, ({ value }) => value) as (T & { value: number })[];
}

/** The width of the middle half of the runs, which one slow run does not change. */
export function spreadOfRuns(runs: readonly number[]): number {
  const sorted = runs.toSorted((a, b) => a - b);
  const half = Math.ceil(sorted.length / 2);
  return tidy((medianOf(sorted.slice(-half)) ?? 0) - (medianOf(sorted.slice(0, half)) ?? 0));
}

/** With no spread to go by, a value is printed with this many digits at most, or whole. */
const MOST_DIGITS = 6;

/** Prints a value with its unit, and no further than the second digit of the runs' spread. */
export function valueText(
  value: number | null,
  { unit = '', spread = 0 }: { unit?: string | undefined; spread?: number | undefined } = {},
): string {
  if (value === null) return UNKNOWN;
  const digitsBefore = (number: number): number => Math.floor(Math.log10(Math.abs(number) || 1)) + 1;
  const known = spread > 0 ? digitsBefore(value) - digitsBefore(spread) + 2 : MOST_DIGITS;
  const digits = Math.max(1, digitsBefore(value), Math.min(known, MOST_DIGITS));
  return `${Number(value.toPrecision(Math.min(digits, 21)))}${/^\p{L}/u.test(unit) ? ' ' : ''}${unit}`;
}
