// Makes, finds and removes a round's worktrees. They lie outside the checkout, where the project's tools cannot take
// them for its own files. They are found through git, so that no stored file holds a path of this machine.
import { mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { refuse } from '../../base/diagnostics.js';
import { isInside, isPresent, realPaths, startOfFile } from '../../base/system/files.js';
import { errorCodeOf, refuseIfUnwritten } from '../../base/system/write.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import type { GitRound } from '../context.js';
import { aboutRounds } from '../messages.js';
import { digestOf } from '../state/files.js';

export interface ListedWorktree {
  readonly path: string;
  /** The branch is null where the head is detached. */
  readonly branch: string | null;
  readonly isLocked: boolean;
}

export interface Worktree extends Repository {
  /** Git keeps the worktree's own state in this folder. */
  readonly gitDir: string;
}

function listWorktrees(repository: Repository): ListedWorktree[] {
  const records = repository
    .bytes('worktree', 'list', '--porcelain', '-z')
    .toString()
    .split('\0\0')
    .filter(Boolean);
  return records.map((record) => {
    const lines = record.split('\0');
    const after = (key: string): string | undefined =>
      lines.find((line) => line.startsWith(key))?.slice(key.length);
    return {
      path: after('worktree ')!,
      branch: after('branch refs/heads/') ?? null,
      isLocked: after('locked') !== undefined,
    };
  });
}

/** A worktree of ours is ROOT/PROJECT-HASH/NAME, and its name is that of the branch that it was made for. */
export const nameOfWorktree = (path: string): string | null =>
  /-[\da-f]{8}\/(round-[^/]+(?:\/[^/]+)?)$/.exec(path)?.[1] ?? null;

/** The worktrees as they were when they were listed. */
export interface Worktrees {
  readonly all: readonly ListedWorktree[];
  readonly pathOf: (name: string) => string | null;
}

export function worktreesOf(repository: Repository): Worktrees {
  const all = listWorktrees(repository);
  const paths = new Map(all.map(({ path }) => [nameOfWorktree(path), path]));
  return { all, pathOf: (name) => paths.get(name) ?? null };
}

function gitDirOf(path: string): string | undefined {
  const [, named] = /^gitdir: (.*)/.exec(startOfFile(join(path, '.git'))) ?? [];
  return [...realPaths(named === undefined ? [] : [resolve(path, named)])][0];
}

/** Returns null where git cannot read the folder as a worktree of this repository, even after a repair. */
export function tryOpenWorktree(round: GitRound, path: string): Worktree | null {
  const { repository } = round.git;
  if (isPresent(path) && gitDirOf(path) === undefined)
    tryGit(() => repository.bytes('worktree', 'repair', path));
  const gitDir = gitDirOf(path);
  return gitDir !== undefined && isInside(gitDir, round.git.commonDir)
    ? { ...repository.at(path), gitDir }
    : null;
}

export const openWorktree = (round: GitRound, path: string): Worktree =>
  tryOpenWorktree(round, path) ??
  refuse(aboutRounds.unreadable_worktree(isPresent(path) ? path : null), path);

/** A folder that git does not know of may hold somebody's work, so it is passed over and never replaced. */
function freePathFor(round: GitRound, name: string): string {
  const root = resolve(process.env.COHORT_WORKTREES || join(homedir(), '.cohort', 'worktrees'));
  if (/\p{Cc}/u.test(root)) refuse(aboutRounds.unfit_folder(), root);
  const project = basename(round.git.repository.top).replace(/[^\p{L}\p{N}_-]+/gu, '_');
  for (let attempt = 0; ; attempt++) {
    const home = join(root, `${project}-${digestOf(`${round.git.commonDir} ${attempt}`).slice(0, 8)}`);
    if (isPresent(join(home, name))) continue;
    const failure = errorCodeOf(() => mkdirSync(home, { recursive: true }));
    if (failure) refuse(aboutRounds.no_worktree_folder(failure), root);
    // COHORT_WORKTREES may lie in a checkout, which must not take these for its own files.
    errorCodeOf(() => writeFileSync(join(home, '.gitignore'), '*\n'));
    return join(realpathSync(home), name);
  }
}

/** `what` says what to check out, in the words of git worktree add. */
export function addWorktree(round: GitRound, name: string, what: (path: string) => string[]): Worktree {
  const path = freePathFor(round, name);
  // The reflog later tells which commits were made in this worktree.
  round.git.repository.bytes(
    '-c',
    'core.logAllRefUpdates=true',
    'worktree',
    'add',
    '--quiet',
    '--force',
    '--no-checkout',
    ...what(path),
  );
  const worktree = openWorktree(round, path);
  // git-crypt looks for its key in the worktree's own folder of git, and cannot check files out without it.
  const keys = join(round.git.commonDir, 'git-crypt');
  if (isPresent(keys)) symlinkSync(keys, join(worktree.gitDir, 'git-crypt'), 'junction');
  worktree.bytes('reset', '--hard', '--quiet', '--no-recurse-submodules');
  return worktree;
}

/** This loses whatever is in the worktree, so it is only for one that no agent has had. */
export function discardWorktree(round: GitRound, path: string): void {
  refuseIfUnwritten(
    errorCodeOf(() => rmSync(path, { recursive: true, force: true })),
    path,
  );
  // Git keeps a worktree locked while it makes it, and takes a second --force for that.
  round.git.repository.bytes('worktree', 'remove', '--force', '--force', path);
}
