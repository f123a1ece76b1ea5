// What can be said about a file, before its content is understood.
import { errors, notes, warnings } from './diagnostics.js';
import { series, type Sentences } from './words.js';

const UNREADABLE: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ELOOP: 'it is a loop of links',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would pass the limit on file size',
  EROFS: 'the file system is read-only',
  link: 'it is a link to nothing',
  special: 'it is a pipe, socket or device, not a regular file',
};

export const systemError = (code: string): string => UNREADABLE[code] ?? `the system says ${code}`;

/** Why the user's command gave no answer. */
export const commandFaults = {
  late: (seconds: number) => `it gave no answer within ${seconds} s (see --judge-time-limit)`,
  notRun: (code: string) =>
    code === 'ENOBUFS' ? 'its answer is too long' : `it could not be run: ${systemError(code)}`,
} satisfies Sentences;

export const aboutFiles = {
  ...notes({
    waiting_for_lock: (seconds: number) =>
      `Waiting up to ${seconds} s for the run that holds this lock. If none is running, delete it.`,
  }),
  ...warnings({
    cannot_read: (code: string) => `Cannot read this: ${systemError(code)}.`,
    too_large: (mebibytes: number) => `This file is over the limit of ${mebibytes} MiB.`,
    bad_bytes: () => 'Some bytes of this file are not UTF-8, and cannot be read. Save it as UTF-8.',
  }),
  ...errors({
    cannot_write: (code: string) => `Cannot write this file: ${systemError(code)}. Nothing was changed.`,
    partly_written: (code: string, changed: readonly string[]) =>
      `Cannot write this file: ${systemError(code)}. These were already replaced: ${series(changed, Infinity)}.`,
    still_locked: (seconds: number) =>
      `Another run has held this lock for over ${seconds} s. If none is running, delete it.`,
  }),
};
