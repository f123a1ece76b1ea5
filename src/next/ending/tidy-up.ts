// Which of a round's worktrees can be removed with nothing lost. Every branch stays.
import { join } from 'node:path';
import { unique } from '../../base/collections.js';
import { isPresent } from '../../base/system/files.js';
import type { Repository } from '../../changes/git/git.js';
import type { Measurement, Next } from '../../formats.js';
import { readMeasurement, readStart, readWorks } from '../../inputs/round-folder.js';
import { branchOf } from '../../round/files.js';
import type { GitRound } from '../context.js';
import { ignoredOutputOf } from '../git/ready.js';
import { isBroken } from '../git/save.js';
import { statusOf } from '../git/status.js';
import { pathsOf } from '../git/withheld.js';
import { tryOpenWorktree, worktreesOf } from '../git/worktrees.js';
import { roundsOfChain } from '../state/folder.js';

export interface TidyUp {
  readonly removable: readonly string[];
  readonly spared: NonNullable<Next['ending']>['spared'];
}

/** The end of a chain names what is left of all its rounds. */
export function tidyUpOfChain(round: GitRound, measurement: Measurement): TidyUp {
  const earlier = roundsOfChain(round.folder, round.start)
    .slice(0, -1)
    .flatMap((folder) => {
      const start = readStart(folder.path);
      const works = readWorks(folder.path);
      const measured = readMeasurement(folder.path);
      return start?.git && works && measured
        ? tidyUpOf(
            { ...round, folder, start, works, git: { ...round.git, prefix: start.git.branches } },
            measured,
          )
        : [];
    });
  const all = [...earlier, tidyUpOf(round, measurement)];
  return {
    removable: all.flatMap(({ removable }) => removable),
    spared: all.flatMap(({ spared }) => spared),
  };
}

export function tidyUpOf(round: GitRound, { work = [], result }: Measurement): TidyUp {
  const worktrees = worktreesOf(round.git.repository);
  const savedBy = new Map(round.works.works.map((saved) => [saved.agent, saved]));
  const { combines } = round.works;
  const workplaces = [
    ...work.map(({ agent, helped }) => ({
      path: worktrees.pathOf(branchOf(round.git.prefix, agent)),
      saved: savedBy.get(agent),
      isKept: result?.kept.includes(agent) === true,
      helped: helped === true,
    })),
    ...combines.map((attempt) => ({
      path: worktrees.pathOf(attempt.branch),
      saved: attempt.work ?? undefined,
      isKept: attempt === combines.at(-1) && result?.combined === 'kept',
      helped: false,
    })),
  ];
  const listed = new Map(worktrees.all.map((one) => [one.path, one]));
  const removable: string[] = [];
  const spared: TidyUp['spared'] = [];
  for (const { path, saved, isKept, helped } of workplaces) {
    if (path === null || !isPresent(path)) continue;
    const recorded = [...(saved?.unsaved ?? []), ...(helped ? (saved?.ignored ?? []) : [])];
    // Git itself refuses to remove a worktree that was edited since it was saved, so only the few others are looked into.
    const found = saved && !isKept ? [] : filesOnlyIn(round, path, isKept);
    const files = unique([...recorded.filter((file) => isPresent(join(path, file))), ...(found ?? [])]);
    const { branch, isLocked } = listed.get(path) ?? {};
    const mayHoldMore =
      found === null || branch === null || isLocked === true || (saved !== undefined && isBroken(saved));
    if (files.length > 0 || mayHoldMore) spared.push({ folder: path, files });
    else removable.push(path);
  }
  return { removable, spared };
}

/** Returns null where the worktree cannot be read. */
function filesOnlyIn(round: GitRound, path: string, withIgnored: boolean): string[] | null {
  const worktree = tryOpenWorktree(round, path);
  if (!worktree) return null;
  const status = statusOf(worktree);
  return [...pathsOf(status.changed), ...(withIgnored ? ignoredOutputOf(worktree, status) : [])];
}

/** With no --force, git removes only a clean worktree. But it takes a setting that hides untracked files at its word. */
export function removalOf({ configKeys }: Repository, path: string): string[] {
  const settings = configKeys.includes('status.showuntrackedfiles')
    ? ['-c', 'status.showUntrackedFiles=normal']
    : [];
  return [...settings, 'worktree', 'remove', path];
}
