// A branch is outdated where it edits a file that the base has since deleted. Git cannot merge it as it is.
import { unique } from '../../base/collections.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import { diffTrees } from '../../changes/git/objects.js';
import { deltaIn } from './deltas.js';
import type { Unlanded } from './landing.js';

const isAbsent = (entry: string): boolean => entry.startsWith('000000');

export function outdatedAmong<Branch extends Unlanded>(
  repository: Repository,
  open: readonly Branch[],
): Set<Branch> {
  const deletions = open.flatMap((branch) =>
    [...branch.delta].flatMap(([path, { before, after }]) => {
      const last = branch.timeline.touching(path).findLast(({ isStep }) => isStep);
      const isEdit = !isAbsent(before) && !isAbsent(after);
      return isEdit && last && isAbsent(last.delta.get(path)!.after) ? { branch, path, by: last } : [];
    }),
  );
  // Git merges an edit into a file that was only renamed. In a clone without the files, that cannot be told.
  const commits = unique(deletions.map(({ by }) => by));
  const diffs = tryGit(() =>
    diffTrees(
      repository,
      commits.map(({ range }) => range),
      ['--raw', '-M', '--diff-filter=D'],
    ),
  );
  const deletedBy = new Map(
    commits.map((commit, at) => [commit, diffs.ok ? deltaIn(String(diffs.value[at])) : commit.delta]),
  );
  return new Set(deletions.flatMap(({ branch, path, by }) => (deletedBy.get(by)!.has(path) ? branch : [])));
}
