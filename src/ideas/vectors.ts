// A text as weighted terms. No weight depends on the other texts, so two texts are always equally alike,
// and an idea that everyone has cannot pass for boilerplate. docs/ideas.md says how the settings were chosen.

/** A plan names its change first, so the word at this position weighs half as much as the first. */
const HALF_WEIGHT_AT = 8;
const PAIR_WEIGHT = 0.7;

/** Every text counts as having one more word that no other has, so that one shared word joins no short texts. */
const UNSAID = 1;

/** The dot product of two is their similarity, from 0 to just under 1. */
export interface Vector {
  readonly terms: Int32Array;
  readonly weights: Float64Array;
}

/** Vectors can be compared where they were numbered by the same dictionary. */
export type Dictionary = Map<string, number>;

export function vectorOf(stems: readonly string[], dictionary: Dictionary): Vector {
  const found = new Map<number, number>();
  const add = (term: string, weight: number): void => {
    let id = dictionary.get(term);
    if (id === undefined) dictionary.set(term, (id = dictionary.size));
    if (!found.has(id)) found.set(id, weight);
  };
  stems.forEach((stem, position) => {
    const [weight, next] = [1 / (1 + position / HALF_WEIGHT_AT), stems[position + 1]];
    add(stem, weight);
    if (next !== undefined) add(stem < next ? `${stem} ${next}` : `${next} ${stem}`, PAIR_WEIGHT * weight);
  });
  const weights = new Float64Array(found.values());
  const length = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, UNSAID));
  return { terms: new Int32Array(found.keys()), weights: weights.map((weight) => weight / length) };
}

/** Some vectors added up. Its product with another sum is the total similarity over all pairs between them. */
export type Sum = Map<number, number>;

export function addTo(total: Sum, { terms, weights }: Vector): Sum {
  terms.forEach((term, at) => total.set(term, (total.get(term) ?? 0) + weights[at]!));
  return total;
}

export function product(total: Sum, { terms, weights }: Vector): number {
  let result = 0;
  for (let at = 0; at < terms.length; at++) result += weights[at]! * (total.get(terms[at]!) ?? 0);
  return result;
}

/** Finds the vectors that share terms with another, without comparing every pair. */
export interface Index {
  add(vector: Vector): void;
  /** By position. Of the vectors that have a term, only the last `window` are looked at. */
  near(vector: Vector, window: number, atLeast: number): [position: number, similarity: number][];
}

export function newIndex(size: number): Index {
  const postings: ({ holders: number[]; weights: number[] } | undefined)[] = [];
  const scores = new Float64Array(size);
  let added = 0;
  return {
    add({ terms, weights }) {
      terms.forEach((term, at) => {
        const posting = (postings[term] ??= { holders: [], weights: [] });
        posting.holders.push(added);
        posting.weights.push(weights[at]!);
      });
      added++;
    },
    near({ terms, weights }, window, atLeast) {
      const touched: number[] = [];
      for (let at = 0; at < terms.length; at++) {
        const posting = postings[terms[at]!];
        if (!posting) continue;
        const { holders, weights: theirs } = posting;
        for (let next = Math.max(0, holders.length - window); next < holders.length; next++) {
          if (scores[holders[next]!] === 0) touched.push(holders[next]!);
          scores[holders[next]!]! += weights[at]! * theirs[next]!;
        }
      }
      const found: [number, number][] = [];
      for (const position of touched) {
        if (scores[position]! >= atLeast) found.push([position, scores[position]!]);
        scores[position] = 0;
      }
      return found;
    },
  };
}
