// One file's change. Lines are kept as hashes and outside the heap, so a diff of any size can be counted.
import { sum } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import type { LeftOutReason } from '../formats.js';

/** The hashes of some lines without their endings, sorted. */
export type Lines = Uint32Array;

export interface Patch {
  /** Its new name, or the old one of a deleted file. */
  readonly path: string;
  readonly status: 'added' | 'deleted' | 'renamed' | 'changed';
  /** The commit that made it, where a diff says. */
  readonly commit?: string | undefined;
  readonly added: Lines;
  readonly removed: Lines;
  /** The lines that were taken off both, for being no work. */
  readonly cancelled: Readonly<Partial<Record<LeftOutReason, number>>>;
  /** Absent where no diff gave its lines. */
  readonly site?: Omit<Site, 'path'> | undefined;
  /** The lines that it adds, or that a deleted file had, read anew. */
  readonly text: () => Iterable<string>;
  /** The lines that it removes from a file which stays. */
  readonly oldText?: () => Iterable<string>;
}

export const NO_LINES: Lines = new Uint32Array();

/** Gathers hashes. */
export function lineCollector(): { add: (line: string) => void; take: () => Lines } {
  let [hashes, size] = [new Uint32Array(16), 0];
  return {
    add(line) {
      if (size === hashes.length) hashes = merged([hashes, new Uint32Array(size)], false);
      hashes[size++] = hashOf(line);
    },
    take() {
      const lines = hashes.slice(0, size).sort();
      size = 0;
      return lines;
    },
  };
}

export function linesFrom(lines: Iterable<string>): Lines {
  const { add, take } = lineCollector();
  for (const line of lines) add(line);
  return take();
}

export function merged(parts: readonly Lines[], sorted = true): Uint32Array<ArrayBuffer> {
  const all = new Uint32Array(sum(parts.map((part) => part.length)));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return sorted ? all.sort() : all;
}

/** Each line of `others` takes away one that is the same. */
export function without(lines: Lines, others: Lines): Lines {
  if (others.length === 0) return lines;
  const kept = new Uint32Array(lines.length);
  let [size, at] = [0, 0];
  for (const line of lines) {
    while (at < others.length && others[at]! < line) at++;
    if (others[at] === line) at++;
    else kept[size++] = line;
  }
  return kept.slice(0, size);
}

export function holds(lines: Lines, line: string): boolean {
  const hash = hashOf(line);
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (lines[middle]! < hash) low = middle + 1;
    else high = middle;
  }
  return lines[low] === hash;
}

/** A binary file stands as one line: its object id, by which a move can be told. */
export function binaryPatch(path: string, status: Patch['status'], id: string): Patch {
  const line = linesFrom([id]);
  const [added, removed] = status === 'deleted' ? [NO_LINES, line] : [line, NO_LINES];
  return { path, status, added, removed, cancelled: {}, text: () => [] };
}

/** The patch less some lines, which are put down to a reason. */
export function reduced(
  patch: Patch,
  by: Pick<Patch, 'added' | 'removed' | 'site'>,
  reason: LeftOutReason,
): Patch {
  const [added, removed] = [without(patch.added, by.added), without(patch.removed, by.removed)];
  const lost = patch.added.length + patch.removed.length - added.length - removed.length;
  return lost === 0
    ? patch
    : {
        ...patch,
        added,
        removed,
        site: patch.site && {
          ...patch.site,
          around: without(patch.site.around, by.site?.around ?? NO_LINES),
          rewritten: without(patch.site.rewritten, by.site?.rewritten ?? NO_LINES),
        },
        cancelled: { ...patch.cancelled, [reason]: (patch.cancelled[reason] ?? 0) + lost },
      };
}

/** Where a patch acts in one file. Lines are hashes, without their indentation. */
export interface Site {
  readonly path: string;
  /** The lines that it removes, and the line before and after each change. */
  readonly around: Uint32Array;
  /**
   * The lines that it removes and the line after each change, each with the line before it, since the same
   * line may stand twice in a file.
   */
  readonly rewritten: Uint32Array;
  /** What each change replaces of the old file. null where the diff does not say. */
  readonly stretches: readonly Stretch[] | null;
}

/** From one line's number up to another's. An insertion replaces nothing, and has the same for both. */
export type Stretch = readonly [from: number, to: number];

/** One file that an agent changed. A binary file or a pure rename counts as one line. */
export interface ChangedFile {
  readonly path: string;
  readonly lines: number;
  /** A new file is in no part of the code. */
  readonly isNew?: boolean;
  /** The lines that were added. Two agents that added nearly the same code have one idea. */
  readonly added?: string;
  /** The lines that were removed. Two agents that rewrote the same lines may have one idea. */
  readonly removed?: string;
}

/** Agents note their work in such files, each in the same place. */
export const PROSE = /\.(md|mdx|markdown|rst)$/i;

/** A line of a comment in most languages, or of none. */
export const COMMENT = /^\s*($|\/\/|\/\*|\*|#(?!\w|\[)|--|;|%|<!--|"""|\(\*)/;
