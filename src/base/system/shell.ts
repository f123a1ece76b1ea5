// Runs a command under a time limit. On Windows, only cross-spawn can start the .cmd files that npm installs.
import { closeSync, fstatSync, openSync } from 'node:fs';
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';
import { codeOf, readUpTo } from './files.js';
import { launchOf, type Environment, type Launch, type Preset } from './launch.js';
import { pipesInto } from './pipes.js';
import {
  endProcessTree,
  endProcessTreesNow,
  hasLeftProcesses,
  newMark,
  type ProcessTree,
} from './processes.js';
import { scratchFile } from './scratch.js';

export interface RunRequest {
  readonly seconds: number;
  /** The command gets this on its standard input. */
  readonly input?: string;
  readonly folder?: string | undefined;
  readonly env?: Environment;
  /** Standard error goes to this file as it is written. */
  readonly errorFile?: string;
  /** The command is ended once either of its outputs is longer. */
  readonly maxBytes: number;
  /** Processes that it leaves behind go on, such as a server that it was meant to start. */
  readonly mayLeaveProcesses?: boolean;
  /** A command whose output has been complete for so many seconds is ended, as if it had exited well. */
  readonly patience?: { readonly seconds: number; readonly isComplete: (stdout: Buffer) => boolean };
}

/** `status` is an exit code or a signal. `error` is the system's name for why there is neither, such as ETIMEDOUT. */
type Ending = { readonly status: number | string } | { readonly error: string };

export type Finished = Ending & {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  /** It exited while something that it had started still ran. */
  readonly hadLeftProcesses?: boolean;
};

/** A running command is held to its limits this often. */
const POLL_MS = 50;

type Ready = Launch & {
  readonly stdio: [stdin: number, stdout: number, stderr: number, watchdog: number];
  readonly mark: string;
};

/** One handler ends all running commands when we are ended, so that they share one period of grace. */
const running = new Map<ProcessTree, Ready>();
let stopWatching: (() => void) | undefined;

function endAllRunning(): void {
  endProcessTreesNow([...running.keys()]);
  for (const { cleanUp } of running.values()) cleanUp();
}

export async function runCommand(command: string | Preset, request: RunRequest): Promise<Finished> {
  const ready = prepareCommand(command, request);
  if (!('stdio' in ready)) return ready;
  const [stdin, stdout, stderr, watchdog] = ready.stdio;
  // A process that goes on would find its pipe closed.
  const pipes = request.mayLeaveProcesses ? null : pipesInto([stdout, stderr]);
  const child = spawn(ready.program, ready.args, {
    ...ready.options,
    stdio: [stdin, ...(pipes?.inlets ?? [stdout, stderr]), watchdog],
  });
  const tree = child.pid === undefined ? null : { leader: child.pid, mark: ready.mark };
  if (running.size === 0) stopWatching = onExit(endAllRunning);
  if (tree) running.set(tree, ready);

  const deadline = Date.now() + 1000 * request.seconds;
  const hasLingered = createLingerTest(stdout, request);
  let timer: NodeJS.Timeout | undefined;
  const ending = await new Promise<Ending>((end) => {
    timer = setInterval(() => {
      if (Date.now() > deadline) end({ error: 'ETIMEDOUT' });
      else if (isTooLong(ready, request)) end({ error: 'ENOBUFS' });
      else if (hasLingered()) end({ status: 0 });
    }, POLL_MS);
    child.on('error', (error) => end({ error: codeOf(error) }));
    child.on('exit', (status, signal) => end({ status: status ?? signal! }));
  });
  clearInterval(timer);

  const hadLeftProcesses =
    tree !== null &&
    'status' in ending &&
    hasLeftProcesses(tree, Number(readUpTo(watchdog, 20, 0).toString()));
  const hasExited = (child.exitCode ?? child.signalCode) !== null;
  if (tree && (!hasExited || !request.mayLeaveProcesses)) await endProcessTree(tree);
  if (tree) running.delete(tree);
  if (running.size === 0) stopWatching?.();
  pipes?.close();
  return { ...collectOutput(ending, ready, request), hadLeftProcesses };
}

/** `runCommand` for a caller that cannot wait. */
export function runCommandSync(command: string | Preset, request: RunRequest): Finished {
  const ready = prepareCommand(command, request);
  if (!('stdio' in ready)) return ready;
  const { status, signal, error, pid } = spawn.sync(ready.program, ready.args, {
    ...ready.options,
    stdio: ready.stdio,
    timeout: Math.ceil(request.seconds * 1000),
    killSignal: 'SIGKILL',
  });
  if (pid && (error || !request.mayLeaveProcesses)) endProcessTreesNow([{ leader: pid, mark: ready.mark }]);
  return collectOutput(error ? { error: codeOf(error) } : { status: status ?? signal! }, ready, request);
}

function prepareCommand(
  command: string | Preset,
  { input, folder, env, errorFile }: RunRequest,
): Ready | Finished {
  const mark = newMark();
  try {
    const stderr = errorFile === undefined ? scratchFile() : openSync(errorFile, 'w+');
    return {
      stdio: [scratchFile(input), scratchFile(), stderr, scratchFile()],
      mark,
      ...launchOf(command, folder, { ...env, [mark]: '1' }),
    };
  } catch (error) {
    return { error: codeOf(error), stdout: Buffer.of(), stderr: Buffer.of() };
  }
}

/** A long output is slow to read, so it is looked at only a few times within the patience. */
function createLingerTest(stdout: number, { patience }: RunRequest): () => boolean {
  let seen = { size: 0, at: 0 };
  let completeSince: number | null = null;
  return () => {
    if (!patience) return false;
    const now = Date.now();
    const { size } = fstatSync(stdout);
    if (size !== seen.size && now - seen.at > (1000 * patience.seconds) / 6) {
      seen = { size, at: now };
      completeSince = patience.isComplete(readUpTo(stdout, size, 0)) ? (completeSince ?? now) : null;
    }
    return completeSince !== null && now - completeSince > 1000 * patience.seconds;
  };
}

const isTooLong = ({ stdio: [, stdout, stderr] }: Ready, { maxBytes }: RunRequest): boolean =>
  [stdout, stderr].some((descriptor) => fstatSync(descriptor).size > maxBytes);

function collectOutput(ending: Ending, ready: Ready, request: RunRequest): Finished {
  const { stdio, cleanUp } = ready;
  const read = (descriptor: number): Buffer =>
    readUpTo(descriptor, Math.min(fstatSync(descriptor).size, request.maxBytes), 0);
  try {
    return {
      ...(isTooLong(ready, request) ? { error: 'ENOBUFS' } : ending),
      stdout: read(stdio[1]),
      stderr: read(stdio[2]),
    };
  } finally {
    stdio.forEach((descriptor) => closeSync(descriptor));
    cleanUp();
  }
}
