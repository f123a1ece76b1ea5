// Ends a command with all that it started. Agent CLIs run their tools outside their own process group, and a tool
// may outlive its parent, so a process is recognised by its group, by its parents, or by a mark in its environment.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { groupBy, reachable } from '../collections.js';
import { errorCodeOf } from './write.js';

/** One command's process, and all that it started. */
export interface ProcessTree {
  readonly leader: number;
  /** The command was started with this variable in its environment. */
  readonly mark: string;
}

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/** Gemini CLI takes six seconds to end its own tools. */
const GRACE_MS = 10_000;
const POLL_MS = 20;

export const newMark = (): string => `COHORT_PROCESS_${randomUUID().slice(0, 8)}`;

/** Returns an empty text for a process that has ended, or that is another user's. */
function procFile(pid: number, name: string): string {
  let text = '';
  errorCodeOf(() => (text = readFileSync(`/proc/${pid}/${name}`, 'latin1')));
  return text;
}

/** Slim Linux images have no ps, and other systems have no /proc. */
function liveProcesses(): Process[] {
  const rows =
    process.platform === 'linux'
      ? readdirSync('/proc')
          .filter((name) => /^\d+$/.test(name))
          .map((pid) => procFile(Number(pid), 'stat').replace(/ \(.*\)/s, ''))
      : String(
          spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'stat=', '-o', 'ppid=', '-o', 'pgid=']).stdout,
        ).split('\n');
  return rows.flatMap((row) => {
    const [pid, state, parent, group] = row.trim().split(/\s+/, 4);
    const isLive = state !== undefined && !state.startsWith('Z');
    return isLive ? { pid: Number(pid), parent: Number(parent), group: Number(group) } : [];
  });
}

/** `known` are the members that were seen before, and may have lost their parents since. */
function membersOf(trees: readonly ProcessTree[], known: ReadonlySet<number>): Process[] {
  const all = liveProcesses();
  const children = groupBy(all, ({ parent }) => parent);
  const roots = all.filter(({ pid, group }) => {
    const environment = procFile(pid, 'environ');
    return known.has(pid) || trees.some(({ leader, mark }) => group === leader || environment.includes(mark));
  });
  return [...reachable(roots, ({ pid }) => children.get(pid) ?? [])];
}

/** Whether a command has left anything running, apart from the process `ours` and its children. */
export function hasLeftProcesses(tree: ProcessTree, ours: number): boolean {
  return membersOf([tree], new Set()).some(({ pid, parent }) => pid !== ours && parent !== ours);
}

/** Asks the processes to end, and kills those that outlast the grace. It yields whenever its caller should pause. */
function* terminate(trees: readonly ProcessTree[]): Generator<void> {
  if (process.platform === 'win32') {
    for (const { leader } of trees) spawnSync('taskkill', ['/pid', String(leader), '/T', '/F']);
    return;
  }
  const signalled = new Set<number>();
  const deadline = Date.now() + GRACE_MS;
  for (let left; (left = membersOf(trees, signalled)).length > 0; yield) {
    const isLate = Date.now() > deadline;
    for (const { pid } of left) {
      if (isLate || !signalled.has(pid)) errorCodeOf(() => process.kill(pid, isLate ? 'SIGKILL' : 'SIGTERM'));
      signalled.add(pid);
    }
    if (isLate) return;
  }
}

export async function endProcessTree(tree: ProcessTree): Promise<void> {
  for (const steps = terminate([tree]); !steps.next().done;)
    await new Promise((wake) => setTimeout(wake, POLL_MS));
}

/** Blocks, for callers that cannot wait, such as a handler of Ctrl-C. */
export function endProcessTreesNow(trees: readonly ProcessTree[]): void {
  const sleeper = new Int32Array(new SharedArrayBuffer(4));
  for (const steps = terminate(trees); !steps.next().done;) Atomics.wait(sleeper, 0, 0, POLL_MS);
}
