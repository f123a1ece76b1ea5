// Which open branches another one contains whole. A script deletes on this, so in doubt a branch is not contained.
import { groupBy, memoize } from '../../base/collections.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import { diffsOf, type Range } from '../../changes/git/objects.js';
import { without, type Patch } from '../../changes/patch.js';
import type { KeepCriteria } from '../../history/experiment.js';
import { byWorth } from '../states.js';
import { exactKey, patchIdsOf, pathsKey } from './deltas.js';
import type { Unlanded } from './landing.js';
import type { ListedBranch } from './survey.js';

export type OpenBranch = ListedBranch & Unlanded & KeepCriteria;

export interface Containment {
  readonly container: OpenBranch;
  /** The two have the same patch. Otherwise the container is the upper part of a stack. */
  readonly isEqual: boolean;
}

const rangeOf = ({ fork, commit }: OpenBranch): Range => [fork, commit];

/** Returns a function that gives the same key for two branches with the same patch. */
export function createPatchKeys(
  repository: Repository,
  open: readonly OpenBranch[],
): (branch: OpenBranch) => string {
  const alike = [...groupBy(open, ({ delta }) => pathsKey(delta)).values()].filter((same) => same.length > 1);
  const idOf = patchIdsOf(repository, alike.flat().map(rangeOf));
  return memoize((branch: OpenBranch) => idOf(rangeOf(branch)) ?? exactKey(branch.delta));
}

/** Maps each branch that another one contains to that other. A container is never itself contained. */
export function containersAmong(
  repository: Repository,
  open: readonly OpenBranch[],
  patchKeyOf: (branch: OpenBranch) => string,
): Map<OpenBranch, Containment> {
  const patchesOf = memoize((branch: OpenBranch) => tryGit(() => diffsOf(repository, [rangeOf(branch)])[0]!));

  /** An upper branch that takes back any line of the lower one does not hold its change. */
  function isAbove(upper: OpenBranch, lower: OpenBranch): boolean {
    if (!upper.own.has(lower.commit) || ![...lower.delta.keys()].every((path) => upper.delta.has(path)))
      return false;
    const edited = [...lower.delta].filter(([path, { after }]) => upper.delta.get(path)!.after !== after);
    if (edited.length === 0) return true;
    const ours = patchesOf(lower);
    const theirs = patchesOf(upper);
    return ours.ok && theirs.ok && holdsEveryLine(theirs.value, ours.value);
  }

  const containers = new Map<OpenBranch, Containment>();
  const kept: OpenBranch[] = [];
  for (const branch of open.toSorted(
    (a, b) => b.remotes.length - a.remotes.length || b.own.size - a.own.size || byWorth(a, b),
  )) {
    // The only copy of pushed work must never end up on one laptop, in a stranger's fork, or on a detached head.
    const fit = kept.filter(
      (other) =>
        other.base === branch.base &&
        other.refs.length > 0 &&
        branch.remotes.every((remote) => other.remotes.includes(remote)),
    );
    const equal = fit.find((other) => patchKeyOf(other) === patchKeyOf(branch));
    const container =
      equal ?? fit.find((other) => isAbove(other, branch) && (branch.isOutdated || !other.isOutdated));
    if (container) containers.set(branch, { container, isEqual: equal !== undefined });
    else kept.push(branch);
  }
  return containers;
}

function holdsEveryLine(upper: readonly Patch[], lower: readonly Patch[]): boolean {
  const byPath = new Map(upper.map((patch) => [patch.path, patch]));
  return lower.every(({ path, added, removed }) => {
    const above = byPath.get(path);
    return (
      above !== undefined && without(added, above.added).length + without(removed, above.removed).length === 0
    );
  });
}
