// Settling ideas: from a file, by a judge's command, or by the caller's own answers.
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { located, refuse } from '../../base/diagnostics.js';
import { MAX_TRANSCRIPT_BYTES } from '../../base/limits.js';
import { isSameFile, readNamed, statOf } from '../../base/system/files.js';
import { DEFAULT_JUDGE_TIME_LIMIT, withAnswer, withReply, type Pending } from '../../ideas/judge/pending.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { DEFAULT_BATCH, openQuestion } from '../../ideas/judge/question.js';
import { aboutIdeas } from '../../ideas/messages.js';
import { withFile, type Sameness } from '../../ideas/sameness.js';
import { EXIT } from '../../measure/gates.js';
import { aboutCommands } from '../messages.js';
import { invalid, positiveCount, seconds } from './flags.js';
import { addToFile, checkAddable, entriesAt, ideasFlag } from './ideas-file.js';
import type { OutputFlags } from './outputs.js';
import { printDiagnostics, type Outcome } from './streams.js';

export interface JudgeFlags {
  readonly ideas?: string;
  readonly judge?: string;
  readonly judgeTimeLimit?: number;
  readonly judgeBatch?: number;
  readonly ask?: boolean;
  readonly answer?: string;
}

export function withJudge(command: Command): Command {
  const text = (value: string): string => (value.trim() ? value : invalid("a command, such as 'claude -p'."));
  const batch = (value: string): number => (positiveCount(value) > 1 ? Number(value) : invalid('2 or more.'));
  return command
    .addOption(ideasFlag())
    .option(
      '--judge <command>',
      'let your own model settle ideas: a shell command that takes a prompt on standard input',
      text,
    )
    .option(
      '--judge-time-limit <seconds>',
      `for each answer, before words decide (default: ${DEFAULT_JUDGE_TIME_LIMIT})`,
      seconds,
    )
    .option('--judge-batch <n>', `the most texts in one prompt (default: ${DEFAULT_BATCH})`, batch)
    .addOption(
      new Option(
        '--ask',
        'with --ideas, only print the next prompt, or nothing once all is settled',
      ).conflicts(['judge', 'answer']),
    )
    .addOption(
      new Option(
        '--answer <file>',
        'with --ideas, only add the answer to that prompt; - is standard input',
      ).conflicts('judge'),
    );
}

/** Settles what the flags allow, and then goes on with the command, unless it was only to ask or to take an answer. */
export async function settled<Result>(
  pending: Pending<Result>,
  flags: JudgeFlags & Pick<OutputFlags, 'output'>,
  goOn: (result: Result) => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const { ideas, ask, answer, output, judgeBatch } = flags;
  if (ideas === undefined && (ask || answer !== undefined))
    refuse(aboutIdeas.needs_ideas(ask ? '--ask' : '--answer'));
  if (
    ideas !== undefined &&
    output !== undefined &&
    (resolve(ideas) === resolve(output) || isSameFile(statOf(ideas), statOf(output)))
  )
    refuse(aboutCommands.output_is_input(), output);
  const sameness = withFile(pending.sameness, entriesAt(ideas));
  if (answer !== undefined) return takeAnswer(sameness, answer, ideas!, judgeBatch);
  if (!ask) return goOn(pending.finish(await judged(sameness, flags)));
  const question = openQuestion(sameness, judgeBatch);
  return { stdout: question ? judgePrompt(question) : '', diagnostics: [], exitCode: EXIT.done };
}

async function judged(
  sameness: Sameness,
  { ideas, judge, judgeBatch, judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT }: JudgeFlags,
): Promise<Sameness> {
  while (judge !== undefined) {
    const question = openQuestion(sameness, judgeBatch);
    if (!question) break;
    const isFirst = sameness.judge === 'unasked';
    if (isFirst && ideas !== undefined) checkAddable(ideas);
    // One question is over soon, and a script need not hear of it.
    if (!isFirst || question.asked < question.open || process.stderr.isTTY)
      printDiagnostics([located(aboutIdeas.asking_judge(question.asked, question.open))]);
    const { runCommand } = await import('../../base/system/shell.js');
    const reply = await runCommand(judge, judgePrompt(question), judgeTimeLimit);
    const add = (current: Sameness): Sameness => withReply(current, question, reply);
    sameness = ideas === undefined ? add(sameness) : await addToFile(ideas, sameness, add);
  }
  return sameness;
}

async function takeAnswer(
  sameness: Sameness,
  path: string,
  ideas: string,
  batch: number | undefined,
): Promise<Outcome> {
  const answer =
    path === '-'
      ? { name: '<stdin>', ...readNamed('/dev/stdin', MAX_TRANSCRIPT_BYTES) }
      : { name: path, ...readNamed(path, MAX_TRANSCRIPT_BYTES) };
  if ('unread' in answer) refuse(answer.unread, answer.name);
  let asked = 0;
  const after = await addToFile(ideas, sameness, (current) => {
    const question = openQuestion(current, batch);
    asked = question?.asked ?? 0;
    return withAnswer(current, question, answer);
  });
  const taken = aboutIdeas.answer_taken(asked, openQuestion(after, batch)?.open ?? 0);
  return {
    stdout: '',
    diagnostics: [...after.findings, taken].map((found) => located(found, ideas)),
    exitCode: EXIT.done,
  };
}
