// Finds what an agent's own commits stand on. If it rebased on a newer main, or merged one, that is not the round's start.
import type { Repository } from '../../changes/git/git.js';
import type { SaveRequest } from './save.js';
import { commitTree, mergeCommits, treeOf } from './trees.js';

/** The reflog has such an entry where the head only moved to a commit that was already there. */
const MOVED = /^(checkout|reset|Branch)|^[^:]*\((start|finish|abort)\):|: [Ff]ast-forward$|^$/;

export function commitsMadeIn(worktree: Repository): string[] {
  return worktree
    .lines('log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', 'HEAD', '--')
    .map((line) => /^(\w+) ?(.*)/.exec(line)!)
    .flatMap(([, commit = '', what = '']) => (MOVED.test(what) ? [] : commit));
}

export interface Commit {
  readonly id: string;
  readonly parents: readonly string[];
  /** It was made in the agent's worktree, or no other branch holds it. */
  readonly isOwn: boolean;
}

/** Returns the commits that some tips have beyond the agent's start, parents first. */
export function commitsSinceStart(
  repository: Repository,
  worktree: Repository | null,
  { branch, start, mayMerge }: Pick<SaveRequest, 'branch' | 'start' | 'mayMerge'>,
  tips: readonly string[],
): Commit[] {
  if (tips.every((tip) => tip === start)) return [];
  const ours = [branch, mayMerge ?? []].flat();
  const elsewhere = [
    'HEAD',
    ...ours.map((name) => `--exclude=${name}`),
    '--branches',
    ...ours.map((name) => `--exclude=*/${name}`),
    '--remotes',
  ];
  const unshared = repository.lines('rev-list', '--ignore-missing', ...tips, '--not', start, ...elsewhere);
  const own = new Set([...unshared, ...(worktree ? commitsMadeIn(worktree) : [])]);
  return repository
    .lines('rev-list', '--reverse', '--topo-order', '--parents', ...tips, `^${start}`)
    .map((line) => {
      const [id = '', ...parents] = line.split(' ');
      return { id, parents, isOwn: own.has(id) };
    });
}

/** Returns the tree from which the agent's own change is counted. */
export function workBaseTreeOf(
  repository: Repository,
  worktree: Repository | null,
  request: SaveRequest,
  head: string,
): string {
  const { start } = request;
  if (head === start) return treeOf(repository, start);
  const commits = commitsSinceStart(repository, worktree, request, [head]).reverse();
  const others = commits.flatMap(({ id, isOwn }) => (isOwn ? [] : id));
  const shared = repository.with({ mayExitOne: true }).lines('merge-base', '--all', head, start);
  const [first = start, ...rest] = newestOf([...others, ...shared], commits);
  const joined = rest.reduce(
    (commit, other) =>
      commitTree(repository, mergeCommits(repository, commit, other).tree, [commit, other], 'Base'),
    first,
  );
  return treeOf(repository, joined);
}

/** Keeps the commits that none of the others has as a parent. */
function newestOf(candidates: readonly string[], commits: readonly Commit[]): string[] {
  const isCandidate = new Set(candidates);
  const parents = new Set(commits.flatMap((commit) => (isCandidate.has(commit.id) ? commit.parents : [])));
  return candidates.filter((commit) => !parents.has(commit));
}
