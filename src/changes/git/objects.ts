// Many diffs, or many files, from one run of git.
import { unique } from '../../base/collections.js';
import { readDiff } from '../diff.js';
import type { Patch } from '../patch.js';
import { GitFailure, type Repository } from './git.js';

export const DIFF = [
  '-p',
  '-U1',
  '-M',
  '--full-index',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--ignore-submodules=all',
];

/** `from` is null for a commit with no parent. */
export type Range = readonly [from: string | null, to: string];

export function patchesIn(diff: Buffer): Patch[] {
  const patches = readDiff(diff);
  if (Array.isArray(patches)) return patches;
  throw new GitFailure(patches);
}

/** One list of patches for each range. */
export const diffsOf = (repository: Repository, ranges: readonly Range[]): Patch[][] =>
  diffTrees(repository, ranges, DIFF).map(patchesIn);

/** What git prints of each range under some flags. */
export function diffTrees(
  repository: Repository,
  ranges: readonly Range[],
  flags: readonly string[],
): Buffer[] {
  if (ranges.length === 0) return [];
  const output = repository
    .with({ input: ranges.map(([from, to]) => `${to}${from === null ? '' : ` ${from}`}\n`).join('') })
    .bytes('diff-tree', '--stdin', '--always', '--root', '-r', ...flags);
  // Each diff follows a line with its commit's id. No line of a diff is a bare id.
  let start = 0;
  return ranges.map(([, to], at) => {
    const next = ranges[at + 1]?.[1];
    const body = start + to.length + 1;
    start = next === undefined ? output.length : output.indexOf(`\n${next}\n`, body - 1) + 1;
    return output.subarray(body, start);
  });
}

/** The object id and content of each name such as COMMIT:PATH that there is. */
export function blobsIn(
  repository: Repository,
  names: readonly string[],
): Map<string, { id: string; bytes: Buffer }> {
  const asked = unique(names).filter((name) => !/[\r\n]/.test(name));
  const files = new Map<string, { id: string; bytes: Buffer }>();
  if (asked.length === 0) return files;
  const output = repository.with({ input: `${asked.join('\n')}\n` }).bytes('cat-file', '--batch');
  let at = 0;
  for (const name of asked) {
    const body = output.indexOf(10, at) + 1;
    const [, id, type, size] = /^([\da-f]+) (\w+) (\d+)\n/.exec(output.toString('utf8', at, body)) ?? [];
    if (type === 'blob') files.set(name, { id: id!, bytes: output.subarray(body, body + Number(size)) });
    at = size === undefined ? body : body + Number(size) + 1;
  }
  return files;
}
