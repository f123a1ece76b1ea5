// Reads what next has stored in a round's folder.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { refuse } from '../base/diagnostics.js';
import { aboutFiles } from '../base/messages.js';
import { isPresent, readOwnJson, statOf } from '../base/system/files.js';
import type { Measurement, Start, WorksFile } from '../formats.js';
import { validate as isStart } from '../generated/validate-round.js';
import { validate as isWorksFile } from '../generated/validate-works.js';
import type { SettledIdea } from '../ideas/index.js';
import { readIdeasFile } from '../ideas/system/index.js';
import { isRoundFolder } from '../round/discover.js';
import { IDEAS_FILE, ROUND_FILES } from '../round/files.js';
import type { Input } from './input.js';
import { loadDocument } from './load.js';

function readOwnFile<Content>(path: string, isValid: (data: unknown) => boolean): Content | null {
  if (!isPresent(path)) return null;
  const data = readOwnJson(path);
  return isValid(data) ? (data as Content) : refuse(aboutFiles.damaged_own_file(), path);
}

/** Each of these returns null where the round has no such file. */
export const readStart = (folder: string): Start | null =>
  readOwnFile(join(folder, ROUND_FILES.start), isStart);

export const readWorks = (folder: string): WorksFile | null =>
  readOwnFile(join(folder, ROUND_FILES.works), isWorksFile);

export function readMeasurement(folder: string): Measurement | null {
  const path = join(folder, ROUND_FILES.measurement);
  return isPresent(path) ? loadDocument({ path }, ['measurement']).measurement : null;
}

/** Returns the round's folder where the path is the allocation of a round of next. */
export function roundFolderOf(allocation: string): string | null {
  const folder = dirname(allocation);
  return basename(allocation) === ROUND_FILES.allocation && isRoundFolder(folder) ? folder : null;
}

/**
 * A round's folder stands for its measurement, or for its allocation while it is open. Any other input stands
 * for itself.
 */
export function latestResultAt(given: Input): Input {
  if (!('path' in given) || !statOf(given.path)?.isDirectory()) return given;
  const paths = [ROUND_FILES.measurement, ROUND_FILES.allocation].map((name) => join(given.path, name));
  const path = paths.find(isPresent);
  if (path !== undefined) return { path };
  return isRoundFolder(given.path) ? refuse(aboutFiles.round_has_no_result(), given.path) : given;
}

const campaignIdeasOf = (rounds: string): string => join(rounds, '..', IDEAS_FILE);

/**
 * Returns the files that a stored measurement was made from, and that are gone. Without them, a collapse
 * could look healthy.
 */
export function lostInputsOf(
  folder: string,
  { work = [], changes = [], ideas, result }: Measurement,
): string[] {
  const reporters = work.filter(
    ({ state }) => state !== 'no_report' && state !== 'not_assigned' && state !== 'not_built',
  );
  const isSettledByFile =
    ideas?.method === 'file' || ideas?.groups.some(({ joined_by }) => joined_by.includes('file'));
  return [
    ...reporters.map(({ agent }) => join(folder, ROUND_FILES.reports, `${agent}.md`)),
    ...changes.map(({ agent }) => join(folder, ROUND_FILES.patches, `${agent}.patch`)),
    ...(result ? [join(folder, ROUND_FILES.works)] : []),
    ...(isSettledByFile ? [campaignIdeasOf(join(folder, '..'))] : []),
  ].filter((path) => !isPresent(path));
}

/** Where the inputs are a campaign's rounds, or one of them, this returns the ideas that the campaign has settled. */
export function campaignIdeasFor(inputs: readonly (Input | undefined)[]): readonly SettledIdea[] | undefined {
  const [rounds] = inputs.flatMap((given) => {
    if (!given || !('path' in given)) return [];
    const folder = statOf(given.path)?.isDirectory() ? given.path : dirname(given.path);
    if (isRoundFolder(folder)) return join(folder, '..');
    return folder === given.path && readdirSync(folder).some((name) => isRoundFolder(join(folder, name)))
      ? folder
      : [];
  });
  return rounds !== undefined && isPresent(campaignIdeasOf(rounds))
    ? readIdeasFile(campaignIdeasOf(rounds)).entries
    : undefined;
}
