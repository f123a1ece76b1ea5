// Which texts describe the same experiment. Words or a judge group them, and patches join groups.
import { finding, type Finding } from '../messages/diagnostics.js';
import { SAME_PATCH } from '../messages/ideas.js';
import { groupBy } from '../model/collections.js';
import type { Idea, Ideas } from '../model/formats.js';
import { MAX_TEXTS, type Method, type Sketch } from '../model/ideas.js';
import { byText } from '../model/order.js';
import { described, nameFrom, namer } from './names.js';
import { samePatches } from './patches.js';
import { termsOf } from './terms.js';
import { groupByWords } from './words.js';

export interface Work {
  readonly text: string;
  readonly code?: Sketch | null | undefined;
  /** What its idea was called before, and should still be called. */
  readonly knownAs?: string | null | undefined;
}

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

export function groupIdeas(works: readonly Work[], { threshold, judge }: Method): Grouping {
  const groupOf = works.map((): Group | null => null);
  const texts = works.filter(({ text }) => text !== '').length;
  if (texts > MAX_TEXTS)
    return { groups: [], groupOf, method: 'words', findings: [finding('too_many_texts', texts, MAX_TEXTS)] };

  // All that follows sees the works in the order of their texts, so the order given decides nothing.
  const order = [...works.keys()].sort((a, b) => byText(works[a]!.text, works[b]!.text));
  const sorted = order.map((position) => works[position]!);
  const terms = sorted.map(({ text }) => termsOf(text));
  const worded = [...sorted.keys()].filter((at) => terms[at]!.length > 0);

  const answer = judge && worded.length > 1 ? judge(worded.map((at) => sorted[at]!.text)) : null;
  const judged = answer && !('failure' in answer) ? answer : null;
  const method = judged ? 'judge' : 'words';
  const byTexts = (
    judged?.map(({ members }) => members) ??
    groupByWords(
      worded.map((at) => terms[at]!),
      threshold,
    )
  ).map((members) => members.map((member) => worded[member]!));
  const judgesName = new Map(judged?.map(({ name, members }) => [worded[members[0]!], name]));
  const byPatches = samePatches(sorted.map(({ code }) => code));
  const joinedBy = [
    [method, new Set(byTexts.filter((members) => members.length > 1).flat())],
    ['patches', new Set(byPatches.flat())],
  ] as const;

  const isKnown = (members: readonly number[]): boolean => members.some((at) => sorted[at]!.knownAs);
  const nameOf = namer();
  const groups = connected([
    ...worded.map((at) => [at]),
    ...byTexts,
    ...byPatches,
    ...groupBy(worded, (at) => sorted[at]!.knownAs ?? null).values(),
  ])
    .sort((a, b) => Number(isKnown(b)) - Number(isKnown(a)) || b.length - a.length || a[0]! - b[0]!)
    .map((members): Group => {
      const { central, ...description } = described(members.map((at) => terms[at]!));
      const names = [
        ...members.map((at) => sorted[at]!.knownAs),
        ...members.map((at) => nameFrom(judgesName.get(at) ?? '')),
        ...[members[central]!, members.at(-1)!].map((at) => nameFrom(sorted[at]!.text)),
      ];
      return {
        name: nameOf(names.find(Boolean) ?? SAME_PATCH),
        joined_by: joinedBy
          .filter(([, joined]) => members.some((at) => joined.has(at)))
          .map(([kind]) => kind),
        ...description,
        members: members.map((at) => order[at]!).sort((a, b) => a - b),
      };
    })
    .sort((a, b) => b.members.length - a.members.length);

  for (const group of groups) for (const member of group.members) groupOf[member] = group;
  const findings = answer && 'failure' in answer ? [finding('judge_failed', answer.failure)] : [];
  return { groups, groupOf, method, findings };
}

/** The sets, with any that overlap made one. */
function connected(sets: readonly (readonly number[])[]): number[][] {
  const parent = new Map(sets.flat().map((item) => [item, item]));
  const root = (item: number): number => {
    while (parent.get(item) !== item) {
      parent.set(item, parent.get(parent.get(item)!)!);
      item = parent.get(item)!;
    }
    return item;
  };
  for (const set of sets) for (const item of set) parent.set(root(item), root(set[0]!));
  return [
    ...groupBy(
      [...parent.keys()].sort((a, b) => a - b),
      root,
    ).values(),
  ];
}
