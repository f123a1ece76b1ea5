// Finds the vectors that share features with another, without comparing every pair.
import { sum } from '../base/collections.js';
import type { Vector } from './vectors.js';

/** For each of its features, a text is compared with only this many others, so that the work is linear. */
export const WINDOW = 128;

/**
 * These two limits bound the index's memory. A weight is stored as one of STEPS values, rounded up, so that
 * no estimate is too low.
 */
const MAX_BUCKETS = 2 ** 22;
const STEPS = 2 ** 16 - 1;

export interface SearchLimits {
  /** Only the vectors before this position are looked at. */
  readonly before: number;
  /** Of the vectors that have a feature, only this many of the latest are looked at. */
  readonly window: number;
  readonly atLeast: number;
}

/** A search returns positions, the likeliest first. Its scores are estimates, so the caller must still take each product. */
export type NeighbourSearch = (vector: Vector, search: SearchLimits) => number[];

export function createNeighbourSearch(vectors: readonly Vector[]): NeighbourSearch {
  const size = sum(vectors.map(({ features }) => features.length));
  const mask = 2 ** Math.ceil(Math.log2(Math.min(size / 2 + 1024, MAX_BUCKETS))) - 1;

  // Each bucket's holders lie together, rising, from starts[bucket] up to starts[bucket + 1].
  const starts = new Int32Array(mask + 2);
  for (const { features } of vectors)
    for (let at = 0; at < features.length; at++) starts[features[at]! & mask]!++;
  for (let bucket = 0; bucket <= mask; bucket++) starts[bucket + 1]! += starts[bucket]!;
  const holders = new Int32Array(size);
  const held = new Uint16Array(size);
  for (let position = vectors.length - 1; position >= 0; position--) {
    const { features, weights } = vectors[position]!;
    for (let at = 0; at < features.length; at++) {
      const slot = --starts[features[at]! & mask]!;
      holders[slot] = position;
      held[slot] = Math.ceil(weights[at]! * STEPS);
    }
  }

  const scores = new Float32Array(vectors.length);
  const touched = new Int32Array(vectors.length);
  return ({ features, weights }, { before, window, atLeast }) => {
    let count = 0;
    for (let at = 0; at < features.length; at++) {
      const bucket = features[at]! & mask;
      const end = firstFrom(holders, starts[bucket]!, starts[bucket + 1]!, before);
      const weight = weights[at]! / STEPS;
      for (let slot = Math.max(starts[bucket]!, end - window) | 0; slot < end; slot++) {
        const holder = holders[slot]!;
        if (scores[holder] === 0) touched[count++] = holder;
        scores[holder]! += weight * held[slot]!;
      }
    }
    const found: number[] = [];
    for (let at = 0; at < count; at++) if (scores[touched[at]!]! >= atLeast) found.push(touched[at]!);
    found.sort((a, b) => scores[b]! - scores[a]! || a - b);
    for (let at = 0; at < count; at++) scores[touched[at]!] = 0;
    return found;
  };
}

/** Returns the first slot from `low` up to `high` that holds at least this value. */
function firstFrom(rising: Int32Array, low: number, high: number, value: number): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
