// Which works of a round are known to differ, and so how many of them may be one idea.
import { largest, memoize, tally } from '../base/collections.js';
import { isEnough, type Act, type Ground } from './grounds.js';
import { ideaOf, isSettled, isVague, termsOfText, type IdeaIndex } from './idea-index.js';
import { createDisjointSets } from './joins.js';
import { hasPlace, lieFarApart } from './places.js';
import { product, vectorOf } from './vectors.js';
import { partKeyOf, type Work } from './work.js';

/**
 * More works than this are not compared pair by pair, and the search takes at most so many steps. Past
 * either, the answer errs toward doubt.
 */
const MAX_COMPARED = 1000;
const EFFORT = 200_000;

/** A work, with its group's name. */
export type GroupedWork = Work & { readonly idea: string };

export interface Doubt {
  /** The size of the largest set of works of which no two are known to differ. */
  readonly largest: number;
  /** Two works have the same label here if a chain of doubts links them. */
  readonly linked: readonly string[];
}

/** `act` says which proofs of a difference count. */
export function doubtAmong(ideaIndex: IdeaIndex, works: readonly GroupedWork[], act: Act): Doubt {
  const countsPlaces = isEnough('other words and far patches', act) && works.length <= MAX_COMPARED;
  // A work that has a part of the code to itself differs from all others, as a settled one does.
  const worksPerPart = tally(works.map(partKeyOf));
  const settled = new Set(
    works.filter((work) => isSettled(ideaIndex, work) || worksPerPart.get(partKeyOf(work) ?? '') === 1),
  );
  const placed =
    countsPlaces && settled.size < works.length ? works.filter(({ patch }) => hasPlace(patch)) : [];
  const comparable = [...new Set([...settled, ...placed])];
  // Nothing can show any of the others to differ from anything.
  const others = works.length - comparable.length;
  if (placed.length === 0)
    return {
      largest: others + largest(tally(comparable.map(({ idea }) => idea)).values()),
      linked: works.map(({ idea }) => (others > 0 ? '' : idea)),
    };

  const vectorFor = memoize((text: string) => vectorOf(termsOfText(ideaIndex, text).terms));
  function groundApart(a: GroupedWork, b: GroupedWork): Ground | null {
    if (a.idea === b.idea) return null;
    if (settled.has(a) && settled.has(b)) return 'settled apart';
    const areListed = ideaOf(ideaIndex, a) && ideaOf(ideaIndex, b);
    const areTelling = [a, b].every(({ text }) => !isVague(ideaIndex, text));
    const wordsAreApart =
      areListed || (areTelling && product(vectorFor(a.text), vectorFor(b.text)) < ideaIndex.unsure.from);
    return wordsAreApart && lieFarApart(a.patch, b.patch) ? 'other words and far patches' : null;
  }
  const mayBe = comparable.map(() => new Set<number>());
  const joins = createDisjointSets(comparable.length);
  for (const [b, work] of comparable.entries())
    for (const [a, other] of comparable.slice(0, b).entries()) {
      if (isEnough(groundApart(other, work), act)) continue;
      mayBe[a]!.add(b);
      joins.join(a, b);
    }
  const linkOf = new Map(comparable.map((work, at) => [work, String(joins.rootOf(at))]));
  return {
    largest: others + largestClique(mayBe),
    linked: works.map((work) => (others > 0 ? '' : linkOf.get(work)!)),
  };
}

/** `later` has each vertex's neighbours after it. Out of effort, every vertex that is left is taken to fit. */
function largestClique(later: readonly ReadonlySet<number>[]): number {
  let [best, steps] = [0, 0];
  function grow(size: number, choices: readonly number[]): void {
    best = Math.max(best, ++steps > EFFORT ? size + choices.length : size);
    for (const [at, vertex] of choices.entries())
      if (size + choices.length - at > best)
        grow(
          size + 1,
          choices.slice(at + 1).filter((other) => later[vertex]!.has(other)),
        );
  }
  grow(0, [...later.keys()]);
  return best;
}
