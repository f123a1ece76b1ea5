// The agents' worktrees: how they are made, and what is in them.
import { copyFileSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { refuse } from '../../base/diagnostics.js';
import { isPresent } from '../../base/system/files.js';
import { errorCodeOf } from '../../base/system/write.js';
import { filteredAmong } from '../../changes/git/attributes.js';
import { gitOrRefuse } from '../../changes/git/branches.js';
import { tryGit, repositoryAt, type Repository } from '../../changes/git/git.js';
import { DIFF } from '../../changes/git/objects.js';
import { exclusionsFor } from '../../changes/git/worktree.js';
import type { Left } from '../ending.js';
import { branchOf, type RoundFolder, type Start } from '../folder.js';
import { aboutRounds } from '../messages.js';
import { writeIfChanged } from './files.js';

type Origin = NonNullable<Start['git']>;

/** The current commit, and a name under which no branch lies yet. */
export function originOf(repository: Repository, round: string): Origin {
  const base = repository.commit('HEAD') ?? refuse(aboutRounds.no_commit());
  const refs = repository.lines('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads');
  const taken = new Set(refs.map((name) => name.split('/')[0]));
  let branches = `round-${round}`;
  for (let take = 2; taken.has(branches); take++) branches = `round-${round}-${take}`;
  return { base, branches };
}

/** From the top of the repository. */
export function uncommittedIn(repository: Repository): string[] {
  return repository
    .names(
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '--untracked-files=all',
      '--ignore-submodules=dirty',
    )
    .map((entry) => entry.slice('XY '.length));
}

/**
 * A mark stands beside a worktree until it is whole. One that a killed run left half made was never handed
 * out, and is made anew.
 */
export async function makeWorktree(
  repository: Repository,
  folder: RoundFolder,
  { base, branches }: Origin,
  agent: string,
): Promise<void> {
  const path = resolve(folder.worktree(agent));
  const mark = join(folder.worktrees, `.${agent}.unfinished`);
  if (isPresent(path) && !isPresent(mark)) return;
  if (!repository.commit(base)) refuse(aboutRounds.base_not_here(base), folder.start);
  await writeIfChanged(join(folder.worktrees, '.gitignore'), '*\n');
  await writeIfChanged(mark, '');
  rmSync(path, { recursive: true, force: true });
  const branch = branchOf(branches, agent);
  const where = repository.commit(`refs/heads/${branch}`) ? [path, branch] : ['-b', branch, path, base];
  // Twice, since git keeps a worktree locked while it makes it.
  gitOrRefuse(() => repository.bytes('worktree', 'add', '--quiet', '--force', '--force', ...where));
  rmSync(mark);
}

/** null where the folder is gone, or is no worktree any more. */
function worktreeIn(path: string): Repository | null {
  const found = isPresent(join(path, '.git')) ? tryGit(() => repositoryAt(path)) : null;
  return found && 'top' in found && realpathSync(found.top) === realpathSync(path) ? found : null;
}

const PATCH = [...DIFF, '-U3', '--binary'];

/** All that a worktree holds beyond the base, committed or not. Its own index stays as it is. */
export function patchOfWorktree(path: string, base: string): Buffer | null {
  const worktree = worktreeIn(path);
  if (!worktree) return null;
  const index = join(mkdtempSync(join(tmpdir(), 'cohort-')), 'index');
  try {
    errorCodeOf(() =>
      copyFileSync(resolve(path, worktree.lines('rev-parse', '--git-path', 'index')[0]!), index),
    );
    const added = worktree
      .names('ls-files', '--others', '--exclude-standard', '-z')
      .filter((name) => !name.endsWith('/'));
    const copy = worktree.with({ index });
    if (added.length > 0)
      copy
        .with({ input: added.join('\0') })
        .bytes(
          '--literal-pathspecs',
          'add',
          '--intent-to-add',
          '--pathspec-from-file=-',
          '--pathspec-file-nul',
        );
    const filtered = filteredAmong(worktree, copy.names('diff-index', '--name-only', '-z', base, '--'));
    return copy.bytes('diff-index', ...PATCH, base, '--', ...exclusionsFor(filtered));
  } finally {
    rmSync(dirname(index), { recursive: true });
  }
}

export function patchOfBranch(
  repository: Repository,
  { base, branches }: Origin,
  agent: string,
): Buffer | null {
  const tip = repository.commit(`refs/heads/${branchOf(branches, agent)}`);
  return tip === null ? null : repository.bytes('diff-tree', '-r', ...PATCH, base, tip);
}

/** null where neither the worktree nor its branch is left. */
export function leftBy(
  repository: Repository,
  folder: RoundFolder,
  { branches }: Origin,
  agent: string,
): Left | null {
  const path = folder.worktree(agent);
  const worktree = worktreeIn(path);
  const own = branchOf(branches, agent);
  if (!worktree)
    return repository.commit(`refs/heads/${own}`) ? { agent, branch: own, worktree: null } : null;
  const [current] = worktree.lines('branch', '--show-current');
  return {
    agent,
    branch: current ?? `${own}-detached`,
    worktree: { path, isDetached: current === undefined, isDirty: uncommittedIn(worktree).length > 0 },
  };
}
