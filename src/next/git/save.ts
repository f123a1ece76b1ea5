// Saves what a builder left. All of it goes on the agent's branch, and its own change becomes one commit on the start.
import { join } from 'node:path';
import { sum, unique, uniqueBy } from '../../base/collections.js';
import { isPresent } from '../../base/system/files.js';
import { generatedIn } from '../../changes/git/attributes.js';
import type { Repository } from '../../changes/git/git.js';
import { blobsIn, DIFF, patchesIn } from '../../changes/git/objects.js';
import type { Patch } from '../../changes/patch.js';
import type { SavedWork, Withheld } from '../../formats.js';
import { BROKEN_STATES } from '../../measure/members.js';
import { ownRefOf } from '../../round/files.js';
import type { Subject } from '../checks/commands.js';
import { warn, type GitRound } from '../context.js';
import { aboutRounds } from '../messages.js';
import { commitToBranch, type Left } from './agent-branch.js';
import { ignoredOutputOf, isAgentMade, readinessOf, type Readiness } from './ready.js';
import { statusOf, submoduleStatesOf, type SubmoduleState } from './status.js';
import { changesBetween, commitTree, mergeTrees, MODES, restorePaths, treeOf } from './trees.js';
import { withoutStashed } from './users-refs.js';
import { isSecret, pathsOf, snapshotOf, withheldInTree, withheldOnDisk } from './withheld.js';
import { workBaseTreeOf } from './work-base.js';
import { openWorktree, type Worktree, type Worktrees } from './worktrees.js';

export interface SaveRequest {
  readonly agent: string;
  readonly branch: string;
  readonly start: string;
  readonly worktrees: Worktrees;
  /** A glob of the branches whose commits are a part of this work, where its agent has merged them. */
  readonly mayMerge?: string;
  readonly message: string;
}

export interface Saved {
  readonly work: Omit<SavedWork, 'answer'>;
  /** The patch is the evidence of what was built. It is null where the work was not found. */
  readonly patch: Buffer | null;
}

/** Git keeps one of these while a merge, a rebase or their like is under way. */
const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];

const NOTHING = { commit: null, tree: null, files: 0, lines: 0, left_out: [], unsaved: [], ignored: [] };

export function saveWork(round: GitRound, request: SaveRequest): Saved {
  const { agent, branch, start, worktrees } = request;
  const path = worktrees.pathOf(branch);
  const { repository } = round.git;
  if (path !== null) return saveWorktree(round, openWorktree(round, path), request);

  // Git knows of no worktree, so the branch is all that is left.
  const tip = repository.commit(`refs/heads/${branch}`);
  if (tip === null || tip === start) return { work: { agent, state: 'not_found', ...NOTHING }, patch: null };
  const left = {
    head: tip,
    tree: treeOf(repository, tip),
    baseTree: workBaseTreeOf(repository, null, request, tip),
  };
  const saved = extractWork(round, repository, request, left, []);
  commitToBranch(round, null, request, left);
  return saved;
}

const broken = (agent: string, state: (typeof BROKEN_STATES)[number]): Saved => ({
  work: { agent, state, ...NOTHING },
  patch: Buffer.of(),
});

export const isBroken = ({ state }: Pick<SavedWork, 'state'>): boolean =>
  BROKEN_STATES.some((one) => one === state);

function saveWorktree(round: GitRound, worktree: Worktree, request: SaveRequest): Saved {
  const { agent } = request;
  const status = statusOf(worktree);
  const head = worktree.commit('HEAD');
  if (
    head === null ||
    status.hasUnmergedFiles ||
    UNFINISHED.some((name) => isPresent(join(worktree.gitDir, name)))
  )
    return broken(agent, 'unfinished_merge');

  const readiness = readinessOf(worktree);
  const submodules = submoduleStatesOf(worktree);
  const isChanged = ({ path, changes }: SubmoduleState): boolean =>
    changes !== (readiness?.submodules.find((before) => before.path === path)?.changes ?? '');
  if (submodules.some(isChanged)) return broken(agent, 'submodule_changed');

  const withheld = withheldOnDisk(round, worktree, status);
  const byAgent = withheld.filter(
    ({ path }) => !isPresent(join(worktree.top, path)) || isAgentMade(worktree, path),
  );
  const left = {
    head,
    tree: snapshotOf(worktree, status, withheld),
    baseTree: workBaseTreeOf(round.git.repository, worktree, request, head),
  };
  const { work, patch } = extractWork(
    round,
    worktree,
    request,
    { ...left, tree: withoutSetup(worktree, left.tree, readiness) },
    byAgent,
  );
  if (isBroken(work)) return { work, patch };

  commitToBranch(round, worktree, request, left);
  const onNoBranch = [
    ...withheld,
    ...work.left_out.filter(isSecret),
    ...submodules.filter(({ isCheckedOut }) => isCheckedOut),
  ];
  return {
    patch,
    work: { ...work, unsaved: unique(pathsOf(onNoBranch)), ignored: ignoredOutputOf(worktree, status) },
  };
}

/** Takes back what the set-up changed. Where the agent changed the same lines, its version stays. */
function withoutSetup(worktree: Worktree, tree: string, readiness: Readiness | undefined): string {
  if (!readiness?.tree) return tree;
  const merged = mergeTrees(worktree, readiness.tree, treeOf(worktree, readiness.commit), tree);
  return restorePaths(worktree, merged.tree, tree, merged.conflicts);
}

/**
 * The work is the agent's own change, without what is withheld, applied to the start. `uncommitted` are the
 * paths that were withheld from its tree already.
 */
function extractWork(
  round: GitRound,
  checkout: Repository,
  { agent, branch, start, message }: SaveRequest,
  { baseTree, tree: final }: Left,
  uncommitted: readonly Withheld[],
): Saved {
  const { repository } = round.git;
  const changes = changesBetween(repository, baseTree, final);
  if (
    changes.some(({ before, after }) => before.mode === MODES.repository && after.mode === MODES.repository)
  )
    return broken(agent, 'submodule_changed');

  const committed = withheldInTree(round, checkout, changes);
  const { tree: ownTree, stashed } = withoutStashed(
    round,
    baseTree,
    restorePaths(repository, final, baseTree, pathsOf(committed)),
  );
  const left_out = uniqueBy([...uncommitted, ...committed, ...stashed], ({ path }) => path);
  const withKeys = left_out.flatMap(({ path, reason }) => (reason === 'key' ? `${baseTree}:${path}` : []));
  const leaksKey = blobsIn(repository, withKeys).size > 0;
  const startTree = treeOf(repository, start);
  const { tree, conflicts } = mergeTrees(repository, baseTree, startTree, ownTree);
  const applies = conflicts.length === 0;
  const files = applies
    ? fileDiffsBetween(repository, startTree, tree)
    : fileDiffsBetween(repository, baseTree, ownTree);
  if (files.some(({ patch }) => addsConflictMarkers(patch))) return broken(agent, 'conflict_markers');

  const state = leaksKey
    ? 'holds_key'
    : !applies
      ? 'does_not_apply'
      : tree === startTree
        ? 'unchanged'
        : 'changed';
  const commit = state === 'changed' ? commitTree(repository, tree, [start], message) : null;
  // Git would in time delete a commit that no ref holds.
  if (commit) repository.bytes('update-ref', ownRefOf(branch), commit);
  const [generated] = generatedIn(repository, [
    { head: ownTree, paths: files.map(({ patch }) => patch.path) },
  ]);
  const lines = sum(files.map(({ patch }) => Math.max(1, patch.added.length + patch.removed.length)));
  return {
    work: { agent, state, ...NOTHING, commit, tree: commit && tree, files: files.length, lines, left_out },
    patch: Buffer.concat(files.flatMap(({ patch, bytes }) => (generated!.has(patch.path) ? [] : bytes))),
  };
}

function fileDiffsBetween(
  repository: Repository,
  from: string,
  to: string,
): { patch: Patch; bytes: Buffer }[] {
  const diff = repository.bytes('diff-tree', '-r', ...DIFF, '-U3', '--binary', from, to);
  const files: Buffer[] = [];
  for (let start = 0, end; start < diff.length; start = end) {
    end = diff.indexOf('\ndiff --git ', start) + 1 || diff.length;
    files.push(diff.subarray(start, end));
  }
  return files.flatMap((bytes) => patchesIn(bytes).map((patch) => ({ patch, bytes })));
}

function addsConflictMarkers(patch: Patch): boolean {
  const markers = new Set<string>();
  for (const line of patch.status === 'deleted' ? [] : patch.text())
    if (/^(<{7}|>{7})( |\r?$)/.test(line)) markers.add(line.charAt(0));
  return markers.size === 2;
}

export function warnAboutSaved(
  round: GitRound,
  { state, left_out }: Saved['work'],
  { title }: Subject,
): void {
  if (left_out.length > 0) warn(round, aboutRounds.left_out(title, left_out));
  if (state !== 'changed' && state !== 'unchanged') warn(round, aboutRounds.work_not_usable(title, state));
}
