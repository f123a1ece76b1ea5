// Saves what a builder left. All of it goes on the agent's branch, and its own change becomes one commit on the start.
import { join } from 'node:path';
import { sum, uniqueBy } from '../../base/collections.js';
import { refuse } from '../../base/diagnostics.js';
import { isPresent } from '../../base/system/files.js';
import { generatedIn } from '../../changes/git/attributes.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import { DIFF, patchesIn } from '../../changes/git/objects.js';
import type { Patch } from '../../changes/patch.js';
import type { SavedWork } from '../../formats.js';
import { BROKEN_STATES } from '../../measure/members.js';
import { ownRefOf } from '../../round/files.js';
import type { Subject } from '../checks/commands.js';
import { warn, type GitRound } from '../context.js';
import { aboutRounds } from '../messages.js';
import { ignoredOutputOf, isAgentMade, readinessOf, type Readiness } from './ready.js';
import { statusOf, submoduleStatesOf, type SubmoduleState } from './status.js';
import { changesBetween, commitTree, isAncestor, mergeTrees, MODES, restorePaths, treeOf } from './trees.js';
import { pathsOf, snapshotOf, withheldInTree, withheldOnDisk } from './withheld.js';
import { workBaseTreeOf } from './work-base.js';
import { nameOfWorktree, openWorktree, type Worktree, type Worktrees } from './worktrees.js';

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
  return extractWork(round, request, workBaseTreeOf(repository, null, request, tip), treeOf(repository, tip));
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
  const snapshot = snapshotOf(worktree, status, withheld);
  const baseTree = workBaseTreeOf(round.git.repository, worktree, request, head);
  const { work, patch } = extractWork(round, request, baseTree, withoutSetup(worktree, snapshot, readiness));
  if (isBroken(work)) return { work, patch };

  commitToBranch(worktree, head, snapshot, request);
  const byAgent = withheld.filter(
    ({ path }) => !isPresent(join(worktree.top, path)) || isAgentMade(worktree, path),
  );
  return {
    patch,
    work: {
      ...work,
      left_out: uniqueBy([...byAgent, ...work.left_out], ({ path }) => path),
      unsaved: pathsOf([...withheld, ...submodules.filter(({ isCheckedOut }) => isCheckedOut)]),
      ignored: ignoredOutputOf(worktree, status),
    },
  };
}

/** Takes back what the set-up changed. Where the agent changed the same lines, its version stays. */
function withoutSetup(worktree: Worktree, tree: string, readiness: Readiness | undefined): string {
  if (!readiness?.tree) return tree;
  const merged = mergeTrees(worktree, readiness.tree, treeOf(worktree, readiness.commit), tree);
  return restorePaths(worktree, merged.tree, tree, merged.conflicts);
}

/** No other branch moves. The worktree is then put on this one, so that git finds it clean. */
function commitToBranch(
  worktree: Worktree,
  head: string,
  tree: string,
  { branch, worktrees, message }: SaveRequest,
): void {
  const ref = `refs/heads/${branch}`;
  const user = worktrees.all.find((other) => other.branch === branch && nameOfWorktree(other.path) === null);
  if (user && isPresent(user.path)) refuse(aboutRounds.branch_in_use(branch), user.path);

  // Commits that the agent left behind on this branch stay in its history.
  const tip = worktree.commit(ref);
  const parents = tip === null || tip === head || isAncestor(worktree, tip, head) ? [head] : [head, tip];
  const commit =
    parents.length === 1 && tree === treeOf(worktree, head)
      ? head
      : commitTree(worktree, tree, parents, message);
  worktree.bytes('update-ref', '-m', 'cohort: save the work', ref, commit);
  worktree.bytes('symbolic-ref', 'HEAD', ref);
  // An agent that was killed may have left the index locked. Its work is saved all the same.
  tryGit(() => worktree.bytes('reset', '--quiet'));
}

/** The work is the change from `baseTree` to `final`, without the withheld paths, applied to the start. */
function extractWork(
  round: GitRound,
  { agent, branch, start, message }: SaveRequest,
  baseTree: string,
  final: string,
): Saved {
  const { repository } = round.git;
  const changes = changesBetween(repository, baseTree, final);
  if (
    changes.some(({ before, after }) => before.mode === MODES.repository && after.mode === MODES.repository)
  )
    return broken(agent, 'submodule_changed');

  const left_out = withheldInTree(round, repository, changes);
  const ownTree = restorePaths(repository, final, baseTree, pathsOf(left_out));
  const startTree = treeOf(repository, start);
  const { tree, conflicts } = mergeTrees(repository, baseTree, startTree, ownTree);
  const applies = conflicts.length === 0;
  const files = applies
    ? fileDiffsBetween(repository, startTree, tree)
    : fileDiffsBetween(repository, baseTree, ownTree);
  if (files.some(({ patch }) => addsConflictMarkers(patch))) return broken(agent, 'conflict_markers');

  const state = !applies ? 'does_not_apply' : tree === startTree ? 'unchanged' : 'changed';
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
