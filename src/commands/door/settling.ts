// Settles ideas on the command line: from a file, by a judge's command, or by the caller's own answers.
import { resolve } from 'node:path';
import { located, refuse } from '../../base/diagnostics.js';
import { DEFAULT_JUDGE_TIME_LIMIT, withAnswer, withReply, type Pending } from '../../ideas/judge/pending.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { openQuestion } from '../../ideas/judge/question.js';
import { aboutIdeas } from '../../ideas/messages.js';
import { withFile, type Sameness } from '../../ideas/sameness.js';
import type { ValuesIn } from '../command.js';
import { isText } from '../holdings.js';
import { answerAt, nameOfInput, settledIn } from '../inputs.js';
import { aboutCommands } from '../messages.js';
import type { ASKING, JUDGING } from '../shared-options.js';
import { addToFile, checkAddable } from './ideas-file.js';
import { checkOutput, type OutputFlags } from './outputs.js';
import { printDiagnostics, type Outcome } from './streams.js';

type SettlingFlags = ValuesIn<typeof JUDGING & typeof ASKING> & OutputFlags;

/** Settles what the flags allow, and then goes on with the command, unless it was only to ask or to take an answer. */
export async function settled<Done>(
  start: () => Pending<Done>,
  flags: SettlingFlags,
  goOn: (done: Done) => Promise<Outcome>,
): Promise<Outcome> {
  const { ask, answer, output, judgeBatch } = flags;
  const file = flags.ideas && nameOfInput(flags.ideas);
  checkOutput(flags);
  if (file && output && resolve(file) === resolve(output)) refuse(aboutCommands.output_is_input(), output);
  const pending = start();
  const sameness = withFile(pending.sameness, settledIn(flags.ideas));
  if (file && answer !== undefined) return takeAnswer(sameness, answer, file, judgeBatch);
  if (!ask) return goOn(pending.finish(await judged(sameness, flags, file)));
  const question = openQuestion(sameness, judgeBatch);
  return { stdout: question ? judgePrompt(question) : '' };
}

async function judged(
  sameness: Sameness,
  { judge, judgeBatch, judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT }: SettlingFlags,
  ideas: string | undefined,
): Promise<Sameness> {
  while (isText(judge)) {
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
  const answer = answerAt({ path });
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
  };
}
