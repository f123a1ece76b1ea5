// Whether all of a branch's change is in a line. These are facts that a script deletes on, so any doubt
// leaves a branch open.
import { bestBy, largest, reachable, tally, unique } from '../../base/collections.js';
import type { Repository } from '../../changes/git/git.js';
import type { Range } from '../../changes/git/objects.js';
import { deltasOf, patchIdsOf, type Delta } from './deltas.js';
import { commitsBeyond, forkOf, type Graph, type Mainline } from './graph.js';
import { timelineOf, type MainlineCommit, type Timeline } from './timeline.js';

export interface Tip {
  readonly head: string;
  /** The branch was made in this clone, and nobody has committed on it. Its commits then only look merged. */
  readonly isUntouched: boolean;
}

export type Landing =
  { readonly state: 'landed'; readonly of: string } | { readonly state: 'empty' } | Unlanded;

export interface Unlanded {
  readonly state: 'open';
  /**
   * The branch's work is counted from this commit. It is the mainline's head, unless the work was merged and
   * then reverted.
   */
  readonly base: string;
  readonly fork: string;
  /** The mainline has gone on by this many steps since the fork. */
  readonly behind: number;
  readonly own: ReadonlySet<string>;
  readonly delta: Delta;
  /**
   * Returns the mainline's unreverted commits since the fork, each with the number of the branch's files that
   * it changes.
   */
  readonly since: () => [MainlineCommit, number][];
}

interface Forked extends Pick<Unlanded, 'fork' | 'own' | 'delta'> {
  readonly head: string;
  /** The work can have landed only after this step. */
  readonly forkStep: number;
}

/** Returns one landing for each tip. Every tip must share history with the mainline. */
export function landingsIn(
  repository: Repository,
  graph: Graph,
  line: Mainline,
  tips: readonly Tip[],
): Landing[] {
  const { arrivals, steps } = line;
  const stepOf = (id: string): number => arrivals.get(id)!;
  const forked = tips.map(({ head }) => {
    const own = commitsBeyond(graph, head, (id) => arrivals.has(id));
    const fork = forkOf(graph, line, own) ?? head;
    return { head, own, fork, forkStep: stepOf(fork) - Number(steps[stepOf(fork)] !== fork) };
  });
  const deltas = deltasOf(
    repository,
    forked.map(({ fork, head }) => [fork, head]),
  );
  const works = forked.map((one, at): Forked => ({ ...one, delta: deltas[at]! }));
  /** Returns the first commit of the mainline that a branch's first parents reach. */
  const entryOf = ({ head, own }: Forked): string =>
    [...reachable([head], (id) => (own.has(id) ? graph.get(id)!.slice(0, 1) : []))].at(-1)!;
  const timeline = timelineOf(
    repository,
    line,
    -largest(
      works.map((work) => -(arrivals.get(entryOf(work)) ?? work.forkStep)),
      -steps.length,
    ),
  );

  function open({ fork, forkStep, own, delta }: Forked, base = line.head): Unlanded {
    const since = (): [MainlineCommit, number][] =>
      [...tally([...delta.keys()].flatMap(timeline.touching))].filter(
        ([one]) => one.step > forkStep && !own.has(one.commit.id) && !timeline.isUndone(one),
      );
    return { state: 'open', base, fork, own, delta, behind: steps.length - 1 - forkStep, since };
  }

  /**
   * A branch that adds nothing to the mainline was merged in the ordinary way, or never changed anything.
   * This tells which.
   */
  function withNothingNew(work: Forked, { isUntouched }: Tip): Landing {
    const entry = entryOf(work);
    const step = arrivals.get(entry) ?? 0;
    if (isUntouched || (step === 0 && work.own.size === 0)) return { state: 'empty' };
    const isMerge = (id: string): boolean => graph.get(id)!.length > 1;
    const hasMerges = [...work.own].some(isMerge);
    const hasPlainCommits = [...work.own].some((id) => !isMerge(id));
    const forksFromMainline = steps[step] === entry || step === 0;
    if (work.own.size > 0 && (forksFromMainline || !hasMerges)) {
      // With both kinds of commit, the branch did some work, and merged the mainline back after that was squashed.
      // With one kind, its commits cancel out, or it only ever followed the mainline.
      return hasMerges && hasPlainCommits ? { state: 'landed', of: work.fork } : { state: 'empty' };
    }
    const own = commitsBeyond(graph, entry, (id) => stepOf(id) < step);
    const isUndone = [steps[step]!, ...own]
      .flatMap((id) => timeline.arrivalOf(id) ?? [])
      .some(timeline.isUndone);
    if (!isUndone) return { state: 'landed', of: steps[step]! };
    const fork = forkOf(graph, line, own) ?? steps[step - 1]!;
    const [delta] = deltasOf(repository, [[fork, entry]]);
    return open({ head: entry, fork, forkStep: step, own, delta: delta! }, steps[step - 1]);
  }

  const byFiles = works.map((work) => (work.delta.size > 0 ? withSameFiles(work, timeline) : undefined));
  const byPatch = withSamePatches(
    repository,
    graph,
    works.filter((work, at) => work.delta.size > 0 && !byFiles[at]),
    timeline,
  );
  return works.map((work, at): Landing => {
    if (work.delta.size === 0) return withNothingNew(work, tips[at]!);
    const found = byFiles[at] ?? byPatch.get(work);
    return found ? { state: 'landed', of: found.commit.id } : open(work);
  });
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
