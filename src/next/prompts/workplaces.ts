// The folders of tasks that have no worktree.
import { lstatSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { refuse } from '../../base/diagnostics.js';
import { hashOf } from '../../base/hash.js';
import { isInside, isPresent } from '../../base/system/files.js';
import { errorCodeOf, refuseIfUnwritten } from '../../base/system/write.js';
import { aboutRounds } from '../messages.js';
import { makeFolder, ownPathsOf } from '../state/files.js';
import type { RoundFolder } from '../state/folder.js';

/**
 * Outside git, a planner reads the code through links to all that lies beside the agenda, but for the
 * campaign's own files.
 */
function linkedFolder(folder: RoundFolder, agent: string): string {
  const home = resolve(dirname(folder.agenda));
  const linked = join(folder.workplaces, '.planning', agent);
  const ours = ownPathsOf(folder).map((path) => basename(path));
  makeFolder(linked);
  for (const name of readdirSync(home).filter((one) => !ours.includes(one)))
    if (!isPresent(join(linked, name)))
      refuseIfUnwritten(
        errorCodeOf(() => symlinkSync(join(home, name), join(linked, name), 'junction')),
        linked,
      );
  return linked;
}

export function plainFolder(folder: RoundFolder, role: 'plan' | 'build', agent: string): string {
  if (role === 'plan') return linkedFolder(folder, agent);
  const empty = join(folder.workplaces, agent);
  makeFolder(empty);
  return empty;
}

const judgePlace = (answer: string): string =>
  join(realpathSync(tmpdir()), `cohort-judge-${hashOf(resolve(answer)).toString(16)}`);

/**
 * An agent CLI reads instructions from its folder and those above it, so a judge's lies outside `top`, and is
 * nobody else's.
 */
export function judgeFolder(answer: string, top: string): string {
  const place = judgePlace(answer);
  if (isInside(place, realpathSync(top))) refuse(aboutRounds.no_judge_folder(), place);
  makeFolder(place, 0o700);
  const { uid } = lstatSync(place);
  return uid === (process.getuid?.() ?? uid) ? place : refuse(aboutRounds.no_judge_folder(), place);
}

export function removeJudgeFolder(answer: string): void {
  errorCodeOf(() => rmSync(judgePlace(answer), { recursive: true }));
}
