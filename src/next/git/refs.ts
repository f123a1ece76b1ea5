// The refs under refs/cohort/ by which a round owns its prefix, and keeps what it needs from git's garbage collection.
import { randomUUID } from 'node:crypto';
import { unique } from '../../base/collections.js';
import { GitFailure, tryGit, type Repository } from '../../changes/git/git.js';
import { blobsIn } from '../../changes/git/objects.js';
import type { Start } from '../../formats.js';
import { ownBranchOf, ownRefOf, prefixOfBranch } from '../../round/files.js';
import type { RoundGit } from '../context.js';
import { hasBegun } from '../state/files.js';
import type { RoundFolder } from '../state/folder.js';
import { storeBlob } from './trees.js';
import { nameOfWorktree, worktreesOf } from './worktrees.js';

const claimRefOf = (prefix: string): string => ownRefOf(ownBranchOf(prefix, 'claim'));

/** Returns the text with which a round has claimed a prefix, or null where none has. */
export function claimOn(repository: Repository, prefix: string): string | null {
  return (
    blobsIn(repository, [claimRefOf(prefix)])
      .get(claimRefOf(prefix))
      ?.bytes.toString() ?? null
  );
}

/** Git creates a ref only where there is none, so of two runs at once, only one succeeds. */
function tryToClaim(repository: Repository, prefix: string, claim: string): boolean {
  const created = tryGit(() =>
    repository.bytes('update-ref', claimRefOf(prefix), storeBlob(repository, claim), ''),
  );
  if (!created.ok && claimOn(repository, prefix) === null) throw new GitFailure(created.failure);
  return created.ok;
}

/** Returns the round's prefix: the one that it has, unless that is another round's, or else a free one. */
export function claimPrefix(
  repository: Repository,
  folder: RoundFolder,
  stored: Start | null,
): { prefix: string; claim: string } {
  const claim = stored?.claim ?? randomUUID();
  const own = stored?.git?.branches;
  if (own !== undefined && claimOn(repository, own) === claim) return { prefix: own, claim };
  // A round that was begun in another clone has no claim in this one.
  if (own !== undefined && hasBegun(folder) && tryToClaim(repository, own, claim))
    return { prefix: own, claim };

  const names = [
    ...repository.lines('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads', ownRefOf('')),
    ...worktreesOf(repository).all.flatMap(({ path }) => nameOfWorktree(path) ?? []),
  ];
  const taken = new Set(names.map(prefixOfBranch));
  for (let attempt = 1; ; attempt++) {
    const prefix = `round-${folder.round}${attempt > 1 ? `-${attempt}` : ''}`;
    if (!taken.has(prefix) && tryToClaim(repository, prefix, claim)) return { prefix, claim };
  }
}

/** What is `held` is needed while the round is open. A tree that was `checked` may still be chosen after that. */
type Purpose = 'held' | 'checked';

const folderOf = (prefix: string, purpose: Purpose): string => ownRefOf(ownBranchOf(prefix, purpose));

export function keepObjects(
  { repository, prefix }: RoundGit,
  purpose: Purpose,
  ids: readonly string[],
): void {
  updateRefs(
    repository,
    unique(ids).map((id) => `update ${folderOf(prefix, purpose)}/${id} ${id}`),
  );
}

export function releaseHeldObjects({ repository, prefix }: RoundGit): void {
  updateRefs(
    repository,
    repository.lines('for-each-ref', '--format=delete %(refname)', folderOf(prefix, 'held')),
  );
}

export function updateRefs(repository: Repository, commands: readonly string[]): void {
  if (commands.length > 0)
    repository.with({ input: `${commands.join('\n')}\n` }).bytes('update-ref', '--stdin');
}
