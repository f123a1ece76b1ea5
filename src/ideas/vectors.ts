// A text or a patch as weighted features. No weight depends on how rare a word is, so that an idea which
// everyone has cannot pass for noise. docs/evidence.md says how the settings were chosen.
import { mixHash } from '../base/hash.js';
import type { Term } from './terms.js';

/** A plan names its change first, so the word at this position weighs half as much as the first. */
const HALF_WEIGHT_AT = 8;

/** Two neighbouring words weigh this much of one. */
const PAIR_WEIGHT = 0.7;

/** Every text counts as having one more word that no other has, so that one shared word joins no short texts. */
const UNSAID = 1;

/** Features are hashes, rising. The product of two vectors of words is their similarity, from 0 to just under 1. */
export interface Vector {
  readonly features: Int32Array;
  readonly weights: Float32Array;
}

/** A feature and its rank fit in one number, so that a plain sort orders the features, and each one's first use first. */
const RANKS = 256;

/** This buffer first holds the ranked features. Each weight then overwrites a slot that has already been read. */
const scratch = new Float64Array(RANKS);

export function vectorOf(terms: readonly Term[]): Vector {
  const ranked = scratch.subarray(0, Math.max(0, 2 * terms.length - 1));
  for (let at = 0; at < terms.length; at++) {
    const { hash } = terms[at]!;
    ranked[2 * at] = (hash | 0) * RANKS + 2 * at;
    const next = terms[at + 1]?.hash;
    if (next !== undefined)
      ranked[2 * at + 1] =
        (mixHash(mixHash(0, Math.min(hash, next)), Math.max(hash, next)) | 0) * RANKS + 2 * at + 1;
  }
  ranked.sort();

  // Node's pool of small buffers is quicker and leaner than two of its own for each text.
  const { buffer, byteOffset } = Buffer.allocUnsafe(8 * ranked.length);
  const features = new Int32Array(buffer, byteOffset, ranked.length);
  let size = 0;
  let squares = UNSAID;
  for (let at = 0; at < ranked.length; at++) {
    const feature = Math.floor(ranked[at]! / RANKS);
    if (size > 0 && feature === features[size - 1]) continue;
    const rank = ranked[at]! - feature * RANKS;
    const weight = (rank % 2 === 0 ? 1 : PAIR_WEIGHT) / (1 + (rank >> 1) / HALF_WEIGHT_AT);
    features[size] = feature;
    scratch[size++] = weight;
    squares += weight * weight;
  }
  const weights = new Float32Array(buffer, byteOffset + 4 * size, size);
  const length = Math.sqrt(squares);
  for (let at = 0; at < size; at++) weights[at] = scratch[at]! / length;
  return { features: features.subarray(0, size), weights };
}

/** Returns one vector with the features of both. */
export function combineVectors(a: Vector, b: Vector): Vector {
  const features = [...a.features, ...b.features];
  const weights = [...a.weights, ...b.weights];
  const order = [...features.keys()].sort((x, y) => features[x]! - features[y]!);
  return {
    features: Int32Array.from(order, (at) => features[at]!),
    weights: Float32Array.from(order, (at) => weights[at]!),
  };
}

export function product(a: Vector, b: Vector): number {
  const { features: ours } = a;
  const { features: theirs } = b;
  let result = 0;
  for (let x = 0, y = 0; x < ours.length && y < theirs.length;) {
    if (ours[x]! < theirs[y]!) x++;
    else if (ours[x]! > theirs[y]!) y++;
    else result += a.weights[x++]! * b.weights[y++]!;
  }
  return result;
}

/** A sum is some vectors added up. Its product with a vector is that one's total similarity to them. */
export type Sum = Map<number, number>;

export function addTo(total: Sum, { features, weights }: Vector): Sum {
  for (let at = 0; at < features.length; at++)
    total.set(features[at]!, (total.get(features[at]!) ?? 0) + weights[at]!);
  return total;
}

export function productWith(total: Sum, { features, weights }: Vector): number {
  let result = 0;
  for (let at = 0; at < features.length; at++) result += weights[at]! * (total.get(features[at]!) ?? 0);
  return result;
}
