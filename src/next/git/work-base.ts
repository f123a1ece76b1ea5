// Finds what an agent's own commits stand on. If it rebased on a newer main, or merged one, that is not the round's start.
import type { Repository } from '../../changes/git/git.js';
import type { SaveRequest } from './save.js';
import { commitTree, mergeCommits, treeOf } from './trees.js';

/** The reflog has such an entry where the head only moved to a commit that was already there. */
const MOVED = /^(checkout|reset|Branch)|^[^:]*\((start|finish|abort)\):|: [Ff]ast-forward$|^$/;

function commitsMadeIn(worktree: Repository): string[] {
  return worktree
    .lines('log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', 'HEAD', '--')
    .map((line) => /^(\w+) ?(.*)/.exec(line)!)
    .flatMap(([, commit = '', what = '']) => (MOVED.test(what) ? [] : commit));
}

/**
 * Returns the tree from which the agent's own change is counted. A commit is its own if it was made in its worktree,
 * or if no other branch holds it.
 */
export function workBaseTreeOf(
  repository: Repository,
  worktree: Repository | null,
  { branch, start, mayMerge }: Pick<SaveRequest, 'branch' | 'start' | 'mayMerge'>,
  head: string,
): string {
  if (head === start) return treeOf(repository, start);
  const commits = repository.lines('rev-list', '--parents', head, `^${start}`).map((line) => line.split(' '));
  const ours = [branch, mayMerge ?? []].flat();
  const elsewhere = [
    'HEAD',
    ...ours.map((name) => `--exclude=${name}`),
    '--branches',
    ...ours.map((name) => `--exclude=*/${name}`),
    '--remotes',
  ];
  const unshared = repository.lines('rev-list', '--ignore-missing', head, '--not', start, ...elsewhere);
  const ownCommits = new Set([...unshared, ...(worktree ? commitsMadeIn(worktree) : [])]);
  const others = commits.flatMap(([commit = '']) => (ownCommits.has(commit) ? [] : commit));

  const shared = repository.with({ mayExitOne: true }).lines('merge-base', '--all', head, start);
  const [first = start, ...rest] = newestOf([...others, ...shared], commits);
  const joined = rest.reduce(
    (commit, other) =>
      commitTree(repository, mergeCommits(repository, commit, other).tree, [commit, other], 'Base'),
    first,
  );
  return treeOf(repository, joined);
}

/** Keeps the commits that none of the others has as a parent. Each row is a commit, and then its parents. */
function newestOf(candidates: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const isCandidate = new Set(candidates);
  const parents = new Set(rows.flatMap(([commit = '', ...its]) => (isCandidate.has(commit) ? its : [])));
  return candidates.filter((commit) => !parents.has(commit));
}
