// Puts a tree into a new checkout for as long as its commands run, so that nothing in an agent's worktree can affect them.
import { ownBranchOf } from '../../round/files.js';
import type { GitRound, RoundGit } from '../context.js';
import { runSetup, type SetUp } from '../git/ready.js';
import { commitTree, treeOf } from '../git/trees.js';
import { addWorktree, discardWorktree, worktreesOf } from '../git/worktrees.js';
import type { Subject } from './commands.js';

export const startTreeOf = ({ repository, base }: RoundGit): string => treeOf(repository, base);

/** A tree and its rival are checked out side by side. The two names are of one length, since that can change a timing. */
export type Side = 'check' | 'rival';

export async function withCheckout<Value>(
  round: GitRound,
  side: Side,
  { tree, subject }: { readonly tree: string; readonly subject: Subject },
  use: (setUp: SetUp) => Promise<Value>,
): Promise<Value> {
  const { git } = round;
  const name = ownBranchOf(git.prefix, side);
  const leftOver = worktreesOf(git.repository).pathOf(name);
  if (leftOver !== null) discardWorktree(round, leftOver);
  const commit =
    tree === startTreeOf(git)
      ? git.base
      : commitTree(git.repository, tree, [git.base], `Check ${subject.title}`);
  const worktree = addWorktree(round, name, (path) => ['--detach', path, commit]);
  try {
    return await use(await runSetup(round, worktree, subject));
  } finally {
    discardWorktree(round, worktree.top);
  }
}
