// One run at a time on a file. The lock libraries tell a dead holder by a heartbeat, which a run
// that is busy computing cannot keep up. This lock names its holder's process.
import { readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { onExit } from 'signal-exit';
import { refuse, toDiagnostic, type Notify } from '../diagnostics.js';
import { aboutFiles } from '../messages.js';
import { realPaths, statOf } from './files.js';
import { errorCodeOf, refuseIfUnwritten } from './write.js';

/** The holder may be waiting for a judge, or searching. */
const PATIENCE_SECONDS = 600;
/** Most holders are done within a few of these. */
const POLL_MS = 25;
/** A longer wait is worth a word. */
const SILENT_MS = 2000;

/** A lock is created and then written, so an empty one may be this young. */
const MOMENT_MS = 5000;

/** The locks that this process holds, since a library's caller may run two calls at once. */
const held = new Set<string>();

export function lockFileOf(file: string): string {
  const [target = file] = realPaths([file]);
  return join(dirname(target), `.${basename(target)}.lock`);
}

export async function withLock<T>(file: string, work: () => Promise<T>, onWait: Notify): Promise<T> {
  const path = lockFileOf(file);
  const start = Date.now();
  let hasSaid = false;
  for (let failure = create(path); failure !== null; failure = create(path)) {
    if (failure !== 'EEXIST') refuseIfUnwritten(failure, path);
    const waited = Date.now() - start;
    if (waited > 1000 * PATIENCE_SECONDS) refuse(aboutFiles.still_locked(PATIENCE_SECONDS), path);
    if (waited > SILENT_MS && !hasSaid)
      onWait(toDiagnostic(aboutFiles.waiting_for_lock(PATIENCE_SECONDS), path));
    hasSaid ||= waited > SILENT_MS;
    if (!held.has(resolve(path)) && isAbandoned(path)) breakLock(path);
    await new Promise((wake) => setTimeout(wake, POLL_MS));
  }
  held.add(resolve(path));
  const unlock = (): void => rmSync(path, { force: true });
  const stopWatching = onExit(unlock);
  return work().finally(() => {
    stopWatching();
    held.delete(resolve(path));
    unlock();
  });
}

const create = (path: string): string | null =>
  errorCodeOf(() => writeFileSync(path, `${process.pid} ${hostname()} ${processSpace()}`, { flag: 'wx' }));

/** Containers may share a host name, and each numbers its own processes. Empty where the system does not say. */
function processSpace(): string {
  let space = '';
  errorCodeOf(() => (space = `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()}/`));
  errorCodeOf(() => (space += readlinkSync('/proc/self/ns/pid')));
  return space;
}

/** Only a process that we could see can be known to have died. */
function isAbandoned(path: string): boolean {
  let holder = '';
  if (errorCodeOf(() => (holder = readFileSync(path, 'utf8')))) return false;
  const [pid, host, space = processSpace()] = holder.split(' ');
  if (host === undefined) return Date.now() - (statOf(path)?.mtimeMs ?? Infinity) > MOMENT_MS;
  return (
    host === hostname() &&
    space === processSpace() &&
    (Number(pid) === process.pid || errorCodeOf(() => process.kill(Number(pid), 0)) === 'ESRCH')
  );
}

/** One waiter at a time looks again and removes it, or a second could remove the lock that the first has just taken. */
function breakLock(path: string): void {
  const turn = `${path}.turn`;
  if (create(turn) === null) {
    if (isAbandoned(path)) rmSync(path, { force: true });
    rmSync(turn, { force: true });
  } else if (isAbandoned(turn)) rmSync(turn, { force: true });
}
