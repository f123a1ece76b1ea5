// Starts an agent for each open task, and puts its answer in place. An agent that fails costs only itself.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { InputError, toDiagnostic } from '../../base/diagnostics.js';
import { MAX_TRANSCRIPT_BYTES } from '../../base/limits.js';
import { commandFault } from '../../base/messages.js';
import { runCommand } from '../../base/system/shell.js';
import { plainAnswerIn } from '../../parse/plain-answer.js';
import { agentCommandOf, startGapOf } from '../../round/presets.js';
import { endOfOutput } from '../checks/commands.js';
import { pythonEnvironmentIn } from '../checks/python.js';
import type { RoundContext, Task, Waiting } from '../context.js';
import { aboutRounds } from '../messages.js';
import { bytesAt, makeFolder, writeIfChanged } from '../state/files.js';
import { hasGivenUp } from '../state/pools.js';
import { whoHas } from '../view.js';

export const DEFAULT_TASK_SECONDS = 3600;

/** An error that comes this soon is likely the same for every agent, as a missing login is. */
const QUICK_FAILURE_MS = 60_000;

export interface AgentOptions {
  /** A preset's name, or a shell command. */
  readonly with: string;
  readonly presetArguments?: readonly string[] | undefined;
  readonly jobs?: number | undefined;
  readonly taskTimeLimit?: number | undefined;
}

/** A board shows how the tasks of one step are getting on. */
export interface Board {
  readonly start: (task: Task) => void;
  /** `failure` says why the task got no answer, and is null where it got one. */
  readonly end: (task: Task, failure: string | null) => void;
  readonly close: () => void;
}

interface Failure {
  readonly task: Task;
  readonly fault: string;
  /** The agent's own last words. */
  readonly said: readonly string[];
  readonly errorFile: string;
  readonly isQuickError: boolean;
}

export async function runTasks(
  round: RoundContext,
  { step, tasks }: Waiting,
  options: AgentOptions,
  board: Board,
): Promise<void> {
  // A quick error is not answered until it is known whether all tasks end so.
  const heldBack: Failure[] = [];
  let nextStart = 0;
  async function runAndAnswer(task: Task): Promise<void> {
    const start = Math.max(nextStart, Date.now());
    nextStart = start + 1000 * startGapOf(options.with);
    await setTimeout(Math.max(0, start - Date.now()));
    board.start(task);
    const failure = await runTask(round, step, task, options);
    board.end(task, failure && `${failure.fault}. See ${failure.errorFile}`);
    if (failure?.isQuickError) heldBack.push(failure);
    else if (failure) await writeIfChanged(task.answer, '');
  }
  const limit = pLimit(options.jobs ?? Infinity);
  const outcomes = await Promise.allSettled(tasks.map((task) => limit(runAndAnswer, task)));
  board.close();
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;

  const [first] = heldBack;
  if (
    first &&
    heldBack.length === tasks.length &&
    (step === 'plan' || step === 'build') &&
    !hasAnswers(dirname(first.task.answer))
  )
    throw new InputError([
      ...first.said.map((line) => toDiagnostic(aboutRounds.output_line(whoHas(first.task), line))),
      toDiagnostic(aboutRounds.all_agents_failed(first.fault), first.errorFile),
    ]);
  for (const { task } of heldBack) await writeIfChanged(task.answer, '');
}

const hasAnswers = (folder: string): boolean =>
  readdirSync(folder).some((name) => name.endsWith('.md') && !hasGivenUp(join(folder, name)));

/** Returns null once the answer is in place. */
async function runTask(
  round: RoundContext,
  step: Waiting['step'],
  task: Task,
  options: AgentOptions,
): Promise<Failure | null> {
  const { role, agent } = task;
  const command = agentCommandOf(options.with, role, options.presetArguments);
  const seconds =
    (role === 'judge' ? round.options.judgeTimeLimit : undefined) ??
    options.taskTimeLimit ??
    DEFAULT_TASK_SECONDS;
  const logName = `${step}-${basename(task.answer, '.md')}`;
  const errorFile = round.folder.log(`${logName}.stderr.log`);
  makeFolder(dirname(errorFile));

  const startedAt = Date.now();
  const finished = await runCommand(command, {
    input: String(bytesAt(task.prompt)),
    folder: task.folder,
    env: {
      ...(role !== 'judge' && round.git && pythonEnvironmentIn(task.folder, round.git.pythonPaths())),
      COHORT_ROLE: role,
      COHORT_AGENT: agent ?? '',
    },
    errorFile,
    seconds,
    maxBytes: MAX_TRANSCRIPT_BYTES,
  });
  const plain = plainAnswerIn(finished.stdout);
  const hasExitedWell = 'status' in finished && finished.status === 0;
  if (plain || !hasExitedWell)
    await writeIfChanged(round.folder.log(`${logName}.stdout.log`), finished.stdout);
  if (hasExitedWell && !(plain && 'failure' in plain)) {
    await writeIfChanged(task.answer, plain?.answer ?? finished.stdout);
    return null;
  }

  const isLate = 'error' in finished && finished.error === 'ETIMEDOUT';
  return {
    task,
    fault: hasExitedWell ? 'reported an error' : commandFault(finished, seconds),
    said: endOfOutput(messageIn(finished.stdout), messageIn(finished.stderr)),
    errorFile,
    isQuickError: !isLate && Date.now() - startedAt < QUICK_FAILURE_MS,
  };
}

/** An agent CLI gives its reason for a failure in an envelope, on either stream, or else in its last lines. */
function messageIn(output: Buffer): string {
  const plain = plainAnswerIn(output);
  return !plain ? output.toString() : 'failure' in plain ? plain.failure : plain.answer;
}
