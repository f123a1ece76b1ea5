// Which works are one idea. What is settled comes first, words place the rest, and patches join groups.
import { finding, type Finding } from '../messages/diagnostics.js';
import { SAME_PATCH } from '../messages/ideas.js';
import { groupBy } from '../model/collections.js';
import type { Idea, Ideas } from '../model/formats.js';
import { MAX_TEXTS, type Work } from '../model/ideas.js';
import { byText } from '../model/order.js';
import { anchorsOf, joinsAmong, type Anchor } from './joins.js';
import { wordMatcher } from './matches.js';
import { described, nameFrom, namer } from './names.js';
import { samePatches } from './patches.js';
import { methodOf, type Sameness } from './sameness.js';
import { termsOf, type Term } from './terms.js';
import { groupByWords } from './words.js';

export interface Group extends Pick<Idea, 'name' | 'joined_by' | 'similarity' | 'terms'> {
  /** Positions among the works, rising. */
  readonly members: readonly number[];
}

export interface Grouping {
  /** Largest first. */
  readonly groups: readonly Group[];
  /** One for each work. null where there is nothing to go by. */
  readonly groupOf: readonly (Group | null)[];
  readonly method: Ideas['method'];
  readonly findings: readonly Finding[];
}

export function groupIdeas(sameness: Sameness, works: readonly Work[]): Grouping {
  const groupOf = works.map((): Group | null => null);
  const texts = works.filter(({ text }) => text !== '').length;
  if (texts > MAX_TEXTS)
    return { groups: [], groupOf, method: 'words', findings: [finding('too_many_texts', texts, MAX_TEXTS)] };

  // All that follows sees the works in the order of their texts, so the order given decides nothing.
  const order = [...works.keys()].sort((a, b) => byText(works[a]!.text, works[b]!.text));
  const sorted = order.map((position) => works[position]!);
  const terms = sorted.map(({ text }) => termsOf(text));
  const anchors = anchorsOf(sameness, sorted).map((anchor, at) => (terms[at]!.length > 0 ? anchor : null));
  const joins = joinsAmong(anchors);
  for (const [anchor, members] of groupBy(anchors.keys(), (at) => anchors[at]!))
    for (const at of members) joins.join(at, members[0]!, anchor.by === 'kept' ? null : anchor.by);
  for (const members of groupByWords(terms, sameness.threshold))
    for (const [at, other] of placed(members, anchors, terms)) joins.join(at, other, 'words');
  for (const [a, b] of samePatches(sorted.map(({ code }) => code))) joins.join(a, b, 'patches');

  // A kept name must come out unchanged, so those are given out first.
  const isKept = (members: readonly number[]): number => Number(members.some((at) => sorted[at]!.kept));
  const nameOf = namer();
  const groups = [...groupBy(sorted.keys(), (at) => joins.rootOf(at)).values()]
    .filter((members) => members.length > 1 || terms[members[0]!]!.length > 0)
    .sort((a, b) => isKept(b) - isKept(a) || b.length - a.length)
    .map((members): Group => {
      const { central, ...description } = described(members.map((at) => terms[at]!));
      const names = [
        ...members.map((at) => sorted[at]!.kept),
        ...members.map((at) => anchors[at]?.name),
        ...[members[central]!, members.at(-1)!].map((at) => nameFrom(sorted[at]!.text)),
      ];
      return {
        name: nameOf(names.find(Boolean) ?? SAME_PATCH),
        joined_by: joins.evidenceIn(members),
        ...description,
        members: members.map((at) => order[at]!).sort((a, b) => a - b),
      };
    })
    .sort((a, b) => b.members.length - a.members.length);

  for (const group of groups) for (const member of group.members) groupOf[member] = group;
  return { groups, groupOf, method: methodOf(sameness), findings: [] };
}

/** The pairs to join among works that words group. Where some are anchored, each of the others goes to the nearest of those. */
function placed(
  members: readonly number[],
  anchors: readonly (Anchor | null)[],
  terms: readonly (readonly Term[])[],
): [number, number][] {
  const anchored = members.filter((at) => anchors[at]);
  const loose = members.filter((at) => anchors[at]?.by !== 'judge');
  if (anchored.length === 0 || loose.length === 0) return loose.map((at) => [at, members[0]!]);
  const near = wordMatcher(anchored.map((at) => terms[at]!));
  return loose.map((at) => [at, anchored[anchors[at] ? 0 : (near(terms[at]!, 0)[0]?.known ?? 0)]!]);
}
