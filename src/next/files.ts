// Reads and writes a round's files, and makes the folders that are no worktrees.
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { refuse } from '../base/diagnostics.js';
import { hashOf } from '../base/hash.js';
import { MAX_RESULT_BYTES } from '../base/limits.js';
import { isInside, isPresent, readDiscoveredFile, readOwnJson, statOf } from '../base/system/files.js';
import { lockFileOf } from '../base/system/lock.js';
import { errorCodeOf, makeFolderOf, refuseIfUnwritten, replaceFile } from '../base/system/write.js';
import type { Start, WorksFile } from '../formats.js';
import { json } from '../output/data.js';
import type { RoundContext } from './context.js';
import type { CampaignFolder, RoundFolder } from './folder.js';
import { aboutRounds } from './messages.js';

export function bytesAt(path: string): Buffer | null {
  const content = readDiscoveredFile(path, MAX_RESULT_BYTES);
  return 'bytes' in content ? content.bytes : null;
}

/** Reads a record that cohort keeps on this machine alone. One that is absent or is no JSON gives undefined. */
export function readLocalRecord<Content>(path: string): Content | undefined {
  return isPresent(path) ? (readOwnJson(path) as Content | undefined) : undefined;
}

/** A file that already holds this is left alone, so that a second call changes nothing. */
export async function writeIfChanged(path: string, content: string | Buffer): Promise<void> {
  if (bytesAt(path)?.equals(Buffer.from(content))) return;
  refuseIfUnwritten(makeFolderOf(path) ?? (await replaceFile(path, [content])), path);
}

export function makeFolder(path: string, mode?: number): void {
  refuseIfUnwritten(
    errorCodeOf(() => mkdirSync(path, { recursive: true, mode })),
    path,
  );
}

export const ownPathsOf = ({ agenda, ideas, rounds }: CampaignFolder): string[] => [
  agenda,
  ideas,
  rounds,
  lockFileOf(rounds),
];

/** Returns 0 before the first round. */
export function latestRound({ rounds }: CampaignFolder): number {
  const names = statOf(rounds)?.isDirectory() ? readdirSync(rounds) : [];
  return Math.max(0, ...names.filter((name) => /^[1-9]\d{0,8}$/.test(name)).map(Number));
}

/** A round has begun once a task has been handed out. */
export const hasBegun = ({ prompts, pools, allocation }: RoundFolder): boolean =>
  [prompts, pools, allocation].some(isPresent);

export const digestOf = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 16);

export const NO_WORKS: WorksFile = {
  format: 'cohort/works',
  version: 1,
  settings: '',
  trial: null,
  baseline: null,
  works: [],
  merges: [],
  combines: [],
  result: null,
};

export function updateWorks(round: RoundContext, changes: Partial<WorksFile>): Promise<void> {
  round.works = { ...round.works, ...changes };
  return writeIfChanged(round.folder.works, json(round.works));
}

export function updateStart(round: RoundContext, changes: Partial<Start>): Promise<void> {
  round.start = { ...round.start, ...changes };
  return writeIfChanged(round.folder.start, json(round.start));
}

/**
 * Outside git, a planner reads the code through links to all that lies beside the agenda, but for the
 * campaign's own files.
 */
export function linkedFolder(folder: RoundFolder, agent: string): string {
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
