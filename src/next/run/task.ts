// Runs one agent on one task, and tells an answer from a failure of the agent, and from one of its service.
import { basename, dirname } from 'node:path';
import { isText } from '../../base/collections.js';
import { MAX_TRANSCRIPT_BYTES } from '../../base/limits.js';
import { commandFault } from '../../base/messages.js';
import type { Preset } from '../../base/system/launch.js';
import { runCommand } from '../../base/system/shell.js';
import { DEFAULT_JUDGE_TIME_LIMIT, type JudgeOptions } from '../../ideas/system/index.js';
import { plainAnswerIn } from '../../parse/plain-answer.js';
import { agentCommandOf, judgeCommandOf, type AgentRole } from '../../round/presets.js';
import { endOfOutput } from '../checks/commands.js';
import { pythonEnvironmentIn } from '../checks/python.js';
import type { RoundContext, Task, Waiting } from '../context.js';
import { recordTask } from '../state/costs.js';
import { bytesAt, makeFolder, writeIfChanged, writeMasked } from '../state/files.js';
import type { AgentStep } from '../state/folder.js';

export const DEFAULT_TASK_SECONDS = 3600;

/** Claude Code has been seen to hang after its final result (anthropics/claude-code#25629). */
const SECONDS_TO_EXIT = 30;

export interface AgentOptions extends JudgeOptions {
  /** A preset's name, or a shell command. */
  readonly with: string;
  readonly presetArguments?: readonly string[] | undefined;
  readonly taskTimeLimit?: number | undefined;
}

export interface Failure {
  readonly fault: string;
  readonly lastWords: readonly string[];
  /** The log that has those words, or null where the agent printed nothing. */
  readonly log: string | null;
  readonly isOfService: boolean;
}

/** A judge of its own runs where we do, and may leave its model's server running. */
export function launchFor(
  role: AgentRole,
  options: AgentOptions,
): { command: string | Preset; isOwnJudge: boolean } {
  return role === 'judge' && isText(options.judge)
    ? { command: judgeCommandOf(options.judge), isOwnJudge: true }
    : { command: agentCommandOf(options.with, role, options.presetArguments), isOwnJudge: false };
}

/** Returns null once the answer is in place. */
export async function runTask(
  round: RoundContext,
  step: Waiting['step'],
  task: Task,
  options: AgentOptions,
): Promise<Failure | null> {
  const { role, agent } = task;
  const { command, isOwnJudge } = launchFor(role, options);
  const seconds =
    (role === 'judge' ? options.judgeTimeLimit : undefined) ??
    (isOwnJudge ? DEFAULT_JUDGE_TIME_LIMIT : (options.taskTimeLimit ?? DEFAULT_TASK_SECONDS));
  const name = basename(task.answer, '.md');
  const logOf = (stream: string): string => round.folder.log(`${step}-${name}.${stream}.log`);
  makeFolder(dirname(logOf('stderr')));
  const python = role !== 'judge' && round.git && pythonEnvironmentIn(task.folder, round.git.pythonPaths());

  const recordCost = await recordTask(round, { step: role === 'judge' ? role : (step as AgentStep), name });
  const finished = await runCommand(command, {
    input: String(bytesAt(task.prompt)),
    ...(isOwnJudge ? { mayLeaveProcesses: true } : { folder: task.folder }),
    env: { ...python, COHORT_ROLE: role, COHORT_AGENT: agent ?? '' },
    errorFile: logOf('stderr'),
    seconds,
    maxBytes: MAX_TRANSCRIPT_BYTES,
    patience: { seconds: SECONDS_TO_EXIT, isComplete: (stdout) => plainAnswerIn(stdout)?.hasEnded === true },
  });
  const plain = plainAnswerIn(finished.stdout);
  if (plain) await recordCost(plain.cost);
  const hasExitedWell = 'status' in finished && finished.status === 0;
  // An agent that had printed its final result when its time ran out has answered.
  const hasAnswered = plain ? 'answer' in plain && (hasExitedWell || 'error' in finished) : hasExitedWell;
  if (plain || !hasAnswered) await writeIfChanged(logOf('stdout'), finished.stdout);
  if (hasAnswered) {
    await writeMasked(round, task.answer, plain && 'answer' in plain ? plain.answer : finished.stdout);
    return null;
  }

  const streams = (['stdout', 'stderr'] as const).map((stream) => ({
    log: logOf(stream),
    ...wordsIn(finished[stream]),
  }));
  const enveloped = streams.filter(({ isFailure }) => isFailure);
  const telling = enveloped.length > 0 ? enveloped : streams.filter(({ words }) => words.trim() !== '');
  return {
    fault: hasExitedWell ? 'reported an error' : commandFault(finished, seconds),
    lastWords: endOfOutput(...telling.map(({ words }) => String(round.keys.masked(words)))),
    log: telling.at(-1)?.log ?? null,
    isOfService: streams.some(({ isOfService }) => isOfService),
  };
}

/** An agent CLI gives its reason for a failure in an envelope, on either stream, or else in its last lines. */
function wordsIn(output: Buffer): { words: string; isFailure: boolean; isOfService: boolean } {
  const plain = plainAnswerIn(output);
  if (!plain) return { words: output.toString(), isFailure: false, isOfService: false };
  const words = 'failure' in plain ? plain.failure : plain.answer;
  return { words, isFailure: 'failure' in plain && plain.hasEnded, isOfService: plain.isOfService };
}
