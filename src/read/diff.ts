import { parsePatch, type StructuredPatch } from 'diff';
import { finding, type Finding } from '../messages/diagnostics.js';
import { sum } from '../model/collections.js';
import type { ChangedFile } from '../model/report.js';
import { decode } from './syntax/decode.js';

/** The files that a unified diff changes, or why it cannot be read. An empty diff changes none. */
export function readDiff(bytes: Buffer): ChangedFile[] | Finding {
  const text = decode(bytes, true)?.text;
  if (text === undefined) return finding('binary_file');
  let patches: StructuredPatch[];
  try {
    patches = parsePatch(text.replace(/^Binary files (.+) and (.+) differ$/gm, binaryHeader(text)));
  } catch (error) {
    return finding('bad_diff', (error as Error).message.slice(0, 200));
  }
  const files = patches.flatMap((patch) => {
    const path = pathOf(patch);
    const lines = sum(
      patch.hunks.map((hunk) => hunk.lines.filter((line) => line[0] === '+' || line[0] === '-').length),
    );
    return path === null ? [] : { path, lines: Math.max(1, lines) };
  });
  return files.length === 0 && text.trim() !== '' ? finding('bad_diff', 'it names no file') : files;
}

/** Plain diff names a binary file in one sentence only, where git gives it a header too. */
function binaryHeader(text: string): string {
  return /^diff --git /m.test(text) ? '$&' : '--- $1\n+++ $2';
}

/** The new name, or the old one of a deleted file, less the a/ or b/ that marks the side. */
function pathOf({ oldFileName: before, newFileName: after, isGit }: StructuredPatch): string | null {
  const names = [after, before].filter((name): name is string => name !== undefined && name !== '/dev/null');
  const [name, other] = names;
  if (name === undefined) return null;
  const withoutSide = (path: string): string => path.slice(path.indexOf('/') + 1);
  const sidesDiffer = other !== undefined && other !== name && withoutSide(other) === withoutSide(name);
  const marked = other !== name && (isGit ? /^[abciow]\// : /^[ab]\//).test(name);
  return (marked || sidesDiffer ? withoutSide(name) : name).replace(/^\.\//, '');
}
