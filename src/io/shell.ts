import { spawnSync } from 'node:child_process';
import { judgeFaults } from '../messages/ideas.js';
import { MAX_INPUT_BYTES } from '../read/limits.js';
import { codeOf } from './files.js';

/** Runs the user's own command, with some text on its standard input. No file can name such a command. */
export function runCommand(command: string, input: string, seconds: number): Buffer | { failure: string } {
  const options = {
    shell: true,
    input,
    timeout: Math.ceil(seconds * 1000),
    killSignal: 'SIGKILL',
    maxBuffer: MAX_INPUT_BYTES,
    // In a process group of its own, so that all that the shell started can be ended with it.
    detached: process.platform !== 'win32',
  } as const;
  const { status, signal, stdout, stderr, error, pid } = spawnSync(command, options);
  const code = error && codeOf(error);
  // A command need not read its input.
  if (code !== undefined && code !== 'EPIPE') {
    if (options.detached && pid > 0) endGroup(pid);
    return { failure: code === 'ETIMEDOUT' ? judgeFaults.late(seconds) : judgeFaults.notRun(code) };
  }
  return status === 0
    ? stdout
    : { failure: judgeFaults.exited(String(status ?? signal), stderr.toString().trim().split('\n').at(-1)!) };
}

function endGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // The shell was all of it.
  }
}
