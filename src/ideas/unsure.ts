// The pairs on which a grouping only guesses.
import { bestBy, groupBy } from '../base/collections.js';
import type { UnsurePair } from '../formats.js';
import type { Grouping, Partition } from './grouping.js';
import { termsOfText, type IdeaIndex } from './idea-index.js';
import { product, vectorOf, type Vector } from './vectors.js';
import type { Work } from './work.js';

/** A result lists this many. */
export const MAX_UNSURE = 50;

/** To find the two most similar works of two groups, at most this many of each are tried. */
const SAMPLE = 12;

/**
 * Enough pairs to decide each doubt. `deciding` are the sets of positions on which the result hangs,
 * and their pairs come first. `nameOf` says what to call a work.
 */
export function unsurePairs(
  ideaIndex: IdeaIndex,
  works: readonly Work[],
  { partitionFor: enoughTo, groupOf }: Grouping,
  deciding: readonly (readonly number[])[],
  nameOf: (position: number) => string,
): UnsurePair[] {
  const largestFirst = (positions: Iterable<number>, by: Partition): number[][] =>
    [...groupBy(positions, (at) => by[at] ?? null).values()].sort((a, b) => b.length - a.length);
  const sample = (positions: readonly number[]): { at: number; vector: Vector }[] =>
    positions
      .slice(0, SAMPLE)
      .map((at) => ({ at, vector: vectorOf(termsOfText(ideaIndex, works[at]!.text).terms) }));

  const pairs = new Map<string, UnsurePair>();
  for (const positions of [...deciding, works.keys()])
    for (const maybeOne of largestFirst(positions, enoughTo('doubt'))) {
      const [first, ...parts] = largestFirst(maybeOne, enoughTo('assert'));
      const before = parts.length > 0 ? sample(first!) : [];
      for (const members of parts) {
        const part = sample(members);
        const all = before.flatMap((x) =>
          part.map((y) => ({ x, y, similarity: product(x.vector, y.vector) })),
        );
        const { x, y } = bestBy(all, ({ similarity }) => similarity)!;
        const [a, b] = [Math.min(x.at, y.at), Math.max(x.at, y.at)];
        pairs.set(`${a} ${b}`, { a: nameOf(a), b: nameOf(b), joined: groupOf[a] === groupOf[b] });
        if (pairs.size === MAX_UNSURE) return [...pairs.values()];
        before.push(...part);
      }
    }
  return [...pairs.values()];
}
