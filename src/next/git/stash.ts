// All worktrees share one stash, so an agent's `git stash; git stash pop` on a clean tree takes the user's entry.
import { unique } from '../../base/collections.js';
import type { Repository } from '../../changes/git/git.js';
import {
  addedLinesBetween,
  changesBetween,
  createPathTest,
  filesOf,
  mergeTrees,
  restorePaths,
  treeOf,
  type MergedTree,
} from './trees.js';
import { pathsOf } from './withheld.js';

export interface StashEntry {
  readonly commit: string;
  readonly message: string;
}

export const isAmong = ({ commit }: StashEntry, entries: readonly StashEntry[]): boolean =>
  entries.some((entry) => entry.commit === commit);

/** Returns the entries, newest first. */
export function stashOf(repository: Repository): StashEntry[] {
  return repository.lines('stash', 'list', '--no-show-signature', '--format=%H %gs').map((line) => {
    const [commit = '', ...words] = line.split(' ');
    return { commit, message: words.join(' ') };
  });
}

/** Puts back the noted entries that are gone, each in its old place among the others. Returns those. */
export function restoreStash(repository: Repository, noted: readonly StashEntry[]): StashEntry[] {
  const current = stashOf(repository);
  const gone = noted.filter((entry) => !isAmong(entry, current));
  if (gone.length === 0) return [];

  // Git adds only at the top. So all that belongs above the oldest lost entry is stored again, and then loses its old place.
  const wanted = [...current.filter((entry) => !isAmong(entry, noted)), ...noted];
  const stored = wanted.slice(0, wanted.indexOf(gone.at(-1)!) + 1);
  for (const { commit, message } of stored.toReversed())
    repository.bytes('stash', 'store', '--quiet', '--message', message, commit);
  for (const [at, entry] of [...current.entries()].reverse())
    if (isAmong(entry, stored)) repository.bytes('stash', 'drop', '--quiet', `stash@{${stored.length + at}}`);
  return gone;
}

/** Takes out of a tree the changes that an entry has too. A change that is mixed with them takes its file along. */
export function withoutEntry(
  repository: Repository,
  { commit }: StashEntry,
  baseTree: string,
  tree: string,
): string {
  const isChanged = createPathTest(pathsOf(changesBetween(repository, baseTree, tree)));
  if (
    !repository
      .names('stash', 'show', '--include-untracked', '--no-renames', '--name-only', '-z', commit)
      .some(isChanged)
  )
    return tree;
  const applied = baseWithEntry(repository, commit, baseTree);
  const undone = mergeTrees(repository, applied.tree, tree, baseTree);
  const unsure = unique([...applied.conflicts, ...undone.conflicts]);
  function holdsMostOfEntry(path: string): boolean {
    const own = new Set(addedLinesBetween(repository, baseTree, tree, path));
    const stashed = unique(addedLinesBetween(repository, `${commit}^`, applied.entryTree, path));
    return 2 * stashed.filter((line) => own.has(line)).length > stashed.length;
  }
  return restorePaths(
    repository,
    restorePaths(repository, undone.tree, tree, unsure),
    baseTree,
    unsure.filter(holdsMostOfEntry),
  );
}

/** An entry's third parent has the files that were untracked. Paths at which the entry does not apply stay as they are. */
function baseWithEntry(
  repository: Repository,
  commit: string,
  baseTree: string,
): MergedTree & { entryTree: string } {
  const untracked = repository.commit(`${commit}^3`);
  const tracked = treeOf(repository, commit);
  const entryTree = untracked
    ? restorePaths(repository, tracked, untracked, filesOf(repository, untracked))
    : tracked;
  const { tree, conflicts } = mergeTrees(repository, treeOf(repository, `${commit}^`), baseTree, entryTree);
  return { tree: restorePaths(repository, tree, baseTree, conflicts), conflicts, entryTree };
}
