// Compares, edits, merges and commits git's trees, and touches no checkout in doing so.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chunksOf } from '../../base/collections.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import { DIFF, patchesIn } from '../../changes/git/objects.js';

/** `git merge-tree --write-tree` came with this version. */
export const OLDEST_GIT = '2.38';

export const MODES = { absent: '000000', link: '120000', repository: '160000' } as const;

export interface TreeChange {
  readonly path: string;
  readonly before: { readonly mode: string; readonly id: string };
  readonly after: { readonly mode: string; readonly id: string };
}

export const treeOf = (repository: Repository, commit: string): string =>
  repository.lines('rev-parse', `${commit}^{tree}`)[0]!;

export const filesOf = (repository: Repository, tree: string): string[] =>
  repository.names('ls-tree', '-r', '-z', '--name-only', tree);

/** Returns the hash of each line that `to` adds, in all files or at one path. */
export function addedLinesBetween(repository: Repository, from: string, to: string, path?: string): number[] {
  const only = path === undefined ? [] : ['--', `:(literal)${path}`];
  const patches = patchesIn(repository.bytes('diff-tree', '-r', ...DIFF, from, to, ...only));
  return patches.flatMap(({ added }) => [...added]);
}

export const storeBlob = (repository: Repository, text: string): string =>
  repository.with({ input: text }).lines('hash-object', '-w', '--stdin')[0]!;

export const isAncestor = (repository: Repository, commit: string, of: string): boolean =>
  repository.lines('rev-list', '-1', commit, `^${of}`).length === 0;

export const isAtOrUnder = (path: string, other: string): boolean =>
  path === other || path.startsWith(`${other}/`);

export function changesBetween(repository: Repository, from: string, to: string): TreeChange[] {
  const fields = repository.names(
    'diff-tree',
    '-r',
    '-z',
    '--raw',
    '--no-abbrev',
    '--no-renames',
    '--ignore-submodules=none',
    from,
    to,
  );
  return chunksOf(fields, 2).map(([facts = '', path = '']) => {
    const [oldMode = '', mode = '', oldId = '', id = ''] = facts.slice(':'.length).split(' ');
    return { path, before: { mode: oldMode, id: oldId }, after: { mode, id } };
  });
}

/** Lets `fill` work on an index of our own, and returns the tree that it then holds. */
export function buildTree(repository: Repository, fill: (git: Repository, index: string) => void): string {
  const scratch = mkdtempSync(join(tmpdir(), 'cohort-'));
  try {
    const index = join(scratch, 'index');
    fill(repository.with({ index }), index);
    return repository.with({ index }).lines('write-tree')[0]!;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Returns the tree with these paths, and all that lies under them, as they are in `source`. */
export function restorePaths(
  repository: Repository,
  tree: string,
  source: string,
  paths: readonly string[],
): string {
  if (paths.length === 0) return tree;
  const isRestored = createPathTest(paths);
  const changes = changesBetween(repository, source, tree).filter(({ path }) => isRestored(path));
  return withEntriesSet(
    repository,
    tree,
    changes.map(({ path, before }) => ({ path, ...before })),
  );
}

/** An entry with the mode of an absent file removes its path. */
export type TreeEntry = Pick<TreeChange, 'path'> & TreeChange['before'];

export function withEntriesSet(repository: Repository, tree: string, set: readonly TreeEntry[]): string {
  if (set.length === 0) return tree;
  const entries = set.map(({ path, mode, id }) => `${mode} ${id}\t${path}\0`);
  return buildTree(repository, (git) => {
    git.bytes('read-tree', tree);
    // Removals sort first, so that a file and a folder of one name never meet.
    git.with({ input: entries.sort().join('') }).bytes('update-index', '-z', '--index-info');
  });
}

/** Returns a path with each folder above it, as a/b gives a and a/b. */
export const lineageOf = (path: string): string[] =>
  path.split('/').map((_, at, names) => names.slice(0, at + 1).join('/'));

/** Returns a test of whether a path is one of these, or lies under one. */
export function createPathTest(paths: readonly string[]): (path: string) => boolean {
  const known = new Set(paths);
  return (path) => lineageOf(path).some((one) => known.has(one));
}

const OWN_IDENTITY = {
  GIT_AUTHOR_NAME: 'cohort',
  GIT_AUTHOR_EMAIL: 'cohort@example.invalid',
  GIT_COMMITTER_NAME: 'cohort',
  GIT_COMMITTER_EMAIL: 'cohort@example.invalid',
};

/** Commits with no hook and no signature. The commit is the user's where git knows who that is, and else cohort's. */
export function commitTree(
  repository: Repository,
  tree: string,
  parents: readonly string[],
  message: string,
): string {
  const args = ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree];
  const git = repository.with({ input: `${message}\n` });
  const asUser = tryGit(() => git.lines(...args));
  return (asUser.ok ? asUser.value : git.with({ env: OWN_IDENTITY }).lines(...args))[0]!;
}

export interface MergedTree {
  /** Where there are conflicts, the tree has git's markers in those files. */
  readonly tree: string;
  readonly conflicts: readonly string[];
}

export function mergeCommits(repository: Repository, ours: string, theirs: string): MergedTree {
  const [tree = '', ...conflicts] = repository
    .with({ mayExitOne: true })
    .names(
      'merge-tree',
      '--write-tree',
      '--allow-unrelated-histories',
      '-z',
      '--name-only',
      '--no-messages',
      ours,
      theirs,
    );
  return { tree, conflicts };
}

/** Applies to `ours` the change from `base` to `theirs`. Git before 2.40 merges only commits, so three are made up. */
export function mergeTrees(repository: Repository, base: string, ours: string, theirs: string): MergedTree {
  if (base === ours) return { tree: theirs, conflicts: [] };
  const root = commitTree(repository, base, [], 'Base');
  return mergeCommits(
    repository,
    commitTree(repository, ours, [root], 'Ours'),
    commitTree(repository, theirs, [root], 'Theirs'),
  );
}

/** Whether a commit has the change from `start` to `result`, by a merge or a squash, and has not reverted it. */
export function holdsResult(repository: Repository, commit: string, start: string, result: string): boolean {
  const own = treeOf(repository, commit);
  const { tree, conflicts } = mergeTrees(
    repository,
    treeOf(repository, start),
    own,
    treeOf(repository, result),
  );
  return conflicts.length > 0 ? isAncestor(repository, result, commit) : tree === own;
}

/** Whether a commit holds the result, or has merged it. A merge counts even where it was reverted later. */
export const hasTakenResult = (
  repository: Repository,
  commit: string,
  start: string,
  result: string,
): boolean => isAncestor(repository, result, commit) || holdsResult(repository, commit, start, result);
