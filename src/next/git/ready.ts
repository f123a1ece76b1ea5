// Makes a worktree ready for work, and remembers what that changed, since it is no part of the work.
import { cpSync, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isPresent, statOf } from '../../base/system/files.js';
import { errorCodeOf, refuseIfUnwritten } from '../../base/system/write.js';
import { json } from '../../output/data.js';
import {
  refuseFailedCommand,
  runAgendaCommand,
  type Checkout,
  type CommandRun,
  type Subject,
} from '../checks/commands.js';
import { pythonEnvironmentIn, pythonPathsOf } from '../checks/python.js';
import type { GitRound } from '../context.js';
import { readLocalRecord, writeIfChanged } from '../state/files.js';
import { keepObjects } from './refs.js';
import { canBeMadeAgain } from './remade.js';
import { statusOf, submoduleStatesOf, type Status, type SubmoduleState } from './status.js';
import { snapshotOf, withheldOnDisk } from './withheld.js';
import { addWorktree, discardWorktree, openWorktree, tryOpenWorktree, type Worktree } from './worktrees.js';

/** Kept in git's folder for the worktree, and is written last. A worktree without it was never handed out. */
export interface Readiness {
  readonly commit: string;
  readonly setup: string | null;
  /** What the worktree held after its set-up, or null where it had none. */
  readonly tree: string | null;
  readonly submodules: readonly SubmoduleState[];
}

const readinessFile = ({ gitDir }: Worktree): string => join(gitDir, 'cohort-ready.json');

export const readinessOf = (worktree: Worktree): Readiness | undefined =>
  readLocalRecord(readinessFile(worktree));

export interface SetUp {
  readonly checkout: Checkout;
  /** null where the agenda has no set-up. */
  readonly setup: CommandRun | null;
}

/** Copies in the included files, and runs the set-up. */
export async function runSetup(round: GitRound, worktree: Worktree, subject: Subject): Promise<SetUp> {
  for (const path of round.git.checkout().included) {
    const copy = join(worktree.top, path);
    if (!isPresent(copy))
      refuseIfUnwritten(
        errorCodeOf(() => cpSync(join(round.git.repository.top, path), copy)),
        copy,
      );
  }
  const checkout = {
    top: worktree.top,
    subject,
    env: pythonEnvironmentIn(worktree.top, round.git.pythonPaths()),
  };
  const setup = await runAgendaCommand(round, 'setup', checkout);
  // This refuses the round where the set-up has pointed the user's own Python at the worktree.
  if (setup) pythonPathsOf(round.git);
  return { checkout, setup };
}

export interface WorktreeRequest {
  readonly branch: string;
  readonly start: string;
  /** The worktree that was made for it before, if any. */
  readonly found: string | null;
  /** No task has been handed out in it, so it may be made anew from its start. */
  readonly isUnused: boolean;
  readonly subject: Subject;
}

/** Returns the path of a worktree that is ready. A set-up that fails stops the call, and the next one tries again. */
export async function readyWorktree(
  round: GitRound,
  { branch, start, found, isUnused, subject }: WorktreeRequest,
): Promise<string> {
  const { repository } = round.git;
  const { setup } = round.agenda.commands;
  if (found !== null) {
    const earlier = isUnused ? tryOpenWorktree(round, found) : openWorktree(round, found);
    const readiness = earlier && readinessOf(earlier);
    const isReady = isUnused
      ? readiness?.commit === start && readiness.setup === setup
      : readiness !== undefined;
    if (isReady) return found;
    discardWorktree(round, found);
  }

  const tip = isUnused ? null : repository.commit(`refs/heads/${branch}`);
  const worktree = addWorktree(round, branch, (path) => (tip ? [path, branch] : ['-B', branch, path, start]));
  const { setup: run } = await runSetup(round, worktree, subject);
  if (run?.fault) refuseFailedCommand(round, run);
  const status = setup === null ? null : statusOf(worktree);
  const readiness: Readiness = {
    commit: tip ?? start,
    setup,
    tree: status && snapshotOf(worktree, status, withheldOnDisk(round, worktree, status)),
    submodules: submoduleStatesOf(worktree),
  };
  keepObjects(round.git, 'held', [readiness.commit, readiness.tree ?? []].flat());
  await writeIfChanged(readinessFile(worktree), json(readiness));
  return worktree.top;
}

/** Whether anything at or under the path was written after the worktree was ready, and so by its agent. */
export function isAgentMade(worktree: Worktree, path: string): boolean {
  const readyAt = statOf(readinessFile(worktree))?.ctimeMs ?? 0;
  const isNewer = (file: string): boolean => {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return (stats?.ctimeMs ?? 0) > readyAt;
    return readdirSync(file).some((name) => isNewer(join(file, name)));
  };
  return isNewer(join(worktree.top, path));
}

/** Removing a worktree deletes its ignored files with no word. */
export const ignoredOutputOf = (worktree: Worktree, { ignored }: Status): string[] =>
  ignored.filter((path) => !canBeMadeAgain(worktree.top, path) && isAgentMade(worktree, path));
