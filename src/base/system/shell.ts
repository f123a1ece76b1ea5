// Runs the user's own command, with some text on its standard input. No file can name such a command.
import { spawn, spawnSync } from 'node:child_process';
import { closeSync, fstatSync } from 'node:fs';
import { onExit } from 'signal-exit';
import { MAX_INPUT_BYTES } from '../limits.js';
import { commandFaults } from '../messages.js';
import { codeOf, readUpTo } from './files.js';
import { HAS_GROUPS, launchOf, type Isolated, type Launch } from './launch.js';
import { scratchFile } from './scratch.js';
import { errorCodeOf } from './write.js';

/** How often a running command is held to its limits. */
const POLL_MS = 50;

type Streams = [stdin: number, stdout: number, stderr: number];

type Ready = Launch & { readonly stdio: Streams };

/** An exit code or a signal, or else the system's name for why there is neither. */
type Ending = { readonly status: number | string } | { readonly error: string };

export async function runCommand(command: string | Isolated, input: string, seconds: number): Promise<Reply> {
  const ready = prepareCommand(command, input);
  if ('failure' in ready) return ready;
  const { program, args, options, stdio } = ready;
  let leader: number | undefined;
  const run = (resolve: (ending: Ending) => void): void => {
    const child = spawn(program, args, { ...options, stdio });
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
  const stopWatching = onExit(() => {
    endGroup(leader);
    ready.cleanUp();
  });
  const ending = await new Promise(run).finally(stopWatching);
  return replyOf(ending, leader, ready, seconds);
}

/** The same for a caller that cannot wait. */
export function runCommandSync(command: string | Isolated, input: string, seconds: number): Reply {
  const ready = prepareCommand(command, input);
  if ('failure' in ready) return ready;
  const { program, args, options, stdio } = ready;
  const { status, signal, error, pid } = spawnSync(program, args, {
    ...options,
    stdio,
    timeout: Math.ceil(seconds * 1000),
    killSignal: 'SIGKILL',
  });
  return replyOf(error ? { error: codeOf(error) } : { status: status ?? signal! }, pid, ready, seconds);
}

function prepareCommand(command: string | Isolated, input: string): Ready | { failure: string } {
  try {
    return { stdio: [scratchFile(input), scratchFile(), scratchFile()], ...launchOf(command) };
  } catch (error) {
    return { failure: commandFaults.notRun(codeOf(error)) };
  }
}

const isTooLong = ([, ...outputs]: Streams): boolean =>
  outputs.some((descriptor) => fstatSync(descriptor).size > MAX_INPUT_BYTES);

function replyOf(
  ending: Ending,
  leader: number | undefined,
  { stdio, cleanUp }: Ready,
  seconds: number,
): Reply {
  const written = (descriptor: number): Buffer => readUpTo(descriptor, fstatSync(descriptor).size, 0);
  try {
    if ('status' in ending && !isTooLong(stdio))
      return { status: ending.status, stdout: written(stdio[1]), stderr: written(stdio[2]) };
    endGroup(leader);
    const error = 'error' in ending ? ending.error : 'ENOBUFS';
    return { failure: error === 'ETIMEDOUT' ? commandFaults.late(seconds) : commandFaults.notRun(error) };
  } finally {
    stdio.forEach((descriptor) => closeSync(descriptor));
    cleanUp();
  }
}

function endGroup(leader: number | undefined): void {
  if (leader) errorCodeOf(() => process.kill(HAS_GROUPS ? -leader : leader, 'SIGKILL'));
}

/** What the user's model wrote and how it ended, or why there is nothing. */
export type Reply =
  | { readonly status: number | string; readonly stdout: Buffer; readonly stderr: Buffer }
  | { readonly failure: string };
