// One run at a time on a file. The lock libraries tell a dead holder by a heartbeat, which a run that waits
// for a judge cannot keep up. This lock names its holder's process.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { finding, type Finding } from '../messages/diagnostics.js';
import { realPaths, statOf } from './files.js';
import { withTemporary } from './temporary.js';
import { attempt } from './write.js';

const [PATIENCE_SECONDS, POLL_MS] = [600, 25];

/** A lock is created and then written, so an empty one may be this young. */
const MOMENT_MS = 5000;

export async function withLock<T>(
  file: string,
  work: () => Promise<T>,
): Promise<{ result: T } | { failure: Finding; path: string }> {
  const [target = file] = realPaths([file]);
  const path = join(dirname(target), `.${basename(target)}.lock`);
  return withTemporary(path, async (claim) => {
    const giveUpAt = Date.now() + 1000 * PATIENCE_SECONDS;
    for (let failure = create(path); failure !== null; failure = create(path)) {
      if (failure !== 'EEXIST') return { failure: finding('cannot_write', failure), path };
      if (Date.now() > giveUpAt) return { failure: finding('still_locked', PATIENCE_SECONDS), path };
      if (isAbandoned(path)) breakLock(path);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    claim();
    return { result: await work() };
  });
}

const create = (path: string): string | null =>
  attempt(() => writeFileSync(path, `${process.pid} ${hostname()}`, { flag: 'wx' }));

/** Only a process of this machine can be known to have died. */
function isAbandoned(path: string): boolean {
  let holder = '';
  if (attempt(() => (holder = readFileSync(path, 'utf8')))) return false;
  const [pid, host] = holder.split(' ');
  if (host === undefined) return Date.now() - (statOf(path)?.mtimeMs ?? Infinity) > MOMENT_MS;
  return (
    host === hostname() &&
    (Number(pid) === process.pid || attempt(() => process.kill(Number(pid), 0)) === 'ESRCH')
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
