// Runs the agenda's own commands. Nothing but a round ever starts them.
import { stripVTControlCharacters } from 'node:util';
import { InputError, toDiagnostic } from '../../base/diagnostics.js';
import { MAX_TRANSCRIPT_BYTES } from '../../base/limits.js';
import { commandFault } from '../../base/messages.js';
import { runCommand } from '../../base/system/shell.js';
import { clip } from '../../base/words.js';
import type { RoundContext } from '../context.js';
import { aboutRounds } from '../messages.js';
import { writeIfChanged } from '../state/files.js';

export type CommandName = 'setup' | 'test' | 'benchmark';

/** A command is run on a subject, such as one agent's work. */
export interface Subject {
  /** Progress and messages call it this. */
  readonly title: string;
  /** The names of its logs begin with this. */
  readonly logName: string;
}

export interface CommandRun {
  readonly name: CommandName;
  readonly subject: Subject;
  /** Says how the command failed, and is null where it did not. */
  readonly fault: string | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly log: string;
}

/** Returns null where the agenda has no such command. `run` numbers the runs of a benchmark. */
export async function runAgendaCommand(
  { agenda, folder, reporter }: RoundContext,
  name: CommandName,
  checkout: string,
  subject: Subject,
  run?: { readonly number: number; readonly of: number },
): Promise<CommandRun | null> {
  const { [name]: command, timeLimit: seconds } = agenda.commands;
  if (command === null) return null;
  reporter.showProgress(
    `Running ${name} on ${subject.title}${run && run.of > 1 ? `, ${run.number} of ${run.of}` : ''}.`,
  );
  // A set-up may start a server for the work. What a test or a benchmark leaves running would slow the next one.
  const finished = await runCommand(command, {
    folder: checkout,
    seconds,
    maxBytes: MAX_TRANSCRIPT_BYTES,
    mayLeaveProcesses: name === 'setup',
  });
  reporter.showProgress('');
  const log = folder.log(`${subject.logName}.${name}${run ? `-${run.number}` : ''}.log`);
  await writeIfChanged(log, Buffer.concat([finished.stdout, finished.stderr]));
  const fault = 'status' in finished && finished.status === 0 ? null : commandFault(finished, seconds);
  return {
    name,
    subject,
    fault,
    stdout: finished.stdout.toString(),
    stderr: finished.stderr.toString(),
    log,
  };
}

const SHOWN_LINES = 12;
const LONGEST_LINE = 300;

/** Returns the last lines of each stream, since the cause of a failure may be in either. */
export const endOfOutput = (...outputs: readonly string[]): string[] =>
  outputs.flatMap((output) =>
    stripVTControlCharacters(output.slice(-100 * LONGEST_LINE))
      .split(/[\r\n]+/)
      .filter((line) => line.trim() !== '')
      .slice(-SHOWN_LINES)
      .map((line) => clip(line, LONGEST_LINE)),
  );

export function refuseFailedCommand({ name, subject, fault, stdout, stderr, log }: CommandRun): never {
  throw new InputError([
    ...endOfOutput(stdout, stderr).map((line) => toDiagnostic(aboutRounds.output_line(name, line))),
    toDiagnostic(aboutRounds.command_failed(name, subject.title, fault!), log),
  ]);
}
