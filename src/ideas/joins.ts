// Joins works into ideas, a pair at a time, and never across what is already decided.
import type { Idea } from '../formats.js';
import { ideaOf, type IdeaIndex } from './idea-index.js';
import type { SettledIdea, Work } from './work.js';

export type Evidence = Idea['joined_by'][number];

/** An idea that was decided before this grouping: by a judge, in the ideas file, or in a kept allocation. */
export interface Anchor {
  readonly name: string | null;
  readonly by: 'judge' | 'file' | 'kept';
}

export interface Joins {
  /** Does nothing where it would make one idea of two that must stay apart. Listed texts never part the same patch. */
  join(a: number, b: number, evidence: readonly Evidence[]): void;
  /** The lowest position in this one's group. */
  rootOf(position: number): number;
  /** The anchor that keeps this one's group apart from others. */
  anchorOf(position: number): Anchor | null;
  evidenceIn(members: readonly number[]): Evidence[];
}

/** In the order in which results name them. */
const EVIDENCE: readonly Evidence[] = ['words', 'judge', 'file', 'patches', 'place'];

/** `anchors` has one entry for each work. `isHard` says whether it was anchored by more than its text. Only what is settled joins bumps of different `packages`. */
export function createJoins(
  anchors: readonly (Anchor | null)[],
  isHard: (position: number) => boolean = () => false,
  packages: readonly (string | null)[] = [],
): Joins {
  const parent = Int32Array.from(anchors.keys());
  const firm = [...anchors];
  const hard = anchors.map((anchor, at) => (isHard(at) ? anchor : null));
  const bumped = [...packages];
  const joined = new Map(EVIDENCE.map((evidence) => [evidence, new Set<number>()]));
  const rootOf = (position: number): number => {
    while (parent[position] !== position) position = parent[position] = parent[parent[position]!]!;
    return position;
  };
  return {
    rootOf,
    anchorOf: (position) => hard[rootOf(position)] ?? firm[rootOf(position)] ?? null,
    join(a, b, evidence) {
      const [low, high] = [Math.min(rootOf(a), rootOf(b)), Math.max(rootOf(a), rootOf(b))];
      const areApart = (held: readonly unknown[]): boolean =>
        Boolean(held[low] && held[high] && held[low] !== held[high]);
      const isSettled = evidence.includes('judge') || evidence.includes('file');
      if (!isSettled && areApart(bumped)) return;
      if (a === b || areApart(evidence.includes('patches') ? hard : firm)) return;
      parent[high] = low;
      bumped[low] ??= bumped[high] ?? null;
      for (const held of [firm, hard]) held[low] ??= held[high] ?? null;
      for (const kind of evidence) joined.get(kind)!.add(a);
    },
    evidenceIn: (members) =>
      EVIDENCE.filter((evidence) => members.some((at) => joined.get(evidence)!.has(at))),
  };
}

/** A newcomer that is settled to be a kept plan's idea takes that plan's seat. */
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
