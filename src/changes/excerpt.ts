// The part of a patch that a judge is shown: its files, and the changed lines that say most.
import { groupBy, sum, unique } from '../base/collections.js';
import { clip, series } from '../base/words.js';
import { COMMENT, holds, PROSE, type Lines, type Patch } from './patch.js';

/** In characters. A judge that saw this much of real branches had precision 0.75, against 0.66 with no patch. */
const ROOM = 900;
const LONGEST_LINE = 120;

/** So many files are named, and lines are taken from fewer. */
const NAMED_FILES = 6;
const QUOTED_FILES = 3;

/** So many lines of each side of a file are looked at. */
const SCANNED = 400;

/** These follow from a change, and are not it. */
const TEST = /(^|[/._-])(tests?|specs?|bench\w*|fixtures?|snapshots?)([/._-]|$)/i;
const IMPORT = /^(import|from|use|using|require|package|#include)\b/;

/** Such a file is named, and never quoted. */
const SECRET =
  /(^|\/)(\.env(\..*)?|\.(npmrc|netrc|pypirc)|id_\w+|.*(credential|secret)s?(\.(json|ya?ml|toml))?)$|\.(pem|key|env)$/i;

/** A template such as .env.example has the name of a file of secrets, and holds none. */
export const mayHoldSecrets = (path: string): boolean =>
  SECRET.test(path) && !/\.(example|sample|template|dist|defaults?)$/i.test(path);

export const isTest = (path: string): boolean => TEST.test(path);

/** Code says most of a change, then its tests, and prose least. */
export const asideRank = (path: string): number => (PROSE.test(path) ? 2 : Number(isTest(path)));

export function excerptOf(patches: readonly Patch[]): { files: string[]; excerpt: string } {
  const sizeOf = ({ added, removed }: Patch): number => added.length + removed.length;
  const ranked = patches.toSorted((a, b) => asideRank(a.path) - asideRank(b.path) || sizeOf(b) - sizeOf(a));
  const paths = unique(ranked.map(({ path }) => path));
  const lines = [clip(series(paths, NAMED_FILES), ROOM / 3)];
  const quoted = ranked.filter(({ path }) => !SECRET.test(path)).slice(0, QUOTED_FILES);
  for (const [at, patch] of quoted.entries()) {
    const left = ROOM - lines.join('\n').length;
    const room = at === quoted.length - 1 ? left : 0.6 * left;
    const [gone, come] =
      patch.status === 'deleted' ? [patch.text(), []] : [patch.oldText?.() ?? [], patch.text()];
    const removed = tellingLines(gone, patch.removed, '-', room / 3);
    lines.push(
      ...removed,
      ...tellingLines(come, patch.added, '+', room - sum(removed.map(({ length }) => length + 1))),
    );
  }
  return { files: paths.slice(0, NAMED_FILES), excerpt: lines.join('\n') };
}

/** Code before comments, and each line once. `own` are the lines that are the agent's work. */
function tellingLines(text: Iterable<string>, own: Lines, sign: string, room: number): string[] {
  const worded: string[] = [];
  for (const line of text) {
    if (/[\p{L}\p{N}]/u.test(line) && holds(own, line)) worded.push(line.trim());
    if (worded.length === SCANNED) break;
  }
  const isAside = (line: string): number => Number(COMMENT.test(line) || IMPORT.test(line));
  const lines = groupBy(unique(worded), isAside);
  return [...(lines.get(0) ?? []), ...(lines.get(1) ?? [])]
    .map((line) => `${sign} ${clip(line, LONGEST_LINE)}`)
    .filter(({ length }) => (room -= length + 1) >= 0);
}
