// Which files a folder or a path pattern stands for, and whose each is.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { unique } from '../base/collections.js';
import { refuse, type Finding } from '../base/diagnostics.js';
import { aboutFiles } from '../base/messages.js';
import { byText, naturally } from '../base/order.js';
import { literal } from '../base/spelling.js';
import { codeOf, isPresent, statOf } from '../base/system/files.js';
import { ROUND_FILES } from './files.js';

export interface ListedFile {
  /** Relative to the root, with forward slashes. */
  readonly name: string;
  readonly agent: string;
  readonly pathDecides: boolean;
}

export interface Listing {
  readonly root: string;
  readonly entries: readonly ListedFile[];
  /** The agents that have a folder, whether or not there is a file in it. */
  readonly folders: readonly string[];
}

export type Unlisted = { readonly root: string; readonly unread: Finding };

const AGENT = '{agent}';
const DOCUMENT = /\.(jsonl?|ya?ml|md)$/i;
const NO_AGENT = /^[.#~]|^readme(\.|$)|\.(bak|backup|old|orig|log|tmp|schema)(\.[^.]*)?$|~$/i;

export const isPattern = (path: string): boolean => path.includes(AGENT);

export const withAgent = (pattern: string, agent: string): string => pattern.replaceAll(AGENT, () => agent);

/** null where the name would lead out of the pattern's folder, or hide the file. An agent may have named itself. */
export function pathFor(pattern: string, agent: string): string | null {
  const isFit = agent.split('/').every((part) => /^[^.\\\p{Cc}][^\\\p{Cc}]{0,199}$/u.test(part));
  return isFit || !isPattern(pattern) ? withAgent(pattern, agent) : null;
}

/** Whether a folder's file of this name would be read as this agent's. */
export const isFileName = (agent: string): boolean =>
  !agent.includes('/') && pathFor('{agent}', agent) !== null && !NO_AGENT.test(`${agent}.md`);

export function listingOrRefuse(listing: Listing | Unlisted): Listing {
  return 'unread' in listing ? refuse(listing.unread, listing.root) : listing;
}

/** The pools or reports in a folder, or those that a pattern matches. */
export function discover(path: string, roster: readonly string[] = []): Listing | Unlisted {
  if (!isPattern(path)) {
    const names = namesIn(path);
    if (!Array.isArray(names)) return { root: path, unread: names };
    const nested = withSlash(roster).flatMap((agent) => {
      const inside = namesIn(join(path, dirname(agent)));
      const own = Array.isArray(inside)
        ? inside.filter((name) => name.replace(DOCUMENT, '') === basename(agent))
        : [];
      return documentsAmong(own).map((name) => `${dirname(agent)}/${name}`);
    });
    const entries = [...documentsAmong(names), ...nested].map((name) => ({
      name,
      agent: name.replace(DOCUMENT, ''),
      pathDecides: false,
    }));
    return { root: path, entries, folders: [] };
  }
  const listing = matchPattern(path, roster);
  if ('unread' in listing) return listing;
  const entries = listing.entries.flatMap((entry) => {
    const inside = statOf(join(listing.root, entry.name))?.isDirectory()
      ? namesIn(join(listing.root, entry.name))
      : null;
    return Array.isArray(inside)
      ? documentsAmong(inside).map((name) => ({ ...entry, name: `${entry.name}/${name}` }))
      : entry;
  });
  return { ...listing, entries };
}

/**
 * The paths of the files in a folder that may tell of earlier work, in their natural order, and the names of
 * what else is there.
 */
export function recordsIn(folder: string): { paths: string[]; unlisted: string[] } {
  const names = namesIn(folder);
  if (!Array.isArray(names)) refuse(names, folder);
  const isRound = names.includes(ROUND_FILES.start) && names.includes(ROUND_FILES.measurement);
  if (isRound) return { paths: [join(folder, ROUND_FILES.measurement)], unlisted: [] };
  const visible = names
    .filter((name) => !NO_AGENT.test(name.replace(/\.log(?=\.([ct]sv|jsonl|ndjson)$)/i, '')))
    .sort(naturally)
    // A round's folder stands for its measurement, and for nothing while it has none.
    .flatMap((name) => {
      if (DOCUMENT.test(name)) return name;
      if (isPresent(join(folder, name, ROUND_FILES.measurement))) return join(name, ROUND_FILES.measurement);
      return isRoundFolder(join(folder, name)) ? [] : name;
    });
  const isRecord = (name: string): boolean => /\.([ct]sv|ndjson)$/i.test(name) || DOCUMENT.test(name);
  return {
    paths: visible.filter(isRecord).map((name) => join(folder, name)),
    // Pages and JUnit files are what -o writes beside a measurement.
    unlisted: visible.filter((name) => !isRecord(name) && !/\.(html?|xml)$/i.test(name)),
  };
}

/** As `discover`, but one file is taken too. A file such as wt/ada/pool.yaml is of the agent whose folder it is in. */
export function discoverOrFile(path: string, roster: readonly string[] | null): Listing | Unlisted {
  const isAgent = (name: string): boolean => roster?.includes(name) ?? true;
  if (isPattern(path) || !isPresent(path) || statOf(path)?.isDirectory()) return discover(path, roster ?? []);
  const name = basename(path);
  const stem = name.replace(DOCUMENT, '');
  const steps = [...resolve(dirname(path)).split(sep), stem];
  const nested = withSlash(roster ?? []).find((agent) => `${steps.join('/')}/`.includes(`/${agent}/`));
  const owner = isAgent(stem) ? undefined : (nested ?? steps.findLast(isAgent));
  return {
    root: dirname(path),
    entries: [{ name, agent: owner ?? stem, pathDecides: owner !== undefined }],
    folders: [],
  };
}

/**
 * What exists of a pattern, file or folder. Agents come from the names on disk, and from the roster only
 * where they have a slash.
 */
export function matchPattern(pattern: string, roster: readonly string[] = []): Listing | Unlisted {
  const segments = pattern.replace(/\/+$/, '').split(process.platform === 'win32' ? /[/\\]/ : '/');
  const level = segments.findIndex(isPattern);
  const root = level === 0 ? '.' : segments.slice(0, level).join('/') || '/';
  const names = namesIn(root);
  if (!Array.isArray(names)) return { root, unread: names };

  const nested = withSlash(roster);
  const groups = new Set(
    nested.map((agent) => agent.split('/')[0]).filter((group) => !roster.includes(group!)),
  );
  const agentIn = agentMatcher(segments[level]!);
  const onDisk = names.flatMap((name) => agentIn(name) ?? []);
  const entries: ListedFile[] = [];
  const folders: string[] = [];
  for (const agent of [...onDisk.filter((name) => !NO_AGENT.test(name) && !groups.has(name)), ...nested]) {
    if (statOf(join(root, withAgent(segments[level]!, agent)))?.isDirectory()) folders.push(agent);
    const name = withAgent(segments.slice(level).join('/'), agent);
    if (isPresent(join(root, name))) entries.push({ name, agent, pathDecides: true });
  }
  return { root, entries, folders };
}

/** Gives the agent in a name that fits the pattern. */
export function agentMatcher(pattern: string): (name: string) => string | undefined {
  const [before = '', ...after] = pattern.split(AGENT).map(literal);
  const shape = new RegExp(`^${before}(.+)${after.join('\\1')}$`, 's');
  return (name) => shape.exec(name)?.[1];
}

/** The ids such as team/ada, but none that could lead out of the folder. */
function withSlash(roster: readonly string[]): string[] {
  return unique(roster).filter(
    (agent) => agent.includes('/') && agent.split(/[/\\]/).every((step) => !/^\.{0,2}$/.test(step)),
  );
}

function documentsAmong(names: readonly string[]): string[] {
  return names.filter((name) => DOCUMENT.test(name) && !NO_AGENT.test(name));
}

function namesIn(folder: string): string[] | Finding {
  try {
    return readdirSync(folder).sort(byText);
  } catch (error) {
    return aboutFiles.cannot_read(codeOf(error));
  }
}

/** Whether next has begun a round in this folder. */
export const isRoundFolder = (folder: string): boolean => isPresent(join(folder, ROUND_FILES.start));
