// What can be said about a file, before its content is understood.
import { errors, notes, warnings } from './diagnostics.js';
import { series } from './words.js';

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

/** Says why a command did not succeed, to follow its name. */
export function commandFault(
  ending: { status: number | string } | { error: string },
  seconds: number,
): string {
  if ('status' in ending) return `ended with ${ending.status}`;
  if (ending.error === 'ETIMEDOUT') return `passed its time limit of ${seconds} s`;
  return ending.error === 'ENOBUFS'
    ? 'wrote an output that is too long'
    : `could not be run: ${systemError(ending.error)}`;
}

export const aboutFiles = {
  ...notes({
    waiting_for_lock: () => `Waiting for the run that holds this lock. If none is running, delete it.`,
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
    damaged_own_file: () =>
      'This file is not as cohort wrote it, or is of a later version. Restore it from git, or upgrade cohort.',
    round_has_no_result: () => 'This round is not allocated yet. See where it stands with cohort next.',
    lock_not_shared: (holder: string) =>
      `${holder} is at work here, and no task should be paid for twice. Let it finish, or end it. If none is running, delete this file.`,
    still_locked: (seconds: number) =>
      `Another run has held this lock for over ${seconds} s. If none is running, delete it.`,
  }),
};
