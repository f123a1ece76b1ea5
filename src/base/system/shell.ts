// Runs the user's own command, with some text on its standard input. No file can name such a command.
import { spawn, spawnSync } from 'node:child_process';
import { closeSync, fstatSync } from 'node:fs';
import { onExit } from 'signal-exit';
import { MAX_INPUT_BYTES } from '../limits.js';
import { commandFaults } from '../messages.js';
import { codeOf, readUpTo } from './files.js';
import { scratchFile } from './scratch.js';
import { attempt } from './write.js';

/** In a process group of its own, all that the shell started can be ended with it. */
const OPTIONS = { shell: true, detached: process.platform !== 'win32' };

/** Ends the group once we are gone. A caller that blocks cannot hear Ctrl-C, and nobody hears SIGKILL. */
const WATCHDOG = '(while kill -0 $$; do kill -0 $PPID || kill -9 0; sleep 1; done &) >/dev/null 2>&1\n';

/** How often a running command is held to its limits. */
const POLL_MS = 50;

type Streams = [stdin: number, stdout: number, stderr: number];

/** An exit code or a signal, or else the system's name for why there is neither. */
type Ending = { readonly status: number | string } | { readonly error: string };

const watched = (command: string): string => (OPTIONS.detached ? WATCHDOG + command : command);

export async function runCommand(command: string, input: string, seconds: number): Promise<Reply> {
  const stdio = streamsFor(input);
  if ('failure' in stdio) return stdio;
  let leader: number | undefined;
  const run = (resolve: (ending: Ending) => void): void => {
    const child = spawn(watched(command), { ...OPTIONS, stdio });
    leader = child.pid;
    const deadline = Date.now() + 1000 * seconds;
    const end = (ending: Ending): void => {
      clearInterval(timer);
      resolve(ending);
    };
    const timer = setInterval(() => {
      if (Date.now() > deadline) end({ error: 'ETIMEDOUT' });
      else if (isTooLong(stdio)) end({ error: 'ENOBUFS' });
    }, POLL_MS);
    child.on('error', (error) => end({ error: codeOf(error) }));
    child.on('exit', (status, signal) => end({ status: status ?? signal! }));
  };
  const stopWatching = onExit(() => endGroup(leader));
  const ending = await new Promise(run).finally(stopWatching);
  return replyOf(ending, leader, stdio, seconds);
}

/** The same for a caller that cannot wait. */
export function runCommandSync(command: string, input: string, seconds: number): Reply {
  const stdio = streamsFor(input);
  if ('failure' in stdio) return stdio;
  const { status, signal, error, pid } = spawnSync(watched(command), {
    ...OPTIONS,
    stdio,
    timeout: Math.ceil(seconds * 1000),
    killSignal: 'SIGKILL',
  });
  return replyOf(error ? { error: codeOf(error) } : { status: status ?? signal! }, pid, stdio, seconds);
}

function streamsFor(input: string): Streams | { failure: string } {
  try {
    return [scratchFile(input), scratchFile(), scratchFile()];
  } catch (error) {
    return { failure: commandFaults.notRun(codeOf(error)) };
  }
}

const isTooLong = ([, ...outputs]: Streams): boolean =>
  outputs.some((descriptor) => fstatSync(descriptor).size > MAX_INPUT_BYTES);

function replyOf(ending: Ending, leader: number | undefined, stdio: Streams, seconds: number): Reply {
  const written = (descriptor: number): Buffer => readUpTo(descriptor, fstatSync(descriptor).size, 0);
  try {
    if ('status' in ending && !isTooLong(stdio))
      return { status: ending.status, stdout: written(stdio[1]), stderr: written(stdio[2]) };
    endGroup(leader);
    const error = 'error' in ending ? ending.error : 'ENOBUFS';
    return { failure: error === 'ETIMEDOUT' ? commandFaults.late(seconds) : commandFaults.notRun(error) };
  } finally {
    stdio.forEach((descriptor) => closeSync(descriptor));
  }
}

function endGroup(leader: number | undefined): void {
  if (leader) attempt(() => process.kill(OPTIONS.detached ? -leader : leader, 'SIGKILL'));
}

/** What the user's model wrote and how it ended, or why there is nothing. */
export type Reply =
  | { readonly status: number | string; readonly stdout: Buffer; readonly stderr: Buffer }
  | { readonly failure: string };
