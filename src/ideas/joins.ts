// Joins works into ideas, a pair at a time, and never across what is already decided.
import { bestBy, groupBy, memoize } from '../base/collections.js';
import type { Idea } from '../formats.js';
import type { AllEvidence, Link, WorkEvidence } from './evidence.js';
import { ideaOf, type IdeaIndex } from './idea-index.js';
import { product, vectorOf } from './vectors.js';
import type { SettledIdea, Work } from './work.js';

export type Evidence = Idea['joined_by'][number];

/** An anchor is an idea that was decided before this grouping: by a judge, in the ideas file, or in a kept allocation. */
export interface Anchor {
  readonly name: string | null;
  readonly by: 'judge' | 'file' | 'kept';
}

/** These facts about a work can keep it from being joined to another. */
export interface Constraints {
  readonly anchor: Anchor | null;
  /**
   * The anchor counts here too if it rests on more than the work's text. Only then does it part two works
   * with the same patch.
   */
  readonly provenAnchor: Anchor | null;
  /** Bumps of different packages are joined only where they are settled to be one idea. */
  readonly bumpedPackage: string | null;
  /** The same plan for two parts of the code is two ideas. */
  readonly part: string | null;
}

export interface DisjointSets {
  join(a: number, b: number): void;
  /** Returns the lowest position in this one's set. */
  rootOf(position: number): number;
}

export function createDisjointSets(size: number): DisjointSets {
  const parent = Int32Array.from({ length: size }, (_, position) => position);
  function rootOf(position: number): number {
    while (parent[position] !== position) position = parent[position] = parent[parent[position]!]!;
    return position;
  }
  return {
    rootOf,
    join(a, b) {
      const roots = [rootOf(a), rootOf(b)];
      parent[Math.max(...roots)] = Math.min(...roots);
    },
  };
}

export interface Joins extends Pick<DisjointSets, 'rootOf'> {
  /** Makes two works one idea, unless their constraints keep them apart. */
  join(a: number, b: number, evidence: readonly Evidence[]): void;
  /** Returns the anchor that keeps this work's group apart from others. */
  anchorOf(position: number): Anchor | null;
  evidenceIn(members: readonly number[]): Evidence[];
}

/** Results name the kinds of evidence in this order. */
const EVIDENCE: readonly Evidence[] = ['words', 'judge', 'file', 'patches', 'place'];

function mustStayApart(a: Constraints, b: Constraints, evidence: readonly Evidence[]): boolean {
  const differIn = (key: keyof Constraints): boolean =>
    a[key] !== null && b[key] !== null && a[key] !== b[key];
  const isSettled = evidence.includes('judge') || evidence.includes('file');
  return (
    differIn('part') ||
    (!isSettled && differIn('bumpedPackage')) ||
    differIn(evidence.includes('patches') ? 'provenAnchor' : 'anchor')
  );
}

function createJoins(works: readonly Constraints[]): Joins {
  const sets = createDisjointSets(works.length);
  // At a group's root stand the constraints of all its members.
  const constraints = [...works];
  const constraintsOf = (position: number): Constraints => constraints[sets.rootOf(position)]!;
  const joinedBy = new Map(EVIDENCE.map((evidence) => [evidence, new Set<number>()]));
  return {
    rootOf: (position) => sets.rootOf(position),
    anchorOf: (position) => constraintsOf(position).provenAnchor ?? constraintsOf(position).anchor,
    join(a, b, evidence) {
      const first = constraintsOf(Math.min(sets.rootOf(a), sets.rootOf(b)));
      const second = constraintsOf(Math.max(sets.rootOf(a), sets.rootOf(b)));
      if (a === b || mustStayApart(first, second, evidence)) return;
      sets.join(a, b);
      constraints[sets.rootOf(a)] = {
        anchor: first.anchor ?? second.anchor,
        provenAnchor: first.provenAnchor ?? second.provenAnchor,
        bumpedPackage: first.bumpedPackage ?? second.bumpedPackage,
        part: first.part ?? second.part,
      };
      for (const kind of evidence) joinedBy.get(kind)!.add(a);
    },
    evidenceIn: (members) =>
      EVIDENCE.filter((evidence) => members.some((at) => joinedBy.get(evidence)!.has(at))),
  };
}

/**
 * Joins the works by the links that `counts` accepts: first by their anchors, then by their words, and last
 * by their patches.
 */
export function joinWorks({ works, links }: AllEvidence, counts: (link: Link) => boolean): Joins {
  const joins = createJoins(works);
  const counted = links.filter(counts);
  const isSamePatch = ({ ground }: Link): boolean => ground === 'the same patch';

  for (const [{ by }, members] of groupBy(works.keys(), (at) => works[at]!.anchor))
    for (const at of members) joins.join(at, members[0]!, by === 'kept' ? [] : [by]);
  joinByWords(
    joins,
    works,
    counted.filter((link) => !isSamePatch(link)),
  );
  for (const { a, b, by } of counted.filter(isSamePatch)) joins.join(a, b, by);
  return joins;
}

/**
 * Words may link works of different anchors, which must stay apart. In such a cluster, each free work joins
 * the nearest anchored one.
 */
function joinByWords(joins: Joins, works: readonly WorkEvidence[], links: readonly Link[]): void {
  const clusters = createDisjointSets(works.length);
  for (const { a, b } of links) clusters.join(a, b);
  const anchoredIn = groupBy(works.keys(), (at) => works[at]!.anchor && clusters.rootOf(at));

  for (const { a, b, by } of links) {
    const { anchor } = works[a]!;
    const shareKeptIdea = anchor?.by === 'kept' && anchor === works[b]!.anchor;
    if (shareKeptIdea || !anchoredIn.has(clusters.rootOf(a))) joins.join(a, b, by);
  }

  const vectorAt = memoize((at: number) => vectorOf(works[at]!.item?.terms ?? []));
  for (const [at, { anchor }] of works.entries()) {
    const choices = anchor ? undefined : anchoredIn.get(clusters.rootOf(at));
    if (choices)
      joins.join(
        at,
        bestBy(choices, (other) => product(vectorAt(at), vectorAt(other)))!,
        ['words'],
      );
  }
}

/** Returns each work's anchor. A new plan that is settled as a kept plan's idea gets the kept plan's anchor. */
export function anchorsOf(ideaIndex: IdeaIndex, works: readonly Work[]): (Anchor | null)[] {
  const anchors = new Map<string | SettledIdea, Anchor>();
  const anchorFor = (key: string | SettledIdea, anchor: Anchor): Anchor =>
    anchors.get(key) ?? anchors.set(key, anchor).get(key)!;
  const entries = works.map((work) => ideaOf(ideaIndex, work));
  const kept = works.map(({ kept: name }, at) => {
    const anchor = name == null ? null : anchorFor(name, { name, by: 'kept' });
    if (anchor && entries[at]) anchorFor(entries[at], anchor);
    return anchor;
  });
  return entries.map((entry, at) => {
    if (kept[at] || !entry) return kept[at]!;
    return anchorFor(entry, anchors.get(entry.name!) ?? { name: entry.name, by: ideaIndex.settledBy });
  });
}
