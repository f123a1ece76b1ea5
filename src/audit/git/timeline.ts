// What a line's commits changed since some step, and which of that was taken back.
import { groupBy, memoize } from '../../base/collections.js';
import { commitsIn, type Commit } from '../../changes/git/commits.js';
import type { Repository } from '../../changes/git/git.js';
import type { Range } from '../../changes/git/objects.js';
import { withoutReverts } from '../../changes/git/reverts.js';
import { deltaIn, deltasOf, exactKey, pathsKey, type Delta } from './deltas.js';
import type { Mainline } from './graph.js';

/** This is one commit of a mainline. The delta of a merge has all that it brought in. */
export interface MainlineCommit {
  readonly commit: Commit;
  readonly step: number;
  /** The commit is one of the mainline's steps, and was not just merged by one. */
  readonly isStep: boolean;
  readonly delta: Delta;
  readonly range: Range;
}

export interface Timeline {
  readonly arrivalOf: (id: string) => MainlineCommit | undefined;
  /**
   * `touching` returns the commits that change a path, and `withPaths` those that change exactly a delta's
   * paths. The oldest comes first.
   */
  readonly touching: (path: string) => readonly MainlineCommit[];
  readonly withPaths: (delta: Delta) => readonly MainlineCommit[];
  /** Whether the commit was taken back, by a revert or by a commit that is its exact opposite. */
  readonly isUndone: (arrival: MainlineCommit) => boolean;
}

const rangeOf = ({ id, parents }: Commit): Range => [parents[0] ?? null, id];

export function timelineOf(
  repository: Repository,
  { head, steps, arrivals }: Mainline,
  from: number,
): Timeline {
  const commits = commitsIn(repository, [
    head,
    ...steps.slice(Math.max(0, from - 1), from).map((id) => `^${id}`),
  ]);
  const merges = commits.filter(({ id, parents }) => parents.length > 1 && steps[arrivals.get(id)!] === id);
  const merged = deltasOf(repository, merges.map(rangeOf));
  const ofMerge = new Map(merges.map((merge, at) => [merge, merged[at]]));
  const all = commits
    .map((commit): MainlineCommit => {
      const step = arrivals.get(commit.id)!;
      return {
        commit,
        step,
        isStep: steps[step] === commit.id,
        delta: ofMerge.get(commit) ?? deltaIn(commit.change),
        range: rangeOf(commit),
      };
    })
    .sort((a, b) => a.step - b.step);
  const byId = new Map(all.map((one) => [one.commit.id, one]));
  const byPath = groupBy(
    all.flatMap((one) => [...one.delta.keys()].map((path) => ({ path, one }))),
    ({ path }) => path,
  );
  const byPaths = groupBy(all, ({ delta }) => pathsKey(delta));
  const lastStepWith = new Map(all.map(({ delta, step }) => [exactKey(delta), step]));
  const { reverted } = withoutReverts(commits);
  return {
    arrivalOf: (id) => byId.get(id),
    touching: memoize((path: string) => byPath.get(path)?.map(({ one }) => one) ?? []),
    withPaths: (delta) => byPaths.get(pathsKey(delta)) ?? [],
    isUndone: memoize(
      ({ commit, delta }: MainlineCommit) =>
        reverted.has(commit) ||
        (lastStepWith.get(exactKey(delta, true)) ?? -1) > lastStepWith.get(exactKey(delta))!,
    ),
  };
}
