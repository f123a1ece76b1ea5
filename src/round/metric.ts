// The number that decides whether work helped. We only read it, and measure nothing.
import { decimal, exceeds, minus, times } from '../base/ratio.js';
import type { Measurement } from '../formats.js';

export type Better = NonNullable<Measurement['metric']>['better'];
export type MetricEffect = NonNullable<NonNullable<Measurement['work']>[number]['effect']>;

export const BETTER: readonly Better[] = ['lower', 'higher'];

export interface Metric {
  readonly key: string;
  readonly better: Better;
  /** A difference up to this is none. */
  readonly noise: { readonly amount: number } | { readonly share: number };
}

/** In decimals, so that 98 is exactly 2% under 100. */
export function effectOf(value: number, baseline: number, { better, noise }: Metric): MetricEffect {
  const gap = minus(decimal(Math.max(value, baseline)), decimal(Math.min(value, baseline)));
  const allowed =
    'amount' in noise ? decimal(noise.amount) : times(decimal(noise.share), decimal(Math.abs(baseline)));
  if (!exceeds(gap, allowed)) return 'within_noise';
  return value < baseline === (better === 'lower') ? 'better' : 'worse';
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
