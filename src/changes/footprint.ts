// What a patch tells of its idea: the code that it adds, and where it acts.
import { hashOf, mixed } from '../base/hash.js';
import { byText } from '../base/order.js';
import { holds, lineCollector, linesFrom, type ChangedFile, type Patch, type Site } from './patch.js';
import { sketchOf, type Sketch } from './sketch.js';

/** Enough to tell one patch from another. */
const MAX_LINES = 50_000;

/** A longer line is data, and its start is enough. */
const LONGEST_LINE = 1000;

/** Agents note their work in such files, each in the same place. */
const PROSE = /\.(md|mdx|markdown|rst)$/i;

/** A line of a comment in most languages, or of none. */
const COMMENT = /^\s*($|\/\/|\/\*|\*|#(?!\w|\[)|--|;|%|<!--|"""|\(\*)/;

/** Takes the lines of a hunk in order, each with its sign. */
export function siteCollector(): {
  add: (sign: string, line: string) => void;
  take: () => Omit<Site, 'path'>;
} {
  const around = lineCollector();
  const rewritten = lineCollector();
  let before = { sign: ' ', line: '' };
  let oldLine = '';
  // A line with no word in it, such as a brace, stands all over a file.
  const note = (line: string): void => void (/\w/.test(line) && around.add(line));
  return {
    add(sign, written) {
      const line = sign === '+' ? '' : written.trim();
      if (sign !== ' ' && before.sign === ' ') note(before.line);
      if (sign === '-' || (sign === ' ' && before.sign !== ' ')) note(line);
      if (sign === '-' && line !== '') rewritten.add(`${oldLine}\n${line}`);
      if (sign !== '+') oldLine = line;
      before = { sign, line };
    },
    take: () => ({ around: around.take(), rewritten: rewritten.take() }),
  };
}

/** `patches` are an agent's own work. */
export function footprintOf(patches: readonly Patch[]): Footprint | null {
  if (patches.length === 0) return null;
  const sorted = patches.toSorted((a, b) => byText(a.path, b.path));
  return {
    code: sketchOf(addedCode(sorted)),
    sites: sorted.flatMap(({ path, site }) => (site && !PROSE.test(path) ? { path, ...site } : [])),
    digest: sorted.reduce(
      (digest, { path, added, removed }) =>
        removed.reduce(mixed, added.reduce(mixed, mixed(digest, hashOf(path)))),
      0,
    ),
  };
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
    },
  ];
}

/** What a patch tells of its idea. */
export interface Footprint {
  /** null where it adds too little to tell. */
  readonly code: Sketch | null;
  readonly sites: readonly Site[];
  /** The same for two patches that are the same. */
  readonly digest: number;
}
