// A repository's branches as a log: what git knows of each, and those that are left as experiments.
import { groupBy, memoize, unique } from '../../base/collections.js';
import { isTest } from '../../changes/excerpt.js';
import type { Commit } from '../../changes/git/commits.js';
import type { Repository } from '../../changes/git/git.js';
import type { Range } from '../../changes/git/objects.js';
import type { Diagnostic } from '../../formats.js';
import {
  NO_COLUMNS,
  type KeepCriteria,
  type LoadedLog,
  type SurveyedBranch,
} from '../../history/experiment.js';
import { byWorth } from '../states.js';
import { exactKey, patchIdsOf, pathsKey } from './deltas.js';
import { experimentsOfBranches, experimentsOfCommits, type ReadOptions } from './experiments.js';
import type { Unlanded } from './landing.js';
import { landingsOf, surveyOf, type ListedBranch } from './survey.js';

/** Each open branch is compared with so many of the commits that reached its line since it forked. */
const COMPARED_COMMITS = 3;

/** Such a commit must share at least this part of its files with the branch. */
const SHARED_FILES = 0.3;

type Open = ListedBranch & Unlanded & KeepCriteria;

export function logOfOpenBranches(
  repository: Repository,
  glob: string | undefined,
  given: string | undefined,
  reading: ReadOptions,
): LoadedLog {
  const survey = surveyOf(repository, glob, given);
  reading.progress?.(0, survey.branches.length);
  const landings = landingsOf(survey, survey.branches);
  reading.progress?.(0, survey.branches.length);
  const open = survey.branches.flatMap((branch): Open | [] => {
    const landing = landings.get(branch);
    return landing?.state === 'open'
      ? { ...branch, ...landing, hasTests: [...landing.delta.keys()].some(isTest) }
      : [];
  });
  const containers = containersAmong(repository, open);
  const working = open
    .filter((branch) => containers.get(branch)?.isEqual !== false)
    .sort((a, b) => Date.parse(a.date) - Date.parse(b.date));

  const diagnostics: Diagnostic[] = [];
  const checkouts = working.map(({ id, commit, base }) => ({
    agent: id,
    repository,
    head: commit,
    base,
    baseName: survey.base.name,
    isWorktree: false,
  }));
  const experiments = experimentsOfBranches(checkouts, null, reading, diagnostics);
  const near = working.map(nearCommits);
  const commits = unique(near.flat());
  const landed = experimentsOfCommits(repository, commits, survey.base.name, reading, []);
  const landedAs = new Map(commits.map((commit, at) => [commit, { ...landed[at]!, id: commit.id }]));
  const rivals = new Map(
    working.map((branch, at) => [
      branch.id,
      {
        ...branch,
        experiment: experiments[at]!,
        landed: near[at]!.flatMap((commit) => landedAs.get(commit) ?? []),
      },
    ]),
  );

  const contained = new Map([...containers].map(([{ id }, { container }]) => [id, container.id]));
  const branches = survey.branches.map((branch): SurveyedBranch => {
    const { id, refs, commit } = branch;
    const landing = landings.get(branch);
    const state = contained.has(id) ? 'contained' : (landing?.state ?? 'long_lived');
    const of = landing?.state === 'landed' ? landing.of : (contained.get(id) ?? null);
    return {
      branch: { id, refs, commit, date: landing?.made ?? branch.date, state, of },
      rival: rivals.get(id),
    };
  });
  const merged = branches.filter(({ branch }) => branch.state === 'landed').length;
  return {
    log: {
      ...NO_COLUMNS,
      read_from: 'open_branches',
      rounds_from: 'branches',
      base: survey.base.name,
      merged,
      experiments,
      lost: [],
      branches,
    },
    diagnostics,
  };
}

/** Maps each branch that another one contains to that other. A container is never itself contained. */
function containersAmong(
  repository: Repository,
  open: readonly Open[],
): Map<Open, { container: Open; isEqual: boolean }> {
  const rangeFor = ({ fork, commit }: Open): Range => [fork, commit];
  const alike = [...groupBy(open, ({ delta }) => pathsKey(delta)).values()].filter((same) => same.length > 1);
  const idOf = patchIdsOf(repository, alike.flat().map(rangeFor));
  const patchOf = memoize((branch: Open) => idOf(rangeFor(branch)) ?? exactKey(branch.delta));
  // An upper branch that takes a file back does not hold the lower one's change.
  const isAbove = (upper: Open, lower: Open): boolean =>
    upper.own.has(lower.commit) && [...lower.delta.keys()].every((path) => upper.delta.has(path));

  const containers = new Map<Open, { container: Open; isEqual: boolean }>();
  const kept: Open[] = [];
  for (const branch of open.toSorted(
    (a, b) => b.remotes.length - a.remotes.length || b.own.size - a.own.size || byWorth(a, b),
  )) {
    // The only copy of pushed work must never end up on one laptop, or in a stranger's fork.
    const fit = kept.filter(
      (other) =>
        other.base === branch.base && branch.remotes.every((remote) => other.remotes.includes(remote)),
    );
    const container =
      fit.find((other) => patchOf(other) === patchOf(branch)) ?? fit.find((other) => isAbove(other, branch));
    if (container) containers.set(branch, { container, isEqual: patchOf(container) === patchOf(branch) });
    else kept.push(branch);
  }
  return containers;
}

/**
 * Returns the landed commits that could be the same work, by the files that they change. Of equals, the
 * earlier comes first.
 */
function nearCommits({ delta, since }: Open): Commit[] {
  return [...since()]
    .map(([one, shared]) => ({ ...one, share: shared / (delta.size + one.delta.size - shared) }))
    .filter(({ commit, share }) => commit.parents.length === 1 && share >= SHARED_FILES)
    .sort((a, b) => b.share - a.share || a.step - b.step)
    .slice(0, COMPARED_COMMITS)
    .map(({ commit }) => commit);
}
