// Finds each agent's worktree, and the commit that its changes are counted from.
import { realpathSync } from 'node:fs';
import type { Finding } from '../../base/diagnostics.js';
import { isInside } from '../../base/system/files.js';
import { aboutChanges } from '../messages.js';
import type { Checkout } from './commits.js';
import { tryGit, GitFailure, repositoryAt, type Repository } from './git.js';

/** HEAD means another commit in each worktree. */
const RELATIVE_TO_HEAD = /^(HEAD|@)($|[~^@{])/;

/** `home` is the agent's own folder: a repository whose top lies above it is somebody else's. */
export function worktreeAt(agent: string, folder: string, home: string, base: string): Checkout | Finding {
  const opened = tryGit(() => {
    const repository = repositoryAt(folder);
    if (!repository || !isInside(repository.top, realpathSync(home)))
      return aboutChanges.no_changes(agent, 'no_repository');
    const commit = RELATIVE_TO_HEAD.test(base) ? commonHead(repository, base) : baseIn(repository, base);
    if (commit === null) return aboutChanges.no_such_base(base);
    const head = repository.commit('HEAD');
    return head === null
      ? aboutChanges.no_merge_base(base)
      : { agent, repository, head, base: commit, baseName: base, isWorktree: true };
  });
  return opened.ok ? opened.value : opened.failure;
}

/** HEAD as it is where the command runs, or else in the main worktree that this one is linked to. */
function commonHead(repository: Repository, base: string): string | null {
  const here = repositoryAt('.')?.commit(base);
  if (here && repository.commit(here)) return here;
  const [own, common] = repository.lines('rev-parse', '--git-dir', '--git-common-dir');
  if (own === common) throw new GitFailure(aboutChanges.no_common_head(base));
  return repository.commit(`main-worktree/${base.replace(/^@(?!\{)|^(?=@)/, 'HEAD')}`);
}

/** A CI job's clone often has the base only as a remote-tracking branch. */
export function baseIn(repository: Repository, base: string): string | null {
  return repository.commit(base) ?? repository.commit(`refs/remotes/origin/${base}`);
}
