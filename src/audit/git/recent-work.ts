// What `tried` searches in a repository: the branches, and the base's recent commits. No patch is read.
import { groupBy, unique } from '../../base/collections.js';
import { toDiagnostic } from '../../base/diagnostics.js';
import { asideRank } from '../../changes/excerpt.js';
import { gitOrRefuse, isShallow } from '../../changes/git/branches.js';
import { commitsIn, type Commit } from '../../changes/git/commits.js';
import type { Repository } from '../../changes/git/git.js';
import { subjectOf, withoutReverts } from '../../changes/git/reverts.js';
import { isLockFile } from '../../changes/own-work.js';
import type { Diagnostic } from '../../formats.js';
import type { Experiment } from '../../history/experiment.js';
import { aboutAudit } from '../messages.js';
import { SEARCHED_COMMITS } from '../tried/search.js';
import type { TriedRequest } from '../tried/tried.js';
import { deltaIn } from './deltas.js';
import { commitsBeyond } from './graph.js';
import { landingsOf, surveyOf, type ListedBranch } from './survey.js';

/** "Recent" is so many first parents of the base, with all that they merged. */
export const RECENT_COMMITS = 500;

/** Of one work's paths, so many are looked at. */
const RANKED_PATHS = 60;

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
  const branches = survey.branches.flatMap((branch) => {
    const line = lineFor(branch);
    return line ? { branch, own: commitsBeyond(graph, branch.commit, (id) => line.arrivals.has(id)) } : [];
  });
  const unmerged = commitsIn(repository, [...branches.map(({ branch }) => branch.commit), `^${base.head}`]);
  const order = new Map(unmerged.map((commit, at) => [commit.id, at]));
  const [current] = repository.lines('branch', '--show-current');
  const callers = new Set(
    repository.commit('HEAD') ? repository.lines('rev-list', 'HEAD', `^${base.head}`) : [],
  );

  const listedAs = new Map<Experiment, ListedBranch>();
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
    const origin = { kind: 'branch', name: branch.id } as const;
    listedAs.set(
      { ...toldBy(commits), id: branch.id, origin, agent: branch.id, outcome: 'in_progress', isOwn },
      branch,
    );
  }

  const older = base.steps.at(-RECENT_COMMITS - 1);
  const { tries, reverted } = withoutReverts(
    glob === undefined ? commitsIn(repository, older ? [base.head, `^${older}`] : [base.head]) : [],
  );
  const merged = tries.map((commit): Experiment => ({
    ...toldBy([commit]),
    id: commit.shortId,
    origin: { kind: 'commit', name: base.name },
    agent: commit.author,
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
          asked.flatMap((one) => listedAs.get(one) ?? []),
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

/** Every subject counts, since any one may be the plan's own text. */
function toldBy(
  commits: readonly Commit[],
): Pick<Experiment, 'text' | 'subjects' | 'date' | 'paths' | 'round' | 'lesson'> {
  const latest = commits.slice(-SEARCHED_COMMITS);
  const changed = unique(latest.flatMap(({ change }) => [...deltaIn(change).keys()])).slice(0, RANKED_PATHS);
  const ranks = groupBy(
    changed.filter((path) => !isLockFile(path)),
    asideRank,
  );
  return {
    text: latest.map(({ message }) => message).join('\n'),
    subjects: commits.map(subjectOf),
    date: commits.at(-1)?.date,
    paths: [...ranks].sort(([a], [b]) => a - b).flatMap(([, paths]) => paths),
    round: null,
    lesson: null,
  };
}
