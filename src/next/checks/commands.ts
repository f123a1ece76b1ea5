// Runs the agenda's own commands. Nothing but a round ever starts them.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { InputError, toDiagnostic, type Finding } from '../../base/diagnostics.js';
import { MAX_TRANSCRIPT_BYTES } from '../../base/limits.js';
import { commandFault } from '../../base/messages.js';
import type { Environment } from '../../base/system/launch.js';
import { runCommand } from '../../base/system/shell.js';
import { errorCodeOf } from '../../base/system/write.js';
import { clip } from '../../base/words.js';
import type { GitRound, RoundContext } from '../context.js';
import { agendaFolderOf } from '../git/checkout.js';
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

/** A folder in which the agenda's commands run. */
export interface Checkout {
  readonly top: string;
  readonly subject: Subject;
  readonly env: Environment;
}

export interface CommandRun {
  readonly name: CommandName;
  readonly subject: Subject;
  /** Says how the command failed, and is null where it did not. */
  readonly fault: string | null;
  readonly stdout: string;
  readonly stderr: string;
  /** null where the command printed nothing. */
  readonly log: string | null;
  readonly hadLeftProcesses: boolean;
}

/** Returns null where the agenda has no such command. `run` numbers the runs of a benchmark. */
export async function runAgendaCommand(
  { agenda, folder, reporter }: RoundContext,
  name: CommandName,
  { top, subject, env }: Checkout,
  run?: number,
): Promise<CommandRun | null> {
  const { [name]: command, timeLimit: seconds } = agenda.commands;
  if (command === null) return null;
  reporter.showProgress(`Running ${name} on ${subject.title}${run ? `, run ${run}` : ''}.`);
  // An answer that one run has cached in the temporary folder would be a gain for the next.
  const temporary = mkdtempSync(join(tmpdir(), 'cohort-'));
  const finished = await runCommand(command, {
    folder: top,
    env: { ...env, TMPDIR: temporary, TMP: temporary, TEMP: temporary },
    seconds,
    maxBytes: MAX_TRANSCRIPT_BYTES,
  });
  errorCodeOf(() => rmSync(temporary, { recursive: true, force: true }));
  reporter.showProgress('');
  const log = folder.log(`${subject.logName}.${name}${run ? `-${run}` : ''}.log`);
  await writeIfChanged(log, Buffer.concat([finished.stdout, finished.stderr]));
  const fault = 'status' in finished && finished.status === 0 ? null : commandFault(finished, seconds);
  return {
    name,
    subject,
    fault,
    stdout: finished.stdout.toString(),
    stderr: finished.stderr.toString(),
    log: finished.stdout.length + finished.stderr.length > 0 ? log : null,
    hadLeftProcesses: finished.hadLeftProcesses === true,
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

/** `hint` follows the message, where the cause can be told. */
export function refuseFailedCommand(
  { git }: GitRound,
  { name, subject, fault, stdout, stderr, log }: CommandRun,
  hint?: Finding,
): never {
  throw new InputError([
    ...endOfOutput(stdout, stderr).map((line) => toDiagnostic(aboutRounds.output_line(name, line))),
    toDiagnostic(
      aboutRounds.command_failed(name, subject.title, fault!, agendaFolderOf(git.campaignPaths)),
      log,
    ),
    ...(hint ? [toDiagnostic(hint)] : []),
  ]);
}
