// Which works are one idea. What is settled comes first, words and places group the rest, and the same patch joins groups.
import { finding, type Finding } from '../messages/diagnostics.js';
import { SAME_PATCH } from '../messages/ideas.js';
import { groupBy } from '../model/collections.js';
import type { Idea, Ideas } from '../model/formats.js';
import { MAX_TEXTS, type Work } from '../model/ideas.js';
import { byText } from '../model/order.js';
import { withoutBoilerplate } from './boilerplate.js';
import { evidenceAmong, joinsUnder, type AllEvidence, type Link } from './evidence.js';
import type { Joins } from './joins.js';
import { described, nameFrom, namer } from './names.js';
import { commonFile } from './places.js';
import { methodOf, wordingIn, type Sameness } from './sameness.js';

export interface Group extends Pick<Idea, 'name' | 'joined_by' | 'similarity' | 'terms' | 'file'> {
  /** Positions among the works, rising. */
  readonly members: readonly number[];
}

/** For each work, a number that stands for its idea, or null where there is nothing to go by. */
export type Partition = readonly (number | null)[];

export interface Grouping {
  /** Largest first. */
  readonly groups: readonly Group[];
  /** One for each work. null where there is nothing to go by. */
  readonly groupOf: readonly (Group | null)[];
  /** The ideas with every unsure pair kept apart, and with every one joined. */
  readonly strict: Partition;
  readonly loose: Partition;
  readonly method: Ideas['method'];
  readonly findings: readonly Finding[];
}

export function groupIdeas(sameness: Sameness, works: readonly Work[]): Grouping {
  const unknown = works.map(() => null);
  const texts = works.filter(({ text }) => text !== '').length;
  if (texts > MAX_TEXTS) {
    const findings = [finding('too_many_texts', texts, MAX_TEXTS)];
    return { groups: [], groupOf: unknown, strict: unknown, loose: unknown, method: 'words', findings };
  }

  // All that follows sees the works in the order of their texts, so the order given decides nothing.
  const order = [...works.keys()].sort((a, b) => byText(works[a]!.text, works[b]!.text));
  const sorted = order.map((position) => works[position]!);
  const evidence = evidenceAmong(sameness, sorted);
  const { threshold, unsure } = sameness;
  const joins = joinsUnder(evidence, ({ similarity }) => similarity >= threshold);
  const clusters = [...groupBy(sorted.keys(), (at) => joins.rootOf(at)).values()].filter(
    (members) => members.length > 1 || evidence.items[members[0]!],
  );
  const groups = named(sameness, sorted, clusters, joins, evidence).map((group) => ({
    ...group,
    members: group.members.map((at) => order[at]!).sort((a, b) => a - b),
  }));

  const groupOf: (Group | null)[] = [...unknown];
  for (const group of groups) for (const member of group.members) groupOf[member] = group;
  const partition = (counts: (link: Link) => boolean): Partition => {
    const under = joinsUnder(evidence, counts);
    const ideas: (number | null)[] = [...unknown];
    for (const [at, position] of order.entries()) if (groupOf[position]) ideas[position] = under.rootOf(at);
    return ideas;
  };
  return {
    groups,
    groupOf,
    // A task can have everyone rewrite one function, so only words make a link sure.
    strict: partition(({ similarity, words }) => Math.min(similarity, words) >= unsure.to),
    loose: partition(() => true),
    method: methodOf(sameness),
    findings: [],
  };
}

export const areApart = ({ groupOf }: Grouping, a: number, b: number): boolean =>
  !groupOf[a] || groupOf[a] !== groupOf[b];

function named(
  sameness: Sameness,
  works: readonly Work[],
  clusters: readonly number[][],
  joins: Joins,
  { anchors }: AllEvidence,
): Group[] {
  // A kept name must come out unchanged, so those are given out first.
  const isKept = (members: readonly number[]): number => Number(members.some((at) => works[at]!.kept));
  const nameOf = namer();
  return clusters
    .toSorted((a, b) => isKept(b) - isKept(a) || b.length - a.length)
    .map((members): Group => {
      const { central, ...description } = described(
        members.map((at) => wordingIn(sameness, works[at]!.text).terms),
      );
      const own = (at: number): string => nameFrom(withoutBoilerplate(works[at]!.text, sameness.stock));
      const given = [...members.map((at) => works[at]!.kept), ...members.map((at) => anchors[at]?.name)];
      const joined_by = joins.evidenceIn(members);
      const file = joined_by.includes('place') && commonFile(members.flatMap((at) => works[at]!.patch ?? []));
      return {
        name: nameOf(given.find(Boolean) || own(members[central]!) || own(members.at(-1)!) || SAME_PATCH),
        joined_by,
        ...description,
        ...(file && { file }),
        members,
      };
    })
    .sort((a, b) => b.members.length - a.members.length);
}
