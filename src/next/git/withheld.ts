// Which of an agent's paths are no part of its work, because merging them could leak or destroy something of the user's.
import { cpSync, readlinkSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { isPresent } from '../../base/system/files.js';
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
  return ({ path, isNew, linkTarget, isRepository }) => {
    if (isCampaigns(path)) return 'campaign_file';
    if (linkTarget !== null && leadsOutside(path, linkTarget)) return 'outside_link';
    if (!isNew) return null;
    if (isRepository) return 'repository';
    if (mayHoldSecrets(path)) return 'secret';
    return isIgnored(path) || holdsIgnored.has(path) ? 'ignored_by_user' : null;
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

export function withheldOnDisk(round: GitRound, { top }: Repository, { changed }: Status): Withheld[] {
  const changes = changed.map(({ path, isNew }) => {
    let linkTarget: string | null = null;
    errorCodeOf(() => (linkTarget = readlinkSync(join(top, path))));
    return { path, isNew, linkTarget, isRepository: isPresent(join(top, path, '.git')) };
  });
  return withheldAmong(round, changes);
}

export function withheldInTree(
  round: GitRound,
  repository: Repository,
  changes: readonly TreeChange[],
): Withheld[] {
  const links = blobsIn(
    repository,
    changes.flatMap(({ after }) => (after.mode === MODES.link ? after.id : [])),
  );
  return withheldAmong(
    round,
    changes.map(({ path, before, after }) => ({
      path,
      isNew: before.mode === MODES.absent,
      linkTarget: after.mode === MODES.link ? String(links.get(after.id)?.bytes) : null,
      isRepository: after.mode === MODES.repository,
    })),
  );
}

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
