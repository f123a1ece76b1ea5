// What a patch tells of its idea: the code that it adds, and where it acts.
import { createHash } from 'node:crypto';
import { byText } from '../base/order.js';
import type { PatchName } from '../formats.js';
import { excerptOf } from './excerpt.js';
import {
  COMMENT,
  holds,
  lineCollector,
  linesFrom,
  NO_LINES,
  PROSE,
  type ChangedFile,
  type Patch,
  type Site,
} from './patch.js';
import { sketchOf, type Sketch } from './sketch.js';

/** Enough to tell one patch from another. */
const MAX_LINES = 50_000;

/** A longer line is data, and its start is enough. */
const LONGEST_LINE = 1000;

/** Takes the lines of a hunk in order, each with its sign. `first` is the number of its first old line. */
export function siteCollector(first: number | null = null): {
  add: (sign: string, line: string) => void;
  take: () => Omit<Site, 'path'>;
} {
  const around = lineCollector();
  const rewritten = lineCollector();
  let before = { sign: ' ', line: '' };
  let oldLine = '';
  let number = first ?? 0;
  const stretches: [number, number][] = [];
  // A line with no word in it, such as a brace, stands all over a file.
  const note = (line: string): void => void (/\w/.test(line) && around.add(line));
  return {
    add(sign, written) {
      const line = sign === '+' ? '' : written.trim();
      if (sign !== ' ' && before.sign === ' ') note(before.line);
      if (sign === '-' || (sign === ' ' && before.sign !== ' ')) note(line);
      const endsChange = sign === ' ' && before.sign !== ' ' && /\w/.test(oldLine) && /\w/.test(line);
      if ((sign === '-' && line !== '') || endsChange) rewritten.add(`${oldLine}\n${line}`);
      if (sign !== ' ' && (before.sign === ' ' || stretches.length === 0)) stretches.push([number, number]);
      if (sign === '-') stretches.at(-1)![1]++;
      if (sign !== '+') [oldLine, number] = [line, number + 1];
      before = { sign, line };
    },
    take: () => ({
      around: around.take(),
      rewritten: rewritten.take(),
      stretches: first === null ? null : stretches,
    }),
  };
}

/** `patches` are an agent's own work. */
export function footprintOf(patches: readonly Patch[]): Footprint | null {
  const sorted = patches.filter(({ path }) => !LEFT_BEHIND.test(path)).sort((a, b) => byText(a.path, b.path));
  if (sorted.length === 0) return null;
  const code = sorted.filter(({ path }) => !PROSE.test(path));
  return {
    digest: digestOf(sorted),
    ...excerptOf(sorted),
    code: sketchOf(addedCode(sorted)),
    sites: code.flatMap(({ path, site, status }) =>
      site && status !== 'added' && site.stretches?.length !== 0 ? { path, ...site } : [],
    ),
    touched: sorted.flatMap(({ path, site, status }) =>
      status === 'added' ? { path, ...NEW_FILE } : site ? { path, ...site } : [],
    ),
    newFiles: code.flatMap(({ path, status }) => (status === 'added' ? path : [])),
  };
}

/**
 * The same for the same change between the same lines, however much context its diff has. Ideas files store
 * it, so it must never change.
 */
function digestOf(patches: readonly Patch[]): string {
  const hash = createHash('sha256');
  for (const { path, added, removed, site } of patches)
    hash.update(`${path}\0${added.join()}\0${removed.join()}\0${site?.around.join() ?? ''}\0`);
  return hash.digest('hex').slice(0, 16);
}

/** Without the comment that a new file opens with, since a licence is the same in all of them. */
function* addedCode(patches: readonly Patch[]): Generator<string> {
  let room = MAX_LINES;
  for (const patch of patches) {
    let [inHeader, inBlock] = [patch.status === 'added', false];
    for (const line of patch.added.length > 0 ? patch.text() : []) {
      if (room-- <= 0) return;
      inHeader &&= inBlock || COMMENT.test(line);
      if (inHeader)
        inBlock = (line.match(/\/\*|\*\/|<!--|-->|"""/g)?.length ?? 0) % 2 === 1 ? !inBlock : inBlock;
      else if (holds(patch.added, line)) yield line.slice(0, LONGEST_LINE);
    }
  }
}

/** A caller's entry may hold anything else under these keys, such as a count, which tells nothing here. */
export function patchFrom({ path, added, removed }: ChangedFile): Patch[] {
  const [come, gone] = [added, removed].map((text) => (typeof text === 'string' ? text.split(/\r?\n/) : []));
  if (come!.length + gone!.length === 0) return [];
  const site = siteCollector();
  for (const line of gone!) site.add('-', line);
  const status = gone!.length === 0 ? 'added' : 'changed';
  return [
    {
      path,
      status,
      added: linesFrom(come!),
      removed: linesFrom(gone!),
      cancelled: {},
      site: site.take(),
      text: () => come!,
      oldText: () => gone!,
    },
  ];
}

/** What a patch tells of its idea. */
export interface Footprint extends PatchName {
  /** null where it adds too little to tell. */
  readonly code: Sketch | null;
  /** Where it changes code that was there. */
  readonly sites: readonly Site[];
  /** Where it changes any file, for telling what would conflict. */
  readonly touched: readonly Site[];
  /** The files of code that it adds. */
  readonly newFiles: readonly string[];
  /** What a judge is shown of it. */
  readonly excerpt: string;
}

/** Two patches that add one file conflict at its top. */
const NEW_FILE = { around: NO_LINES, rewritten: linesFrom(['']), stretches: [[1, 1]] } as const;

/** What running a program or an editor leaves behind. It says nothing of an idea. */
const LEFT_BEHIND = /\.(log|out|err|pid|tmp|temp|bak|orig|rej|swp|pyc|tsbuildinfo)$|(^|\/)\.DS_Store$/i;
