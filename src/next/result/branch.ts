// A round's result is a branch of cohort's own, which holds each kept work as one commit on the round's start.
import { titleOf } from '../../base/words.js';
import type { Decision, SavedWork } from '../../formats.js';
import { logText } from '../../output/escape.js';
import { ownBranchOf, ownRefOf } from '../../round/files.js';
import { keepableTreeOf } from '../checks/checks.js';
import type { RoundContext, RoundGit } from '../context.js';
import { updateRefs } from '../git/refs.js';
import { commitTree, hasTakenResult, mergeTrees, treeOf, type MergedTree } from '../git/trees.js';
import { worktreesOf } from '../git/worktrees.js';
import { sourcesOfResult, updateWorks } from '../state/works.js';

/** A layer is one kept work, with the tree that the result has once that work is added. */
export interface Layer {
  readonly agent: string;
  readonly text: string;
  /** The tree is null outside git. */
  readonly tree: string | null;
}

const resultBranchOf = ({ prefix }: RoundGit): string => ownBranchOf(prefix, 'result');

/** Puts a work on top of the layers. */
export function mergeOnto(
  { repository, base }: RoundGit,
  layers: readonly Layer[],
  work: SavedWork,
): MergedTree {
  const tree = keepableTreeOf(work)!;
  const below = layers.at(-1)?.tree;
  return below ? mergeTrees(repository, treeOf(repository, base), below, tree) : { tree, conflicts: [] };
}

/** A commit's subject is the title of the work, or else the round and the agent. */
export function commitMessageFor({ folder }: RoundContext, agent: string, text: string): string {
  const origin = `Round ${folder.round}, by ${agent}`;
  return [titleOf(text, 72), origin].filter(Boolean).map(logText).join('\n\n');
}

export async function storeResult(
  round: RoundContext,
  layers: readonly Layer[],
  decision: Pick<Decision, 'by' | 'runs' | 'before' | 'fates'>,
): Promise<void> {
  const { git } = round;
  let commit: string | null = null;
  for (const { agent, text, tree } of layers)
    if (git && tree)
      commit = commitTree(git.repository, tree, [commit ?? git.base], commitMessageFor(round, agent, text));
  const kept = layers.map(({ agent }) => agent);
  await publishResult(round, {
    ...decision,
    kept,
    commit,
    tree: layers.at(-1)?.tree ?? null,
    combined: null,
  });
}

/** The branch is moved only while it is as cohort left it, and is checked out nowhere. A ref of our own always follows. */
export async function publishResult(round: RoundContext, result: Decision): Promise<void> {
  const { git } = round;
  if (git) {
    const { repository } = git;
    const branch = resultBranchOf(git);
    const ownRef = ownRefOf(branch);
    const tip = repository.commit(`refs/heads/${branch}`);
    const isOurs =
      (tip === null || tip === repository.commit(ownRef)) &&
      worktreesOf(repository).all.every((one) => one.branch !== branch);
    const updates = [ownRef, ...(isOurs ? [`refs/heads/${branch}`] : [])].map((ref) =>
      result.commit ? `update ${ref} ${result.commit}` : `delete ${ref}`,
    );
    updateRefs(repository, updates);
  }
  await updateWorks(round, { result: { ...result, sources: sourcesOfResult(round, result.by) } });
}

export function isResultMerged(round: RoundContext): boolean {
  const { git } = round;
  const commit = round.works.result?.commit;
  if (!git || !commit || !git.repository.commit(commit)) return false;
  return hasTakenResult(git.repository, 'HEAD', git.base, commit);
}
