// From what a checkout or a diff changed to what of that is the agent's own work.
import { join } from 'node:path';
import { chunksOf } from '../../base/collections.js';
import { MAX_INPUT_BYTES } from '../../base/limits.js';
import { readDiscoveredFile, realPaths } from '../../base/system/files.js';
import type { Agenda } from '../../round/agenda.js';
import { ownChanges, pathRule, type OwnChanges } from '../own-work.js';
import type { Patch } from '../patch.js';
import { isRoundFile, mayBeRoundFile } from '../round-files.js';
import type { Checkout } from './commits.js';
import { tryGit } from './git.js';
import { BATCH, type History } from './histories.js';
import { blobsIn } from './objects.js';

export interface Changed {
  /** null for a diff. */
  readonly checkout: Checkout | null;
  readonly history: History;
}

/** One answer for each. `roundFiles` are the plan and the reports being measured. */
export function ownChangesOf(
  all: readonly Changed[],
  agenda: Agenda,
  roundFiles: readonly string[] = [],
): OwnChanges[] {
  const known = realPaths(roundFiles);
  const byPath = pathRule(agenda);
  return chunksOf(all, BATCH).flatMap((batch) => {
    const stored = documentsIn(batch, (path) => byPath(path) === null);
    return batch.map(({ checkout, history }) => {
      const contentOf = (path: string): string | null => {
        const content = checkout?.isWorktree
          ? readDiscoveredFile(join(checkout.repository.top, path), MAX_INPUT_BYTES)
          : stored.get(`${checkout?.head}:${path}`);
        return content && 'bytes' in content ? content.bytes.toString('utf8', 0, MAX_INPUT_BYTES) : null;
      };
      const isOurs = (patch: Patch): boolean =>
        (checkout !== null && known.has(join(checkout.repository.top, patch.path))) ||
        isRoundFile(patch.path, () => wholeText(patch) ?? contentOf(patch.path), agenda);
      return ownChanges({ ...history, isRoundFile: isOurs }, byPath);
    });
  });
}

/** The documents that branches change, whole, since a part does not show whether one is a file of the round. */
function documentsIn(
  batch: readonly Changed[],
  matters: (path: string) => boolean,
): Map<string, { bytes: Buffer }> {
  const branches = batch.filter(({ checkout }) => checkout?.isWorktree === false);
  const names = branches.flatMap(({ checkout, history }) =>
    history.patches
      .filter((patch) => !isWhole(patch) && mayBeRoundFile(patch.path) && matters(patch.path))
      .map(({ path }) => `${checkout!.head}:${path}`),
  );
  const found = names.length > 0 && tryGit(() => blobsIn(branches[0]!.checkout!.repository, names));
  return found && found.ok ? found.value : new Map<string, { bytes: Buffer }>();
}

/** A patch holds all of a file that it adds or deletes. */
const isWhole = ({ status }: Patch): boolean => status === 'added' || status === 'deleted';

function wholeText(patch: Patch): string | null {
  if (!isWhole(patch)) return null;
  let whole = '';
  for (const line of patch.text()) if ((whole += `${line}\n`).length > MAX_INPUT_BYTES / 8) break;
  return whole;
}
