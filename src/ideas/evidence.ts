// Gathers all that speaks for two works being one idea.
import { groupBy } from '../base/collections.js';
import { samePatches } from '../changes/sketch.js';
import { doubtIn } from './boilerplate.js';
import { packageBumpedBy } from './bumps.js';
import type { Ground } from './grounds.js';
import { entryOfPatch, termsOfText, type IdeaIndex } from './idea-index.js';
import { anchorsOf, type Constraints, type Evidence } from './joins.js';
import { mergesAmong, type Item, type Merge } from './linkage.js';
import { placeOf, SAME_PLACE, shareOnlyStrays } from './places.js';
import { termsKey } from './terms.js';
import { product, vectorOf } from './vectors.js';
import { partKeyOf, patchNameOf, sameTextKey, type StoredGroup, type Work } from './work.js';

/** A place counts as evidence where it is at least this much the same. */
const SHARED_PLACE = 0.2;

/**
 * A link says that two works may be one idea, and on what ground. A link with no ground joins nothing, and
 * leaves the pair unsure.
 */
export interface Link extends Pick<Merge, 'a' | 'b'> {
  readonly ground: Ground | null;
  readonly by: readonly Evidence[];
}

export interface WorkEvidence extends Constraints {
  /** The item is null where the work has no words. */
  readonly item: Item | null;
}

export interface AllEvidence {
  readonly works: readonly WorkEvidence[];
  readonly links: readonly Link[];
}

export function evidenceAmong(ideaIndex: IdeaIndex, works: readonly Work[]): AllEvidence {
  const items = works.map(({ text, patch }): Item | null => {
    const { terms, isVague } = termsOfText(ideaIndex, text);
    const key = termsKey(terms);
    if (key === null) return null;
    const place = patch ? placeOf(patch) : null;
    // A text that says next to nothing gives way to patches that differ.
    return isVague && patch ? { key: `${key} ${patch.digest}`, terms: [], place } : { key, terms, place };
  });
  const isProven = (at: number): boolean =>
    works[at]!.kept != null || entryOfPatch(ideaIndex, works[at]!) !== null;
  const anchors = anchorsOf(ideaIndex, works).map((anchor, at) =>
    (items[at] || isProven(at)) && !works[at]!.part ? anchor : null,
  );
  const isOpen = items.some((item, at) => item && (anchors[at]?.by ?? 'kept') === 'kept');

  const merges = isOpen ? mergesAmong(items, ideaIndex.unsure.from) : [];
  const { threshold, unsure } = ideaIndex;
  const wordsOf = (a: number, b: number): number =>
    product(vectorOf(items[a]?.terms ?? []), vectorOf(items[b]?.terms ?? []));
  const links = merges.map(({ a, b, similarity }): Link => {
    const [one, other] = [items[a]!, items[b]!];
    const shared = one.place && other.place && product(one.place, other.place);
    const words = shared === null || one.key === other.key ? similarity : wordsOf(a, b);
    const isPlace = (shared ?? 0) >= SHARED_PLACE * SAME_PLACE;
    // A task can have everyone rewrite one function, so a place only suggests.
    const isNear = Math.min(similarity, words) >= unsure.to;
    return {
      a,
      b,
      ground: isNear ? 'nearly the same words' : similarity >= threshold ? 'similar words' : null,
      by: !isPlace ? ['words'] : words >= unsure.from ? ['words', 'place'] : ['place'],
    };
  });
  const sameText = pairsBy(works.keys(), (at) =>
    isOpen && items[at] && items[at].terms.length > 0
      ? sameTextKey(works[at]!.text) + (partKeyOf(works[at]!) ?? '')
      : null,
  );
  const samePatch = [
    ...pairsBy(works.keys(), (at) => patchNameOf(works[at]!)?.digest ?? null),
    ...samePatches(works.map(({ patch }) => patch?.code)).filter(
      ({ a, b }) => !shareOnlyStrays(works[a]!.patch!, works[b]!.patch!) || wordsOf(a, b) >= threshold,
    ),
  ];
  return {
    works: works.map(({ text }, at) => ({
      item: items[at]!,
      anchor: anchors[at]!,
      provenAnchor: isProven(at) ? anchors[at]! : null,
      bumpedPackage: packageBumpedBy(text),
      part: partKeyOf(works[at]!),
    })),
    links: [
      ...links,
      ...sameText.map((pair): Link => ({ ...pair, ground: 'the same text', by: [] })),
      ...(isOpen ? doubtfulLinks(ideaIndex, works, items) : []),
      ...storedLinks(works),
      ...samePatch.map((pair): Link => ({ ...pair, ground: 'the same patch', by: ['patches'] })),
    ],
  };
}

/** Each position with the first that has its key. */
function pairsBy<Key>(
  positions: Iterable<number>,
  keyAt: (position: number) => Key | null,
): Pick<Link, 'a' | 'b'>[] {
  return [...groupBy(positions, keyAt).values()].flatMap(([a, ...others]) =>
    others.map((b) => ({ a: a!, b })),
  );
}

/** What a measurement joined by more than words stays joined, on the weakest ground that it had. */
function storedLinks(works: readonly Work[]): Link[] {
  return pairsBy(works.keys(), (at) => works[at]!.storedIn ?? null).flatMap((pair) => {
    const { joined_by = [] } = works[pair.a]!.storedIn!;
    const by = joined_by.filter((evidence) => evidence !== 'words');
    return by.length === 0 ? [] : { ...pair, by, ground: groundOfStored({ joined_by }) };
  });
}

function groundOfStored({ joined_by = ['words'] }: StoredGroup): Ground {
  if (joined_by.includes('words') || joined_by.includes('place')) return 'similar words';
  return joined_by.includes('patches') ? 'the same patch' : 'a settled idea';
}

/** Returns the links that join nothing, and only leave a pair unsure. */
function doubtfulLinks(
  ideaIndex: IdeaIndex,
  works: readonly Work[],
  items: readonly (Item | null)[],
): Link[] {
  // One idea may be built in two places, so texts that are alike stay a doubt, however their patches differ.
  const unplaced = items.some((item) => item?.place)
    ? items.map((item) => item && { ...item, place: null })
    : [];
  const mayOpen = [...ideaIndex.stock.values()].includes('doubtful') ? works.keys() : [];
  return [
    ...mergesAmong(unplaced, ideaIndex.threshold),
    ...pairsBy(mayOpen, (at) => doubtIn(works[at]!.text, ideaIndex.stock)),
  ].map(({ a, b }) => ({ a, b, ground: null, by: [] }));
}
