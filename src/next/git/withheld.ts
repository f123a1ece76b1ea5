// Which of an agent's paths are no part of its work, because merging them could leak or destroy something of the user's.
import { cpSync, readFileSync, readlinkSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { MAX_RESULT_BYTES } from '../../base/limits.js';
import { isPresent, statOf } from '../../base/system/files.js';
import { errorCodeOf } from '../../base/system/write.js';
import { mayHoldSecrets } from '../../changes/excerpt.js';
import type { Repository } from '../../changes/git/git.js';
import { blobsIn } from '../../changes/git/objects.js';
import type { Withheld } from '../../formats.js';
import type { GitRound, RoundGit } from '../context.js';
import type { Status } from './status.js';
import {
  buildTree,
  createPathTest,
  lineageOf,
  MODES,
  restorePaths,
  treeOf,
  type TreeChange,
} from './trees.js';
import type { Worktree } from './worktrees.js';

export interface PathChange {
  readonly path: string;
  readonly isNew: boolean;
  /** The target is null unless the path is now a link. */
  readonly linkTarget: string | null;
  readonly isRepository: boolean;
  /** New, over the limit, and taken by no filter. */
  readonly isLarge: boolean;
  /** Reads the file, and so is asked last. */
  readonly holdsKey: () => boolean;
}

function leadsOutside(path: string, target: string): boolean {
  return isAbsolute(target) || posix.join(posix.dirname(path), target).split('/')[0] === '..';
}

function createWhyWithheld(git: RoundGit): (change: PathChange) => Withheld['reason'] | null {
  const { ignored } = git.checkout();
  const isCampaigns = createPathTest(git.campaignPaths);
  const isIgnored = createPathTest(ignored);
  // A merge deletes an ignored file or folder with no word, where a new file takes its place or that of a folder above it.
  const holdsIgnored = new Set(ignored.flatMap(lineageOf));
  return ({ path, isNew, linkTarget, isRepository, isLarge, holdsKey }) => {
    if (isCampaigns(path)) return 'campaign_file';
    if (linkTarget !== null && leadsOutside(path, linkTarget)) return 'outside_link';
    if (isNew && isRepository) return 'repository';
    if (isNew && mayHoldSecrets(path)) return 'secret';
    if (isLarge) return 'too_large';
    if (holdsKey()) return 'key';
    return isNew && (isIgnored(path) || holdsIgnored.has(path)) ? 'ignored_by_user' : null;
  };
}

function withheldAmong(round: GitRound, changes: readonly PathChange[]): Withheld[] {
  const whyWithheld = createWhyWithheld(round.git);
  const withheld = changes.flatMap((change) => {
    const reason = whyWithheld(change);
    return reason ? { path: change.path, reason } : [];
  });
  // An agent that added a submodule also listed it.
  const addsSubmodule =
    withheld.some(({ reason }) => reason === 'repository') &&
    changes.some(({ path }) => path === '.gitmodules');
  return addsSubmodule ? [...withheld, { path: '.gitmodules', reason: 'repository' }] : withheld;
}

/** A larger new file is more likely a profiler's dump than a part of the work. */
const MOST_NEW_BYTES = 10_000_000;

/** A filter such as Git LFS is there for large files, and a file that was only moved adds nothing. */
function isLargeNewFile(
  { git }: GitRound,
  checkout: Repository,
  path: string,
  size: number,
  idOf: () => string,
): boolean {
  if (size <= MOST_NEW_BYTES) return false;
  const [, , filter] = checkout.names('check-attr', '-z', 'filter', '--', path);
  const isFiltered = checkout.configKeys.some(
    (key) => key === `filter.${filter}.clean` || key === `filter.${filter}.process`,
  );
  return !isFiltered && !checkout.bytes('ls-tree', '-r', git.base).includes(idOf());
}

export function withheldOnDisk(round: GitRound, checkout: Repository, { changed }: Status): Withheld[] {
  const changes = changed.map(({ path, isNew }): PathChange => {
    const file = join(checkout.top, path);
    let linkTarget: string | null = null;
    errorCodeOf(() => (linkTarget = readlinkSync(file)));
    const size = linkTarget === null && statOf(file)?.isFile() ? statOf(file)!.size : 0;
    return {
      path,
      isNew,
      linkTarget,
      isRepository: isPresent(join(file, '.git')),
      isLarge:
        isNew &&
        isLargeNewFile(round, checkout, path, size, () => checkout.lines('hash-object', '--', path)[0]!),
      holdsKey: () =>
        size > 0 && size <= MAX_RESULT_BYTES && round.keys.areKnown() && round.keys.areIn(readFileSync(file)),
    };
  });
  return withheldAmong(round, changes);
}

export function withheldInTree(
  round: GitRound,
  checkout: Repository,
  changes: readonly TreeChange[],
): Withheld[] {
  const blobs = blobsIn(
    checkout,
    changes.flatMap(({ after }) =>
      after.mode === MODES.absent || after.mode === MODES.repository ? [] : after.id,
    ),
  );
  return withheldAmong(
    round,
    changes.map(({ path, before, after }): PathChange => {
      const isNew = before.mode === MODES.absent;
      const content = blobs.get(after.id)?.bytes ?? Buffer.of();
      return {
        path,
        isNew,
        linkTarget: after.mode === MODES.link ? String(content) : null,
        isRepository: after.mode === MODES.repository,
        isLarge: isNew && isLargeNewFile(round, checkout, path, content.length, () => after.id),
        holdsKey: () => round.keys.areIn(content),
      };
    }),
  );
}

export const isSecret = ({ reason }: Withheld): boolean => reason === 'secret' || reason === 'key';

export const pathsOf = (entries: readonly { readonly path: string }[]): string[] =>
  entries.map(({ path }) => path);

/** Returns the tree of all that a worktree holds but for the withheld paths. Its own index stays as it is. */
export function snapshotOf(worktree: Worktree, { changed }: Status, withheld: readonly Withheld[]): string {
  if (changed.length === 0) return treeOf(worktree, 'HEAD');
  const pathspecs = ['.', ...withheld.map(({ path }) => `:(exclude,literal)${path}`)];
  const tree = buildTree(worktree, (git, index) => {
    // Git tells by the index's own time whether a file may have changed within the second in which it was checked out.
    cpSync(join(worktree.gitDir, 'index'), index, { preserveTimestamps: true });
    git
      .with({ input: pathspecs.join('\0') })
      .bytes('add', '--all', '--sparse', '--pathspec-from-file=-', '--pathspec-file-nul');
  });
  // The agent may have staged a withheld path itself.
  return restorePaths(worktree, tree, 'HEAD', pathsOf(withheld));
}
