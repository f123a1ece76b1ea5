// Takes out of a work its changes to the files that the test and the benchmark rely on.
import { globMatcher } from '../../changes/globs.js';
import type { SavedWork } from '../../formats.js';
import { warn, type GitRound } from '../context.js';
import { changesBetween, restorePaths, treeOf } from '../git/trees.js';
import { pathsOf } from '../git/withheld.js';
import { aboutRounds } from '../messages.js';
import type { Subject } from './commands.js';

/** Returns the work with the tree that is to be checked. `start` is the commit that it was built on. */
export function withoutProtected(
  round: GitRound,
  work: SavedWork,
  start: string,
  { title }: Subject,
): SavedWork {
  const { repository } = round.git;
  const paths = pathsOf(changesBetween(repository, start, work.tree!)).filter(
    globMatcher(round.agenda.protect),
  );
  const withheld = paths.map((path) => ({ path, reason: 'protected' as const }));
  if (withheld.length > 0) warn(round, aboutRounds.left_out(title, withheld));
  const tree = restorePaths(repository, work.tree!, start, paths);
  return {
    ...work,
    left_out: [...work.left_out, ...withheld],
    check: { tree: tree === treeOf(repository, start) ? null : tree, failed: null, tested: false, runs: [] },
  };
}
