import {
  appendFileSync,
  closeSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { codeOf, isPresent, statOf } from './files.js';

/** Runs a write, and gives the system's name for what went wrong, or null. */
function attempt(write: () => void): string | null {
  try {
    write();
    return null;
  } catch (error) {
    return codeOf(error);
  }
}

/** Writes beside the file and then renames, so that the old file stays whole until the new one is. */
export function replaceFile(path: string, pieces: Iterable<string>): string | null {
  const old = statOf(path);
  // /dev/null and pipes cannot be replaced, and must not be.
  if (old && !old.isFile()) return attempt(() => writeFileSync(path, [...pieces].join('')));
  return attempt(() => {
    const target = old
      ? realpathSync(path)
      : isPresent(path)
        ? resolve(dirname(path), readlinkSync(path))
        : path;
    const temporary = join(dirname(target), `.cohort-${process.pid}-${process.hrtime.bigint()}.tmp`);
    const descriptor = openSync(temporary, 'wx');
    try {
      try {
        if (old) fchmodSync(descriptor, old.mode);
        for (const piece of pieces) writeFileSync(descriptor, piece);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      renameSync(temporary, target);
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
  });
}

/** Creates all of the files or none, and overwrites nothing. */
export function createFiles(files: ReadonlyMap<string, string>): string | null {
  const made: string[] = [];
  const failure = attempt(() => {
    for (const [path, text] of files) {
      const folder = mkdirSync(dirname(path), { recursive: true });
      if (folder) made.push(folder);
      closeSync(openSync(path, 'wx'));
      made.push(path);
      writeFileSync(path, text);
    }
  });
  if (failure) for (const path of made) rmSync(path, { recursive: true, force: true });
  return failure;
}

export function appendTo(path: string, text: string): string | null {
  return attempt(() => appendFileSync(path, text));
}
