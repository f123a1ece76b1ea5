// Puts all that an agent left on its branch, but for secrets, which are taken out of that branch's history too.
import { refuse } from '../../base/diagnostics.js';
import { isPresent } from '../../base/system/files.js';
import { tryGit } from '../../changes/git/git.js';
import type { GitRound } from '../context.js';
import { aboutRounds } from '../messages.js';
import type { SaveRequest } from './save.js';
import { changesBetween, commitTree, isAncestor, restorePaths, treeOf } from './trees.js';
import { isSecret, pathsOf, withheldInTree } from './withheld.js';
import { commitsSinceStart, type Commit } from './work-base.js';
import { nameOfWorktree, type Worktree } from './worktrees.js';

/** No other branch moves. The worktree is then put on this one, so that git finds it clean. */
export function commitToBranch(
  round: GitRound,
  worktree: Worktree | null,
  request: SaveRequest,
  { head, tree, baseTree }: Left,
): void {
  const { branch, worktrees, message } = request;
  const { repository } = round.git;
  const ref = `refs/heads/${branch}`;
  const user = worktrees.all.find((other) => other.branch === branch && nameOfWorktree(other.path) === null);
  if (worktree && user && isPresent(user.path)) refuse(aboutRounds.branch_in_use(branch), user.path);

  // Commits that the agent left behind on this branch stay in its history.
  const tip = repository.commit(ref);
  const tips = tip === null || tip === head || isAncestor(repository, tip, head) ? [head] : [head, tip];
  const cleaned = historyWithoutSecrets(
    round,
    commitsSinceStart(repository, worktree, request, tips),
    baseTree,
  );
  const parents = tips.map((one) => cleaned.get(one) ?? one);
  const cleanTree = withoutSecrets(round, tree, baseTree);
  const commit =
    parents.length === 1 && cleanTree === treeOf(repository, parents[0]!)
      ? parents[0]!
      : commitTree(repository, cleanTree, parents, message);
  (worktree ?? repository).bytes('update-ref', '-m', 'cohort: save the work', ref, commit);
  if (!worktree) return;
  worktree.bytes('symbolic-ref', 'HEAD', ref);
  // An agent that was killed may have left the index locked. Its work is saved all the same.
  tryGit(() => worktree.bytes('reset', '--quiet'));
}

/** What an agent left: its last commit, all of its files, and the tree from which its own change is counted. */
export interface Left {
  readonly head: string;
  readonly tree: string;
  readonly baseTree: string;
}

function withoutSecrets(round: GitRound, tree: string, baseTree: string): string {
  const { repository } = round.git;
  const secrets = withheldInTree(round, repository, changesBetween(repository, baseTree, tree)).filter(
    isSecret,
  );
  return restorePaths(repository, tree, baseTree, pathsOf(secrets));
}

/** Maps each of the agent's commits that had to be written again to its replacement. Author and message stay. */
function historyWithoutSecrets(
  round: GitRound,
  commits: readonly Commit[],
  baseTree: string,
): Map<string, string> {
  const { repository } = round.git;
  const replacements = new Map<string, string>();
  for (const { id, parents } of commits.filter(({ isOwn }) => isOwn)) {
    const [tree = '', name = '', email = '', date = '', message = ''] = String(
      repository.bytes(
        'show',
        '--no-patch',
        '--no-show-signature',
        '--format=%T%x00%an%x00%ae%x00%aI%x00%B',
        id,
      ),
    ).split('\0');
    const cleanTree = withoutSecrets(round, tree, baseTree);
    if (
      cleanTree === tree &&
      !round.keys.areIn(message) &&
      !parents.some((parent) => replacements.has(parent))
    )
      continue;
    const asAuthor = repository.with({
      env: { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date },
    });
    const newParents = parents.map((parent) => replacements.get(parent) ?? parent);
    replacements.set(
      id,
      commitTree(asAuthor, cleanTree, newParents, String(round.keys.masked(message.trim()))),
    );
  }
  return replacements;
}
