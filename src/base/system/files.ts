import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { asUtf8 } from '../decode.js';
import { refuse, type Finding } from '../diagnostics.js';
import { MAX_INPUT_BYTES, MAX_RESULT_BYTES, MAX_TRANSCRIPT_BYTES, mebibytes } from '../limits.js';
import { mentionsResult } from '../lines.js';
import { aboutFiles } from '../messages.js';

/** The name of a system error, such as ENOENT. Its message would hold a path of this machine. */
export function codeOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  return code;
}

export function statOf(path: string): Stats | null {
  try {
    return statSync(path);
  } catch {
    return null;
  }
}

/** Whether there is anything at a path, if only a broken link. */
export function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return codeOf(error) === 'EACCES';
  }
}

export function isSameFile(a: Stats | null, b: Stats | null): boolean {
  return a !== null && b !== null && a.ino === b.ino && a.dev === b.dev;
}

/** A file that was found, and not named: it is never waited for, and never read past the limit. */
export function readDiscoveredFile(path: string, limit = MAX_TRANSCRIPT_BYTES): Content {
  return withFile(path, constants.O_NONBLOCK, (descriptor, stats) => {
    if (!stats.isFile())
      return { unread: aboutFiles.cannot_read(stats.isDirectory() ? 'EISDIR' : 'special') };
    // The shell creates the file that our output is sent to before we start.
    if (stats.size === 0 && isSameFile(stats, statOf('/dev/stdout'))) return { ours: true };
    // A large result of ours may lie among the pools. Its first line is enough to pass it over.
    const head =
      stats.size > MAX_INPUT_BYTES && limit === MAX_TRANSCRIPT_BYTES ? readUpTo(descriptor, 100, 0) : '';
    if (/^[\s{"]*format"?: ?"?cohort\/\w/.test(head.toString())) return { ours: true };
    return stats.size <= limit ? { bytes: readUpTo(descriptor, stats.size) } : tooLarge(limit);
  });
}

/** A file that the user named. It may be a pipe, as in <(cohort allocate … -o -). A result of ours may pass `limit`. */
export function readNamed(path: string, limit = MAX_INPUT_BYTES): Content {
  return withFile(path, 0, (descriptor, stats) => {
    if (stats.size > MAX_RESULT_BYTES) return tooLarge(MAX_RESULT_BYTES);
    const bytes = stats.isFile() ? readUpTo(descriptor, stats.size) : readToEnd(descriptor);
    if (bytes.length > MAX_RESULT_BYTES) return tooLarge(MAX_RESULT_BYTES);
    return bytes.length <= limit || mentionsResult(bytes) ? { bytes } : tooLarge(limit);
  });
}

/** Reads a JSON file that only cohort writes. Returns undefined where it is not JSON, which no repair should hide. */
export function readOwnJson(path: string): unknown {
  const content = readDiscoveredFile(path, MAX_RESULT_BYTES);
  if ('unread' in content) refuse(content.unread, path);
  try {
    return 'bytes' in content ? JSON.parse(content.bytes.toString()) : undefined;
  } catch {
    return undefined;
  }
}

const tooLarge = (limit: number): Content => ({ unread: aboutFiles.too_large(mebibytes(limit)) });

/** The files that were read since `watchReads`, as the system tells them apart, so that a link is caught too. */
let filesRead: Set<string> | undefined;

const identityOf = ({ dev, ino }: Stats): string => `${dev} ${ino}`;

export function watchReads(): void {
  filesRead = new Set();
}

export function wasRead(path: string): boolean {
  const stats = statOf(path);
  return stats !== null && stats.isFile() && filesRead?.has(identityOf(stats)) === true;
}

function withFile(path: string, flags: number, read: (descriptor: number, stats: Stats) => Content): Content {
  let descriptor: number | undefined;
  try {
    descriptor = path === '/dev/stdin' ? 0 : openSync(path, constants.O_RDONLY | flags);
    const stats = fstatSync(descriptor);
    filesRead?.add(identityOf(stats));
    return read(descriptor, stats);
  } catch (error) {
    const code = codeOf(error);
    return {
      unread: aboutFiles.cannot_read(
        code === 'ENOENT' && isPresent(path) ? 'link' : code === 'ENXIO' ? 'special' : code,
      ),
    };
  } finally {
    if (descriptor) closeSync(descriptor);
  }
}

/** The first lines of a regular file, or nothing. That is no read of it as an input. */
export function startOfFile(path: string): string {
  const START_BYTES = 1 << 16;
  let descriptor: number | undefined;
  try {
    descriptor = statOf(path)?.isFile() ? openSync(path, 'r') : undefined;
    return descriptor === undefined ? '' : asUtf8(readUpTo(descriptor, START_BYTES, 0)).toString();
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function readUpTo(descriptor: number, size: number, from: number | null = null): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  let filled = 0;
  for (let got = 1; got > 0 && filled < size; filled += got)
    got = readSync(descriptor, bytes, filled, size - filled, from === null ? null : from + filled);
  return bytes.subarray(0, filled);
}

function readToEnd(descriptor: number): Buffer {
  const CHUNK = 1 << 20;
  const chunks = [readUpTo(descriptor, CHUNK)];
  while (chunks.at(-1)!.length === CHUNK && chunks.length * CHUNK <= MAX_RESULT_BYTES)
    chunks.push(readUpTo(descriptor, CHUNK));
  return Buffer.concat(chunks);
}

export function realPaths(paths: readonly string[]): Set<string> {
  return new Set(
    paths.flatMap((path) => {
      try {
        return realpathSync(path);
      } catch {
        return [];
      }
    }),
  );
}

/** A file's bytes, the reason that there are none, or the word that it is a result of ours, left unread. */
export type Content = { readonly bytes: Buffer } | { readonly unread: Finding } | { readonly ours: true };

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
