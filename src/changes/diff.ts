// Counts a unified diff a line at a time. The `diff` package needs all of it in the heap, knows no bare
// @@, and passes over lines that it does not understand, which would give a label from a part.
import { stripVTControlCharacters } from 'node:util';
import { asUtf8 } from '../base/decode.js';
import type { Finding } from '../base/diagnostics.js';
import { lineReader, type LineReader } from '../base/lines.js';
import { gitNames, nameIn, pathOf } from './diff-names.js';
import { siteCollector } from './footprint.js';
import { aboutChanges, diffFaults } from './messages.js';
import { binaryPatch, lineCollector, merged, without, type Lines, type Patch, type Site } from './patch.js';

/** One file's part of a diff, as far as it has been read. */
interface Section {
  names: [string | null, string | null];
  /** From git's own header, whose names are never /dev/null. */
  readonly isGit: boolean;
  renamedTo?: string;
  status: Patch['status'];
  /** The object ids before and after. */
  ids: string[];
  body: 'none' | 'promised' | 'hunks' | 'binary';
  readonly commit: string | undefined;
  readonly added: Lines[];
  readonly removed: Lines[];
  endings: number;
  readonly sites: Omit<Site, 'path'>[];
  /** The lines of each hunk, as views of the diff. */
  readonly hunks: Buffer[];
}

class Uncountable extends Error {}

/** An empty diff changes no file. */
export function readDiff(bytes: Buffer): Patch[] | Finding {
  try {
    const patches = sectionsOf(asUtf8(bytes)).map(patchOf);
    if (patches.length === 0 && /[^\s\ufeff]/.test(bytes.toString('utf8', 0, 10_000)))
      throw new Uncountable(diffFaults.noFile());
    return patches;
  } catch (error) {
    if (error instanceof Uncountable) return aboutChanges.bad_diff(error.message);
    throw error;
  }
}

const plain = (line: string): string =>
  (line.includes('\u001b') ? stripVTControlCharacters(line) : line).replace(/\r$/, '');

function sectionsOf(bytes: Buffer): Section[] {
  const lines = lineReader(bytes, plain);
  const sections: Section[] = [];
  const submodules: string[] = [];
  let [commit, inMail] = [undefined as string | undefined, false];
  // null amid prose, where a line may begin with - or + and mean nothing.
  let section = null as Section | null;
  const begin = (names: Section['names'], isGit: boolean, status: Patch['status'] = 'changed'): Section => {
    section = {
      names,
      isGit,
      status,
      ids: [],
      body: 'none',
      commit,
      added: [],
      removed: [],
      endings: 0,
      sites: [],
      hunks: [],
    };
    sections.push(section);
    return section;
  };

  while (lines.current !== null) {
    const [line, number] = [lines.current, lines.number];
    const startsFile = isFileHeader(lines);
    const match = (pattern: RegExp): string[] => pattern.exec(line)?.slice(1) ?? [];
    const [[both], [id], [action, named], [submodule], binary] = [
      match(/^diff --git (.+)/),
      match(/^(?:From|commit) ([\da-f]{40,64})\b/),
      match(/^\*\*\* (Update|Add|Delete) File: (.+)/),
      match(/^Submodule (.+?) (?:contains |[\da-f]+\.\.)/),
      match(/^(?:Binary files|Files) (.+) and (.+) differ$/),
    ];
    lines.advance();

    if (both) {
      inMail = false;
      begin(gitNames(both), true);
    } else if (id) [commit, inMail, section] = [id, true, null];
    else if (inMail) continue;
    else if (startsFile) {
      const names = [line, lines.current]
        .map((side) => nameIn(side.slice(4)))
        .map((name) => (name === '/dev/null' ? null : name));
      const file =
        section?.isGit && section.body === 'none' && belongs(section, names)
          ? section
          : begin([names[0]!, names[1]!], false);
      file.body = 'promised';
      if (names.includes(null)) file.status = names[0] === null ? 'added' : 'deleted';
      lines.advance();
    } else if (named) {
      const file = begin(
        [named, named],
        false,
        action === 'Add' ? 'added' : action === 'Delete' ? 'deleted' : 'changed',
      );
      if (/^[-+ ]/.test(lines.current ?? '')) readHunk(lines, file, null);
    } else if (binary.length > 0 || line === 'GIT binary patch') {
      const names = binary.map((name) => (name === '/dev/null' ? null : nameIn(name)));
      (section?.isGit && section.body === 'none'
        ? section
        : begin([names[0] ?? null, names[1] ?? null], false)
      ).body = 'binary';
    } else if (submodule) submodules.push(submodule);
    else if (line === '-- ' || line === '--' || line.startsWith('```') || line === '*** End Patch')
      section = null;
    else if (/^(@@@|diff --(cc|combined) |Only in |\* Unmerged)/.test(line))
      throw new Uncountable(diffFaults.notCounted(number, line));
    else if (line.startsWith('@@')) {
      if (!section) throw new Uncountable(diffFaults.stray(number));
      const [, start, old = 1, now = 1] = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line) ?? [];
      readHunk(lines, section, start ? { start: Number(start), old: Number(old), now: Number(now) } : null);
    } else if (section && /^[-+]|^\W{0,3}(\.\.\.|…)|^\W.*\btruncated\b/.test(line))
      throw new Uncountable(diffFaults.stray(number));
    else if (section) readHeader(section, line);
  }

  const unseen = submodules.find(
    (path) => !sections.some(({ names }) => pathOf(...names).startsWith(`${path}/`)),
  );
  if (unseen) throw new Uncountable(diffFaults.submodule(unseen));
  return sections;
}

const isFileHeader = ({ current, next }: LineReader): boolean =>
  !!current?.startsWith('--- ') && !!next?.startsWith('+++ ');

/** A section with no lines, such as a pure rename, may be followed by another file that has no git header. */
const belongs = ({ names: own, renamedTo }: Section, names: readonly (string | null)[]): boolean =>
  names.some(
    (name) => name !== null && (own.includes(name) || (renamedTo !== undefined && name.endsWith(renamedTo))),
  );

function readHeader(section: Section, line: string): void {
  const [, how, name] = /^(rename to|copy to|\*\*\* Move to:) (.+)/.exec(line) ?? [];
  if (name)
    Object.assign(section, { renamedTo: nameIn(name), status: how === 'copy to' ? 'changed' : 'renamed' });
  if (/^(new|deleted) file mode/.test(line)) section.status = line.startsWith('new') ? 'added' : 'deleted';
  section.ids = /^index ([\da-f]+)\.\.([\da-f]+)/.exec(line)?.slice(1) ?? section.ids;
}

/**
 * `sizes` are where the old side starts, and how many lines each side has. With none, the hunk runs as far as
 * its lines look like a hunk's.
 */
function readHunk(
  lines: LineReader,
  section: Section,
  sizes: Record<'start' | 'old' | 'now', number> | null,
): void {
  const [start, added, removed] = [lines.offset, lineCollector(), lineCollector()];
  // A side with no lines gives the number of the line before it.
  const site = siteCollector(sizes && sizes.start + Number(sizes.old === 0));
  let { old, now } = sizes ?? { old: Infinity, now: Infinity };
  // A diff removes and adds the same line in one run of changes only where its ending differs.
  const endRun = (): void => {
    const [gone, come] = [removed.take(), added.take()];
    if (gone.length + come.length === 0) return;
    section.removed.push(without(gone, come));
    section.added.push(without(come, gone));
    section.endings += 2 * (come.length - section.added.at(-1)!.length);
  };
  for (let line = lines.current; old > 0 || now > 0; lines.advance(), line = lines.current) {
    const sign = line === '' ? ' ' : line?.[0];
    if (!sizes && (!/[-+ \\]/.test(sign ?? '') || isFileHeader(lines) || line === '-- ')) break;
    if (sign === '+' || sign === ' ') now--;
    if (sign === '-' || sign === ' ') old--;
    if (!/[-+ \\]/.test(sign ?? '') || old < 0 || now < 0)
      throw new Uncountable(diffFaults.shortHunk(lines.number));
    if (/^[-+]Subproject commit [\da-f]{7}/.test(line!))
      throw new Uncountable(diffFaults.submodule(pathOf(...section.names)));
    if (sign !== '\\') site.add(sign!, line!.slice(1));
    if (sign === ' ') endRun();
    else if (sign !== '\\') (sign === '+' ? added : removed).add(line!.slice(1));
  }
  endRun();
  section.sites.push(site.take());
  section.body = 'hunks';
  section.hunks.push(lines.since(start));
}

function patchOf(section: Section): Patch {
  const { names, renamedTo, status, ids, body, commit, endings, hunks } = section;
  const path = renamedTo ?? pathOf(...names);
  const isCut =
    body === 'promised' || (body === 'none' && section.isGit && status === 'changed' && ids.length > 0);
  if (isCut) throw new Uncountable(diffFaults.noHunk(path));
  if (body === 'binary')
    return { ...binaryPatch(path, status, ids[status === 'deleted' ? 0 : 1] ?? path), commit };
  function* signed(sign: string): Generator<string> {
    for (const hunk of hunks)
      for (const lines = lineReader(hunk, plain); lines.current !== null; lines.advance())
        if (lines.current.startsWith(sign)) yield lines.current.slice(1);
  }
  const isNumbered = section.sites.every(({ stretches }) => stretches);
  return {
    path,
    status,
    commit,
    added: merged(section.added),
    removed: merged(section.removed),
    cancelled: endings > 0 ? { line_endings: endings } : {},
    site: {
      around: merged(section.sites.map(({ around }) => around)),
      rewritten: merged(section.sites.map(({ rewritten }) => rewritten)),
      stretches: isNumbered ? section.sites.flatMap(({ stretches }) => stretches ?? []) : null,
    },
    text: () => signed(status === 'deleted' ? '-' : '+'),
    oldText: () => (status === 'deleted' ? [] : signed('-')),
  };
}
