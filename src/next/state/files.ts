// Reads and writes a round's files.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import { MAX_RESULT_BYTES } from '../../base/limits.js';
import { isPresent, readDiscoveredFile, readOwnJson, statOf } from '../../base/system/files.js';
import { lockFileOf } from '../../base/system/lock.js';
import { errorCodeOf, makeFolderOf, refuseIfUnwritten, replaceFile } from '../../base/system/write.js';
import type { Start } from '../../formats.js';
import { json } from '../../output/data.js';
import type { RoundContext } from '../context.js';
import type { CampaignFolder, RoundFolder } from './folder.js';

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

/** For all of a round's files outside its logs, since the user commits those. */
export const writeMasked = ({ keys }: RoundContext, path: string, content: string | Buffer): Promise<void> =>
  writeIfChanged(path, keys.masked(content));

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

/** A round is over once it has been measured, and then asks no agent any more. */
export const isOpen = ({ measurement }: RoundFolder): boolean => !isPresent(measurement);

export const digestOf = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 16);

export function updateStart(round: RoundContext, changes: Partial<Start>): Promise<void> {
  round.start = { ...round.start, ...changes };
  return writeIfChanged(round.folder.start, json(round.start));
}
