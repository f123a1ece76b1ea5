import { bestBy, groupBy, unique } from '../base/collections.js';
import { reduced, without, type Lines, type Patch } from './patch.js';

/** A deleted and an added file are one that moved where they share half of the longer one's lines, as git has it. */
const SAME_FILE = 0.5;

/** Files are paired by their few lines of lowest hash, so that the work is linear. */
const PROBES = 16;
/** For each of those lines, so many files that have it are tried. */
const TRIES = 8;

/** Joins the two halves of each move that git did not see, as when it was not staged. */
export function withMoves(patches: readonly Patch[]): Patch[] {
  const probesOf = (lines: Lines): number[] => unique(lines.subarray(0, 64 * PROBES)).slice(0, PROBES);
  const deleted = patches.filter(({ status }) => status === 'deleted');
  const holders = groupBy(
    deleted.flatMap((patch) => probesOf(patch.removed).map((line) => ({ line, patch }))),
    ({ line }) => line,
  );
  const used = new Set<Patch>();

  const joined = patches.map((patch): Patch => {
    if (patch.status !== 'added') return patch;
    const near = probesOf(patch.added).flatMap(
      (line) =>
        holders
          .get(line)
          ?.filter((one) => !used.has(one.patch))
          .slice(0, TRIES) ?? [],
    );
    const shares = unique(near.map((one) => one.patch)).map((old) => ({
      old,
      share:
        (patch.added.length - without(patch.added, old.removed).length) /
        Math.max(patch.added.length, old.removed.length),
    }));
    const { old, share = 0 } = bestBy(shares, (one) => one.share) ?? {};
    if (!old || share < SAME_FILE) return patch;
    used.add(old);
    const both = {
      ...patch,
      status: old.path === patch.path ? 'changed' : 'renamed',
      removed: old.removed,
      site: undefined,
    } as const;
    return reduced(both, { added: old.removed, removed: patch.added }, 'moved');
  });
  return joined.filter((patch) => !used.has(patch));
}
