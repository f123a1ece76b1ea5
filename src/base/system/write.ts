import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

import { refuse } from '../diagnostics.js';
import { aboutFiles } from '../messages.js';
import { codeOf, isPresent, statOf } from './files.js';

/** Runs a write, and gives the system's name for what went wrong, or null. */
export function errorCodeOf(write: () => unknown): string | null {
  try {
    write();
    return null;
  } catch (error) {
    return codeOf(error);
  }
}

/** Stops the run where a write to `path` has failed, or would. */
export function refuseIfUnwritten(failure: string | null, path: string): void {
  if (failure) refuse(aboutFiles.cannot_write(failure), path);
}

/** The file that a write to this path lands in, through any link. */
function targetOf(path: string): string {
  if (statOf(path)) return realpathSync(path);
  return isPresent(path) ? resolve(dirname(path), readlinkSync(path)) : path;
}

/** The descriptor that a path such as /dev/stdout stands for. */
function descriptorOf(path: string): number | undefined {
  const [, stream, number] = /^\/(?:dev\/std(out|err)|(?:dev|proc\/self)\/fd\/(\d+))$/.exec(path) ?? [];
  return stream ? (stream === 'out' ? 1 : 2) : number ? Number(number) : undefined;
}

/** What would keep `replaceFile` from writing, as far as can be told beforehand. */
export function whyUnwritable(path: string): string | null {
  const old = statOf(path);
  if (old?.isDirectory()) return 'EISDIR';
  if (old && (!old.isFile() || descriptorOf(path) !== undefined)) return null;
  return errorCodeOf(() => accessSync(`${dirname(targetOf(path))}/.`, constants.W_OK));
}

/** Writes beside the file and then renames, so that the old file stays whole until the new one is. */
export async function replaceFile(
  path: string,
  pieces: Iterable<string | Uint8Array>,
): Promise<string | null> {
  const old = statOf(path);
  // /dev/null and pipes cannot be replaced, and nor must be the log that the shell sends our output to.
  const stream = old?.isFile() ? descriptorOf(path) : old ? path : undefined;
  if (stream !== undefined)
    return errorCodeOf(() =>
      writeFileSync(stream, Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)))),
    );

  // The library makes one write, which a full disk can cut short with no error, so we fill its file ourselves.
  const fill = (temporary: string): void => {
    for (const piece of pieces) appendFileSync(temporary, piece);
  };
  // It loads Node's crypto, which a run that writes nothing can do without.
  const { default: writeFileAtomic } = await import('write-file-atomic');
  return writeFileAtomic(targetOf(path), '', { tmpfileCreated: fill }).then(() => null, codeOf);
}

/** From path to text. Each is written beside its place first, so that a full disk changes none of them. */
export async function replaceAll(files: ReadonlyMap<string, string>): Promise<void> {
  const all = [...files].map(([path, text]) => {
    const target = targetOf(path);
    return { path, text, target, staged: join(dirname(target), `.${basename(target)}.${process.pid}.tmp`) };
  });
  // One file needs no staging, and may be a stream.
  const [first, second] = all;
  if (first && !second) return refuseIfUnwritten(await replaceFile(first.path, [first.text]), first.path);
  try {
    for (const { path, text, staged } of all)
      refuseIfUnwritten(
        errorCodeOf(() => writeFileSync(staged, text, { mode: statOf(path)?.mode })),
        path,
      );
    for (const [done, { path, staged, target }] of all.entries()) {
      const failure = errorCodeOf(() => renameSync(staged, target));
      if (failure && done > 0)
        refuse(aboutFiles.partly_written(failure, [...files.keys()].slice(0, done)), path);
      refuseIfUnwritten(failure, path);
    }
  } finally {
    for (const { staged } of all) errorCodeOf(() => rmSync(staged));
  }
}

export const makeFolderOf = (path: string): string | null =>
  errorCodeOf(() => mkdirSync(dirname(path), { recursive: true }));

/** Creates all of the files or none, and overwrites nothing. */
export function createFiles(files: ReadonlyMap<string, string>): string | null {
  const made: string[] = [];
  const failure = errorCodeOf(() => {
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
  return errorCodeOf(() => appendFileSync(path, text));
}
