// What `tried` searches in a repository: the branches, and the base's recent commits. No patch is read.
import { toDiagnostic } from '../../base/diagnostics.js';
import { gitOrRefuse, isShallow } from '../../changes/git/branches.js';
import { commitsIn } from '../../changes/git/commits.js';
import type { Repository } from '../../changes/git/git.js';
import { withoutReverts } from '../../changes/git/reverts.js';
import type { Diagnostic } from '../../formats.js';
import { isFromGit, type GitWork } from '../../history/experiment.js';
import { aboutAudit } from '../messages.js';
import { SEARCHED_COMMITS } from '../tried/search.js';
import type { TriedRequest } from '../tried/tried.js';
import { experimentOfBranch, experimentOfCommit, messagesOf } from './git-work.js';
import { commitsBeyond } from './graph.js';
import { finishedAmong } from './round-branches.js';
import { landingsOf, surveyOf, type ListedBranch } from './survey.js';

/** The search covers this many first parents of the base, with all that they merged. */
export const RECENT_COMMITS = 500;

export interface RecentWork extends Pick<TriedRequest, 'works' | 'landingsOf'> {
  readonly diagnostics: readonly Diagnostic[];
}

/** With a `glob`, only those branches are read. */
export function recentWorkIn(
  repository: Repository,
  glob: string | undefined,
  given: string | undefined,
): RecentWork {
  const isCut = isShallow(repository);
  const survey = surveyOf(repository, glob, given, isCut);
  const { graph, base, lineFor } = survey;
  const branches = survey.picked.flatMap((branch) => {
    const line = lineFor(branch);
    return line ? { branch, own: commitsBeyond(graph, branch.commit, (id) => line.arrivals.has(id)) } : [];
  });
  const unmerged = commitsIn(repository, [...branches.map(({ branch }) => branch.commit), `^${base.head}`]);
  const order = new Map(unmerged.map((commit, at) => [commit.id, at]));
  const [current] = repository.lines('branch', '--show-current');
  const callers = new Set(
    repository.commit('HEAD') ? repository.lines('rev-list', 'HEAD', `^${base.head}`) : [],
  );

  const finished = finishedAmong(
    repository,
    branches.map(({ branch }) => branch.name),
  );
  const listedAs = new Map<GitWork, ListedBranch>();
  for (const { branch, own } of branches) {
    const all = [...own]
      .flatMap((id) => order.get(id) ?? [])
      .sort((a, b) => a - b)
      .flatMap((at) => unmerged[at] ?? [])
      .filter(({ change }) => change !== '');
    // A branch that is built on the caller's commits is in its way only with what it adds.
    const added = all.filter(({ id }) => !callers.has(id));
    const isOwn = added.length === 0 || branch.name === current;
    const commits = isOwn ? all : added;
    const work = experimentOfBranch(branch.id, branch.id, commits);
    const text = messagesOf(commits.slice(-SEARCHED_COMMITS));
    listedAs.set({ ...work, text, outcome: 'in_progress', ...finished.get(branch.name), isOwn }, branch);
  }

  const older = base.steps.at(-RECENT_COMMITS - 1);
  const { tries, reverted } = withoutReverts(
    glob === undefined ? commitsIn(repository, older ? [base.head, `^${older}`] : [base.head]) : [],
  );
  const merged = tries.map((commit): GitWork => ({
    ...experimentOfCommit(commit, base.name),
    outcome: reverted.has(commit) ? 'not_helped' : 'landed',
  }));
  return {
    works: [...merged, ...listedAs.keys()].sort(
      (a, b) => Date.parse(a.date ?? '') - Date.parse(b.date ?? '') || 0,
    ),
    landingsOf(asked) {
      const landings = gitOrRefuse(() =>
        landingsOf(
          survey,
          asked.filter(isFromGit).flatMap((one) => listedAs.get(one) ?? []),
        ),
      );
      return new Map(
        [...listedAs].flatMap(([one, branch]) =>
          landings.has(branch) ? [[one, landings.get(branch)!] as const] : [],
        ),
      );
    },
    diagnostics: isCut ? [toDiagnostic(aboutAudit.shallow_search())] : [],
  };
}
