// Makes an experiment of a commit, or of a branch's commits. audit and tried both describe git's work this way.
import { unique } from '../../base/collections.js';
import { asideRank } from '../../changes/excerpt.js';
import type { Commit } from '../../changes/git/commits.js';
import { subjectOf } from '../../changes/git/reverts.js';
import { isLockFile } from '../../changes/own-work.js';
import type { GitWork } from '../../history/experiment.js';
import { SEARCHED_COMMITS } from '../tried/search.js';
import { deltaIn } from './deltas.js';

/** At most this many of a work's changed paths are ranked. */
const RANKED_PATHS = 60;

export const messagesOf = (commits: readonly Commit[]): string =>
  commits.map(({ message }) => message).join('\n');

/** `name` is the branch's name, which may hold more than its `id`. `commits` are oldest first. */
export function experimentOfBranch(id: string, name: string, commits: readonly Commit[]): GitWork {
  // A merge or an empty commit is no work, and its message tells of none.
  const changing = commits.filter(({ change }) => change !== '');
  return {
    source: 'branch',
    sourceName: name,
    id,
    agent: id,
    round: null,
    outcome: null,
    lesson: null,
    text: messagesOf(changing),
    subjects: changing.map(subjectOf),
    date: commits.at(-1)?.date ?? null,
    paths: mainPathsOf(changing.slice(-SEARCHED_COMMITS)),
    lines: null,
    isOwn: false,
  };
}

export function experimentOfCommit(commit: Commit, range: string): GitWork {
  const { shortId, author, message } = commit;
  return { ...experimentOfBranch(shortId, range, [commit]), source: 'commit', agent: author, text: message };
}

/** Code comes before tests and prose, and lock files are left out. */
function mainPathsOf(commits: readonly Commit[]): string[] {
  return unique(commits.flatMap(({ change }) => [...deltaIn(change).keys()]))
    .slice(0, RANKED_PATHS)
    .filter((path) => !isLockFile(path))
    .sort((a, b) => asideRank(a) - asideRank(b));
}
