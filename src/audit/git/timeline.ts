// What a line's commits changed since some step, and which of that was taken back.
import { groupBy, memoize } from '../../base/collections.js';
import { commitsIn, type Commit } from '../../changes/git/commits.js';
import type { Repository } from '../../changes/git/git.js';
import type { Range } from '../../changes/git/objects.js';
import { withoutReverts } from '../../changes/git/reverts.js';
import { deltaIn, deltasOf, exactKey, pathsKey, type Delta } from './deltas.js';
import type { Mainline } from './graph.js';

/** One commit of a mainline. The delta of a merge has all that it brought in. */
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
  /** Returns the ids of the commits that took it back. */
  readonly undoersOf: (arrival: MainlineCommit) => readonly string[];
  /** Returns the commits after a step that are work of their own and still stand: no merges, and no reverts. */
  readonly standingAfter: (step: number) => readonly MainlineCommit[];
  readonly isStanding: (arrival: MainlineCommit) => boolean;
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
  const positions = new Map(all.map((one, at) => [one, at]));
  const withChange = groupBy(all, ({ delta }) => (delta.size > 0 ? exactKey(delta) : null));
  const { tries, reverted } = withoutReverts(commits);
  const isTry = new Set(tries);

  const undoersOf = memoize(({ commit, delta }: MainlineCommit): string[] => {
    const opposite = withChange.get(exactKey(delta, true))?.at(-1);
    const isLater =
      opposite && positions.get(opposite)! > positions.get(withChange.get(exactKey(delta))!.at(-1)!)!;
    return [reverted.get(commit), isLater ? opposite.commit : undefined].flatMap(
      (undoer) => undoer?.id ?? [],
    );
  });
  const isUndone = (arrival: MainlineCommit): boolean => undoersOf(arrival).length > 0;
  const isStanding = memoize((arrival: MainlineCommit): boolean => {
    const firstOpposite = withChange.get(exactKey(arrival.delta, true))?.[0];
    const undoesAnother =
      firstOpposite &&
      positions.get(firstOpposite)! < positions.get(withChange.get(exactKey(arrival.delta))![0]!)!;
    const merge = byId.get(steps[arrival.step]!)!;
    return isTry.has(arrival.commit) && !undoesAnother && !isUndone(arrival) && !isUndone(merge);
  });
  return {
    arrivalOf: (id) => byId.get(id),
    touching: memoize((path: string) => byPath.get(path)?.map(({ one }) => one) ?? []),
    withPaths: (delta) => byPaths.get(pathsKey(delta)) ?? [],
    isUndone,
    undoersOf,
    isStanding,
    standingAfter: memoize((after: number) => all.filter((one) => one.step > after && isStanding(one))),
  };
}
