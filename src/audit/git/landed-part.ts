// A branch has landed in part where an agent pushed after a squash, or where the lower part of a stack was squashed.
import { unique } from '../../base/collections.js';
import type { Repository } from '../../changes/git/git.js';
import { deltasOf } from './deltas.js';
import type { Graph, Mainline } from './graph.js';
import { firstParentsOf, forkedWorksOf, landedAmong, type Forked } from './same-change.js';
import type { MainlineCommit, Timeline } from './timeline.js';

/** At most this many of a branch's latest commits are tried as the end of its landed part. */
const TRIED_COMMITS = 50;

export interface LandedPart {
  /** The last of the branch's commits that has landed. */
  readonly upTo: string;
  readonly as: MainlineCommit;
}

/** Maps each open work that has landed in part to that part, and to what is left of it. */
export function landedPartsOf(
  repository: Repository,
  graph: Graph,
  line: Mainline,
  works: readonly Forked[],
  timeline: Timeline,
): Map<Forked, { landedPart: LandedPart; left: Forked }> {
  const earlierOf = (work: Forked): string[] =>
    firstParentsOf(graph, work).slice(1, -1).slice(0, TRIED_COMMITS);
  const ends = unique(works.flatMap(earlierOf));
  const ownDeltas = deltasOf(
    repository,
    ends.map((id) => [graph.get(id)![0] ?? null, id]),
  );
  // Comparing a whole part is slow. It can have landed only if the mainline has changed the files of its last commit.
  const likely = ends.filter(
    (id, at) =>
      graph.get(id)!.length > 1 ||
      [...ownDeltas[at]!.keys()].every((path) => timeline.touching(path).length > 0),
  );
  const parts = forkedWorksOf(repository, graph, line, likely);
  const landed = new Map(
    [...landedAmong(repository, graph, parts, timeline)].map(([part, as]) => [part.head, { part, as }]),
  );

  const found = works.flatMap((work) =>
    earlierOf(work)
      .flatMap((id) => (landed.has(id) ? { work, ...landed.get(id)! } : []))
      .slice(0, 1),
  );
  // A branch that has merged the mainline since then already differs from it only by what is left.
  const forks = found.map(({ work, part }) => (part.fork === work.fork ? part.head : work.fork));
  const deltas = deltasOf(
    repository,
    found.map(({ work }, at) => [forks[at]!, work.head]),
  );
  return new Map(
    found.map(({ work, part, as }, at) => {
      const own = new Set([...work.own].filter((id) => !part.own.has(id)));
      return [
        work,
        { landedPart: { upTo: part.head, as }, left: { ...work, fork: forks[at]!, own, delta: deltas[at]! } },
      ];
    }),
  );
}
