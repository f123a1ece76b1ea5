// A repository's branches as a log: what git knows of each, and those that are left as experiments.
import { tally, unique } from '../../base/collections.js';
import { isTest } from '../../changes/excerpt.js';
import { commitsIn, type Commit } from '../../changes/git/commits.js';
import type { Repository } from '../../changes/git/git.js';
import { subjectOf } from '../../changes/git/reverts.js';
import type { Diagnostic } from '../../formats.js';
import {
  NO_COLUMNS,
  type GitWork,
  type LoadedLog,
  type Rival,
  type SurveyedBranch,
} from '../../history/experiment.js';
import { containersAmong, createPatchKeys, type OpenBranch } from './containers.js';
import { experimentsOfBranches, experimentsOfCommits, type ReadOptions } from './experiments.js';
import type { Landing } from './landing.js';
import { outdatedAmong } from './outdated.js';
import { createResultTest } from './round-branches.js';
import { landingsOf, surveyOf, type ListedBranch } from './survey.js';

/** Each open branch is compared with at most this many of the commits that reached its mainline since it forked. */
const COMPARED_COMMITS = 3;
/** Such a commit must share at least this part of its files with the branch. */
const SHARED_FILES = 0.3;

/** `pattern` picks the branches to report. They are compared with all the others. */
export function logOfOpenBranches(
  repository: Repository,
  pattern: string | undefined,
  base: string | undefined,
  reading: ReadOptions,
): LoadedLog {
  const survey = surveyOf(repository, pattern, base);
  reading.progress?.(0, survey.branches.length);
  const landings = landingsOf(survey, survey.branches);
  reading.progress?.(0, survey.branches.length);
  const open = openBranchesOf(repository, landings);
  const patchKeyOf = createPatchKeys(repository, open);
  const containers = containersAmong(repository, open, patchKeyOf);

  const diagnostics: Diagnostic[] = [];
  const experimentsOf = (branches: readonly OpenBranch[]): GitWork[] => {
    const checkouts = branches.map(({ id, commit, base, landedPart }) => ({
      agent: id,
      repository,
      head: commit,
      base,
      baseName: survey.base.name,
      isWorktree: false,
      landedUpTo: landedPart?.upTo,
    }));
    return experimentsOfBranches(checkouts, null, reading, diagnostics);
  };
  const isLower = (branch: OpenBranch): boolean => containers.get(branch)?.isEqual === false;
  const working = open
    .filter((branch) => !isLower(branch))
    .sort((a, b) => Date.parse(a.date) - Date.parse(b.date));
  const experiments = experimentsOf(working);
  // The lower part of a stack is judged with its upper part, and by itself only where it was asked about.
  const pickedIds = new Set(survey.picked.map(({ id }) => id));
  const askedLowers =
    pattern === undefined ? [] : open.filter((branch) => isLower(branch) && pickedIds.has(branch.id));
  const experimentOf = new Map(
    [...experiments, ...askedLowers.flatMap((branch) => experimentsOf([branch]))].map((one) => [one.id, one]),
  );

  const compared = [...working, ...askedLowers];
  const near = new Map(compared.map((branch) => [branch, nearCommits(branch)]));
  const commits = unique([...near.values()].flat());
  const landed = experimentsOfCommits(repository, commits, survey.base.name, reading, []);
  const landedAs = new Map(commits.map((commit, at) => [commit, { ...landed[at]!, id: commit.id }]));
  const openById = new Map(open.map((branch) => [branch.id, branch]));
  const areRoundAndResult = createResultTest(repository, survey.branches);
  const rivalOf = (branch: OpenBranch): Rival => ({
    ...branch,
    experiment: experimentOf.get(branch.id)!,
    patchKey: patchKeyOf(branch),
    landed: near.get(branch)!.map((commit) => landedAs.get(commit)!),
    laterCommits: () => branch.timeline.standingAfter(branch.afterStep).map(({ commit }) => commit),
    isRelatedTo: ({ id }) =>
      areRelated(branch, openById.get(id)!) || areRoundAndResult(branch, openById.get(id)!),
  });

  const branches = survey.branches.map((listed): SurveyedBranch => {
    const { id, refs, commit } = listed;
    const landing = landings.get(listed);
    const branch = openById.get(id);
    const container = branch && containers.get(branch)?.container;
    const part = branch?.landedPart;
    return {
      branch: {
        id,
        refs,
        commit,
        date: landing?.made ?? listed.date,
        state: container ? 'contained' : (landing?.state ?? 'long_lived'),
        of: landing?.state === 'landed' ? landing.of : (container?.id ?? null),
        ...(branch?.isOutdated && { outdated: true }),
        ...(part && {
          landed_part: {
            up_to: part.upTo,
            as: part.as.commit.id,
            left: subjectsLeft(repository, branch, experimentOf.get(id)),
          },
        }),
      },
      isPicked: pickedIds.has(id),
      rival: branch && near.has(branch) ? rivalOf(branch) : undefined,
    };
  });
  const merged = branches.filter(({ branch, isPicked }) => isPicked && branch.state === 'landed').length;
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

function openBranchesOf(repository: Repository, landings: ReadonlyMap<ListedBranch, Landing>): OpenBranch[] {
  const open = [...landings].flatMap(([branch, landing]) =>
    landing.state === 'open' ? { ...branch, ...landing } : [],
  );
  const outdated = outdatedAmong(repository, open);
  return open.map((branch) => ({
    ...branch,
    hasTests: [...branch.delta.keys()].some(isTest),
    isOutdated: outdated.has(branch),
  }));
}

function subjectsLeft(
  repository: Repository,
  { commit, base, landedPart }: OpenBranch,
  experiment: GitWork | undefined,
): string[] {
  if (experiment?.subjects) return [...experiment.subjects];
  return commitsIn(repository, [commit, `^${base}`, `^${landedPart!.upTo}`])
    .filter(({ change }) => change !== '')
    .map(subjectOf);
}

/**
 * Two branches are no rivals where they are a stack, or one branch under two refs, such as a local one and
 * its older push.
 */
function areRelated(a: OpenBranch, b: OpenBranch): boolean {
  const isLocal = ({ refs }: OpenBranch): boolean => refs.some((ref) => ref.startsWith('refs/heads/'));
  return a.own.has(b.commit) || b.own.has(a.commit) || (a.name === b.name && (isLocal(a) || isLocal(b)));
}

/**
 * Returns the landed commits that could be the same work, by the files that they change. Of equals, the
 * earlier comes first.
 */
function nearCommits({ delta, own, timeline, afterStep }: OpenBranch): Commit[] {
  return [...tally([...delta.keys()].flatMap(timeline.touching))]
    .filter(([one]) => one.step > afterStep && !own.has(one.commit.id))
    .map(([one, shared]) => ({ one, share: shared / (delta.size + one.delta.size - shared) }))
    .filter(({ one, share }) => share >= SHARED_FILES && timeline.isStanding(one))
    .sort((a, b) => b.share - a.share || a.one.step - b.one.step)
    .slice(0, COMPARED_COMMITS)
    .map(({ one }) => one.commit);
}
