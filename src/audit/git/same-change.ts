// Finds the commit of a mainline that holds a whole piece of work, by its files or by its patch.
import { bestBy, reachable, unique } from '../../base/collections.js';
import type { Repository } from '../../changes/git/git.js';
import type { Range } from '../../changes/git/objects.js';
import { deltasOf, patchIdsOf, type Delta } from './deltas.js';
import { commitsBeyond, forkOf, type Graph, type Mainline } from './graph.js';
import type { MainlineCommit, Timeline } from './timeline.js';

/** A branch tip and its unmerged commits. */
export interface Forked {
  readonly head: string;
  readonly fork: string;
  /** The work can have landed only after this step. */
  readonly forkStep: number;
  readonly own: ReadonlySet<string>;
  readonly delta: Delta;
}

export function forkedWorksOf(
  repository: Repository,
  graph: Graph,
  line: Mainline,
  heads: readonly string[],
): Forked[] {
  const { arrivals, steps } = line;
  const forked = heads.map((head) => {
    const own = commitsBeyond(graph, head, (id) => arrivals.has(id));
    const fork = forkOf(graph, line, own) ?? head;
    const step = arrivals.get(fork)!;
    return { head, own, fork, forkStep: steps[step] === fork ? step : step - 1 };
  });
  const deltas = deltasOf(
    repository,
    forked.map(({ fork, head }) => [fork, head]),
  );
  return forked.map((one, at) => ({ ...one, delta: deltas[at]! }));
}

/** Maps each work that has landed, and was not taken back, to the commit that it landed as. */
export function landedAmong(
  repository: Repository,
  graph: Graph,
  works: readonly Forked[],
  timeline: Timeline,
): Map<Forked, MainlineCommit> {
  const changing = works.filter(({ delta }) => delta.size > 0);
  const byFiles = new Map(
    changing.flatMap((work) => {
      const found = withSameFiles(work, timeline);
      return found ? [[work, found] as const] : [];
    }),
  );
  return new Map([
    ...byFiles,
    ...withSamePatches(
      repository,
      graph,
      changing.filter((work) => !byFiles.has(work)),
      timeline,
    ),
  ]);
}

/** Finds the latest step after which the mainline had every file of the work exactly as the work has it. */
function withSameFiles(
  { delta, forkStep }: Forked,
  { touching, isUndone }: Timeline,
): MainlineCommit | undefined {
  const since = (path: string): MainlineCommit[] => touching(path).filter(({ step }) => step > forkStep);
  const files = [...delta].map(([path, { before, after }]) => {
    const steps = since(path).filter(({ isStep }) => isStep);
    const contentAt = (last: number): string =>
      steps.findLast(({ step }) => step <= last)?.delta.get(path)?.after ?? before;
    return {
      path,
      before,
      after,
      contentAt,
      matches: steps.filter((one) => one.delta.get(path)?.after === after),
    };
  });
  const hasAll = (step: number): boolean => files.every(({ after, contentAt }) => contentAt(step) === after);
  const found = files.some(({ matches }) => matches.length === 0)
    ? undefined
    : unique(files.flatMap(({ matches }) => matches))
        .sort((a, b) => b.step - a.step)
        .find(({ step }) => hasAll(step));
  if (!found || hasAll(Infinity)) return found;
  const brought = files.flatMap(({ path }) => since(path)).filter(({ step }) => step <= found.step);
  return brought.some(isUndone) || files.every(({ before, contentAt }) => contentAt(Infinity) === before)
    ? undefined
    : found;
}

/**
 * Finds for each work the mainline's commit that has its whole patch. If its commits landed one by one, that
 * is the last of them.
 */
function withSamePatches(
  repository: Repository,
  graph: Graph,
  works: readonly Forked[],
  { withPaths, isUndone }: Timeline,
): Map<Forked, MainlineCommit> {
  // A merge may hold changes of its own, which no commit of the line could be shown to have.
  const series = works.filter(
    ({ own }) => own.size > 1 && [...own].every((id) => graph.get(id)!.length === 1),
  );
  const single = unique(series.flatMap(({ own }) => [...own])).map((id): Range => [graph.get(id)![0]!, id]);
  const deltas = deltasOf(repository, single);
  const commits = new Map(single.map((range, at) => [range[1], { range, delta: deltas[at]! }]));
  const ways = works.flatMap((work) =>
    [
      [{ range: [work.fork, work.head] as Range, delta: work.delta }],
      ...(series.includes(work) ? [[...work.own].map((id) => commits.get(id)!)] : []),
    ]
      .map((parts) =>
        parts
          .filter(({ delta }) => delta.size > 0)
          .map(({ range, delta }) => ({
            range,
            like: withPaths(delta).filter(({ step }) => step > work.forkStep),
          })),
      )
      .filter((parts) => parts.every(({ like }) => like.length > 0))
      .map((parts) => ({ work, parts })),
  );
  const idOf = patchIdsOf(
    repository,
    ways.flatMap(({ parts }) => parts.flatMap(({ range, like }) => [range, ...like.map((one) => one.range)])),
  );

  const found = new Map<Forked, MainlineCommit>();
  for (const { work, parts } of ways) {
    const used: MainlineCommit[] = [];
    for (const { range, like } of parts) {
      const same = like.findLast(
        (one) => idOf(range) !== undefined && idOf(one.range) === idOf(range) && !used.includes(one),
      );
      if (same && !isUndone(same)) used.push(same);
    }
    if (used.length === parts.length && !found.has(work))
      found.set(
        work,
        bestBy(used, ({ step }) => step)!,
      );
  }
  return found;
}

/** Returns a work's first parents, newest first, down to and with the first that the mainline holds. */
export const firstParentsOf = (graph: Graph, { head, own }: Pick<Forked, 'head' | 'own'>): string[] => [
  ...reachable([head], (id) => (own.has(id) ? graph.get(id)!.slice(0, 1) : [])),
];
