// What a commit or a branch changed, exactly enough to call two changes the same.
import { createHash } from 'node:crypto';
import { chunksOf, uniqueBy } from '../../base/collections.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import { BATCH } from '../../changes/git/histories.js';
import { diffTrees, type Range } from '../../changes/git/objects.js';

/** A delta maps each changed path to its mode and object id, before and after. */
export type Delta = ReadonlyMap<string, { readonly before: string; readonly after: string }>;

/** These flags match those with which commits are read, so that the two can be compared. */
const RAW = ['--raw', '--abbrev=12', '--no-renames', '--ignore-submodules=none'];

/** With its context, since a small patch may add the same line in another place. */
const EXACT = [
  '-p',
  '-U3',
  '--full-index',
  '--no-renames',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--ignore-submodules=none',
];

export function deltaIn(raw: string): Delta {
  const files = [...raw.matchAll(/^:(\d+) (\d+) (\w{12})\w* (\w{12})\w* \w+\t(.*)/gm)];
  return new Map(
    files.map(([, oldMode, mode, old, id, path = '']) => [
      path,
      { before: `${oldMode} ${old}`, after: `${mode} ${id}` },
    ]),
  );
}

export const deltasOf = (repository: Repository, ranges: readonly Range[]): Delta[] =>
  diffTrees(repository, ranges, RAW).map((raw) => deltaIn(raw.toString()));

/** Returns a key that two deltas share if they change the same files. */
export const pathsKey = (delta: Delta): string => [...delta.keys()].join('\0');

/**
 * Returns a key that two deltas share if they make the same change. With `isUndone`, it is the key of the
 * opposite change.
 */
export const exactKey = (delta: Delta, isUndone = false): string =>
  [...delta]
    .map(([path, { before, after }]) => (isUndone ? [path, after, before] : [path, before, after]).join())
    .join('\0');

/**
 * For each range, what is the same for the same patch at other line numbers. Unlike git's patch id, it minds whitespace, which can be
 * the whole change. A range whose files are not at hand, as in a partial clone, has none.
 */
export function patchIdsOf(
  repository: Repository,
  ranges: readonly Range[],
): (range: Range) => string | undefined {
  const ids = new Map<string, string>();
  for (const batch of chunksOf(
    uniqueBy(ranges, (range) => range.join()),
    BATCH,
  )) {
    const diffs = tryGit(() => diffTrees(repository, batch, EXACT));
    for (const [at, diff] of diffs.ok ? diffs.value.entries() : []) {
      const placeless = diff.toString('latin1').replace(/(?<=^|\n)(?:index [^\n]*\n(?=--- )|@@ [^\n]*)/g, '');
      ids.set(String(batch[at]), createHash('sha256').update(placeless, 'latin1').digest('hex'));
    }
  }
  return (range) => ids.get(range.join());
}
