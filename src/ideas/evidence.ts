// Gathers all that speaks for two works being one idea, and joins them by it.
import { bestBy, groupBy } from '../base/collections.js';
import { samePatches } from '../changes/sketch.js';
import { doubtIn } from './boilerplate.js';
import { anchorsOf, joinsAmong, type Anchor, type Evidence, type Joins } from './joins.js';
import { mergesAmong, type Item, type Merge } from './linkage.js';
import { placeOf, SAME_PLACE } from './places.js';
import { wordingIn, type Sameness } from './sameness.js';
import { termsKey } from './terms.js';
import { product, vectorOf } from './vectors.js';
import type { Work } from './work.js';

/** A place counts as evidence where it is at least this much the same. */
const SHARED_PLACE = 0.2;

/** A merge, with what words and places say of the two works that it links. */
export interface Link extends Merge {
  readonly words: number;
  readonly by: readonly Evidence[];
}

export interface AllEvidence {
  /** One for each work. null where it has no words. */
  readonly items: readonly (Item | null)[];
  readonly anchors: readonly (Anchor | null)[];
  /** Down to the least similarity that is unsure. */
  readonly links: readonly Link[];
  readonly samePatch: readonly (readonly [number, number])[];
}

export function evidenceAmong(sameness: Sameness, works: readonly Work[]): AllEvidence {
  const items = works.map(({ text, patch }): Item | null => {
    const { terms, isVague } = wordingIn(sameness, text);
    const key = termsKey(terms);
    if (key === null) return null;
    const place = patch ? placeOf(patch) : null;
    // A text that says next to nothing gives way to patches that differ.
    return isVague && patch ? { key: `${key} ${patch.digest}`, terms: [], place } : { key, terms, place };
  });
  const anchors = anchorsOf(sameness, works).map((anchor, at) => (items[at] ? anchor : null));
  const isOpen = items.some((item, at) => item && (anchors[at]?.by ?? 'kept') === 'kept');

  const merges = isOpen ? mergesAmong(items, sameness.unsure.from) : [];
  const links = merges.map((merge): Link => {
    const [a, b] = [items[merge.a]!, items[merge.b]!];
    if (!a.place || !b.place) return { ...merge, words: merge.similarity, by: ['words'] };
    const words = a.key === b.key ? merge.similarity : product(vectorOf(a.terms), vectorOf(b.terms));
    const isPlace = product(a.place, b.place) >= SHARED_PLACE * SAME_PLACE;
    return {
      ...merge,
      words,
      by: !isPlace ? ['words'] : words >= sameness.unsure.from ? ['words', 'place'] : ['place'],
    };
  });
  const doubts = isOpen ? doubtsAmong(sameness, works, items) : [];
  return {
    items,
    anchors,
    links: [...links, ...doubts, ...storedAmong(works, sameness)],
    samePatch: samePatches(works.map(({ patch }) => patch?.code)),
  };
}

/** What a measurement joined by more than words stays joined, and is as sure as its evidence was. */
function storedAmong(works: readonly Work[], { threshold }: Sameness): Link[] {
  return [...groupBy(works.keys(), (at) => works[at]!.storedIn ?? null)].flatMap(
    ([{ joined_by = [] }, [a, ...others]]) => {
      const by = joined_by.filter((evidence) => evidence !== 'words');
      const similarity = by.includes('place') ? threshold : Infinity;
      return by.length === 0 ? [] : others.map((b) => ({ a: a!, b, similarity, words: similarity, by }));
    },
  );
}

/** Links that join nothing, and leave a pair unsure. */
function doubtsAmong(sameness: Sameness, works: readonly Work[], items: readonly (Item | null)[]): Link[] {
  // One idea may be built in two places, so texts that are alike stay a doubt, however their patches differ.
  const unplaced = items.some((item) => item?.place)
    ? items.map((item) => item && { ...item, place: null })
    : [];
  const mayOpen = [...sameness.stock.values()].includes('doubtful') ? works.keys() : [];
  const sameOpening = [...groupBy(mayOpen, (at) => doubtIn(works[at]!.text, sameness.stock)).values()];
  return [
    ...mergesAmong(unplaced, sameness.threshold),
    ...sameOpening.flatMap(([a, ...others]) => others.map((b) => ({ a: a!, b }))),
  ].map(({ a, b }) => ({ a, b, similarity: 0, words: 0, by: [] }));
}

/** `counts` says which links to go by. */
export function joinsUnder(
  { items, anchors, links, samePatch }: AllEvidence,
  counts: (link: Link) => boolean,
): Joins {
  const joins = joinsAmong(anchors);
  for (const [{ by }, members] of groupBy(anchors.keys(), (at) => anchors[at]!))
    for (const at of members) joins.join(at, members[0]!, by === 'kept' ? [] : [by]);

  // A group of words may hold works of several anchors. Each other work in it goes to the nearest of those.
  const words = joinsAmong(items.map(() => null));
  const taken = links.filter(counts);
  for (const { a, b } of taken) words.join(a, b, []);
  const anchored = groupBy(anchors.keys(), (at) => anchors[at] && words.rootOf(at));
  for (const { a, b, by } of taken)
    if (!anchored.has(words.rootOf(a)) || (anchors[a]?.by === 'kept' && anchors[a] === anchors[b]))
      joins.join(a, b, by);
  for (const [root, members] of groupBy(items.keys(), (at) =>
    anchored.has(words.rootOf(at)) ? words.rootOf(at) : null,
  )) {
    const loose = members.filter((at) => !anchors[at]);
    const choices =
      loose.length > 0 ? anchored.get(root)!.map((at) => ({ at, vector: vectorOf(items[at]!.terms) })) : [];
    for (const at of loose) {
      const own = vectorOf(items[at]!.terms);
      joins.join(at, bestBy(choices, ({ vector }) => product(own, vector))!.at, ['words']);
    }
  }

  for (const [a, b] of samePatch) joins.join(a, b, ['patches']);
  return joins;
}
