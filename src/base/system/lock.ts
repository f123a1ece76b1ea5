// One run at a time on a file. The lock libraries tell a dead holder by a heartbeat, which a run
// that is busy computing cannot keep up. This lock names its holder's process.
import { readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { onExit } from 'signal-exit';
import { refuse, toDiagnostic, type Notify } from '../diagnostics.js';
import { aboutFiles } from '../messages.js';
import { realPaths, statOf } from './files.js';
import { errorCodeOf, refuseIfUnwritten } from './write.js';

/** A holder on another machine or in another container may have died unseen, so it is waited for only this long. */
const PATIENCE_SECONDS = 600;

/** Most holders are done within a few of these. */
const POLL_MS = 25;

/** The user is told of any longer wait. */
const SILENT_MS = 2000;

/** A lock is created and then written, so an empty one may be this young. */
const MOMENT_MS = 5000;

/** The locks that this process holds, since a library's caller may run two calls at once. */
const held = new Set<string>();

export function lockFileOf(file: string): string {
  const [target = file] = realPaths([file]);
  return join(dirname(target), `.${basename(target)}.lock`);
}

/** A holder that gives its name as `refusesOthersAs` is not waited for: other runs are refused with that name. */
export async function withLock<T>(
  file: string,
  work: () => Promise<T>,
  onWait: Notify,
  refusesOthersAs = '',
): Promise<T> {
  const path = lockFileOf(file);
  const start = Date.now();
  let hasSaid = false;
  for (let failure; (failure = create(path, refusesOthersAs)) !== null;) {
    if (failure !== 'EEXIST') refuseIfUnwritten(failure, path);
    const { state, name } = holderOf(path);
    const waited = Date.now() - start;
    if (state === 'dead') breakLock(path);
    else if (name !== '') refuse(aboutFiles.lock_not_shared(name), path);
    else if (state === 'unseen' && waited > 1000 * PATIENCE_SECONDS)
      refuse(aboutFiles.still_locked(PATIENCE_SECONDS), path);
    if (waited > SILENT_MS && !hasSaid) onWait(toDiagnostic(aboutFiles.waiting_for_lock(), path));
    hasSaid ||= waited > SILENT_MS;
    await new Promise((wake) => setTimeout(wake, POLL_MS));
  }
  held.add(resolve(path));
  const unlock = (): void => rmSync(path, { force: true });
  // The lock outlasts the commands that other handlers end.
  const stopWatching = onExit(unlock, { alwaysLast: true });
  return work().finally(() => {
    stopWatching();
    held.delete(resolve(path));
    unlock();
  });
}

const create = (path: string, name = ''): string | null =>
  errorCodeOf(() =>
    writeFileSync(path, `${process.pid} ${hostname()} ${processSpace()}${name && ` ${name}`}`, {
      flag: 'wx',
    }),
  );

/**
 * Returns BOOT/NAMESPACE, since containers may share a host name and each numbers its own processes. It is
 * empty outside Linux.
 */
function processSpace(): string {
  let space = '';
  errorCodeOf(() => (space = `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()}/`));
  errorCodeOf(() => (space += readlinkSync('/proc/self/ns/pid')));
  return space;
}

const bootOf = (space: string): string | undefined => /^(.+?)\//.exec(space)?.[1];

/** Only a process that we could see, or one from before this machine started, can be known to have died. */
function holderOf(path: string): { state: 'alive' | 'dead' | 'unseen'; name: string } {
  let text = '';
  if (errorCodeOf(() => (text = readFileSync(path, 'utf8')))) return { state: 'unseen', name: '' };
  const [pid, host, written, ...words] = text.trimEnd().split(' ');
  const name = words.join(' ');
  const ageMs = Date.now() - (statOf(path)?.mtimeMs ?? Infinity);
  if (host === undefined) return { state: ageMs > MOMENT_MS ? 'dead' : 'unseen', name };
  if (host !== hostname()) return { state: 'unseen', name };

  const ours = processSpace();
  const theirs = written ?? ours;
  const boot = bootOf(ours) && bootOf(written ?? '');
  if (boot ? boot !== bootOf(ours) : ageMs > 1000 * uptime()) return { state: 'dead', name };
  if (theirs !== ours) return { state: 'unseen', name };
  const isAlive =
    Number(pid) === process.pid
      ? held.has(resolve(path))
      : errorCodeOf(() => process.kill(Number(pid), 0)) !== 'ESRCH';
  return { state: isAlive ? 'alive' : 'dead', name };
}

/** One waiter at a time looks again and removes it, or a second could remove the lock that the first has just taken. */
function breakLock(path: string): void {
  const turn = `${path}.turn`;
  if (create(turn) === null) {
    if (holderOf(path).state === 'dead') rmSync(path, { force: true });
    rmSync(turn, { force: true });
  } else if (holderOf(turn).state === 'dead') rmSync(turn, { force: true });
}
