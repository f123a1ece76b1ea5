// Settles ideas on the command line: from a file, by a judge's command, or by the caller's own answers.
import { located, refuse } from '../../base/diagnostics.js';
import { DEFAULT_JUDGE_TIME_LIMIT, withAnswer, withReply, type Pending } from '../../ideas/judge/pending.js';
import { judgeCalled } from '../../ideas/judge/presets.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { openQuestion, type Question } from '../../ideas/judge/question.js';
import { aboutIdeas } from '../../ideas/messages.js';
import { withFile, type Sameness } from '../../ideas/sameness.js';
import type { ValuesIn } from '../command.js';
import { isText } from '../holdings.js';
import { answerAt, nameOfInput, settledIn } from '../inputs.js';
import type { ASKING, JUDGING } from '../shared-options.js';
import { addToFile, checkAddable } from './ideas-file.js';
import type { OutputFlags } from './outputs.js';
import { printDiagnostics, type Outcome } from './streams.js';

type SettlingFlags = ValuesIn<typeof JUDGING & typeof ASKING> & OutputFlags;

/** Settles what the flags allow, and then goes on with the command, unless it was only to ask or to take an answer. */
export async function settled<Done>(
  start: () => Pending<Done>,
  flags: SettlingFlags,
  goOn: (done: Done) => Promise<Outcome>,
): Promise<Outcome> {
  const { ask, answer, judgeBatch } = flags;
  const file = flags.ideas && nameOfInput(flags.ideas);
  const pending = start();
  const sameness = withFile(pending.sameness, settledIn(flags.ideas));
  if (file && answer !== undefined) return takeAnswer(sameness, answer, file, judgeBatch);
  if (!ask) return goOn(pending.finish(await judged(sameness, flags, file)));
  const question = openQuestion(sameness, judgeBatch);
  return { stdout: question ? judgePrompt(question) : '' };
}

async function judged(sameness: Sameness, flags: SettlingFlags, file: string | undefined): Promise<Sameness> {
  const {
    judge = process.env.COHORT_JUDGE?.trim(),
    judgeBatch,
    judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT,
  } = flags;
  if (!judge || !isText(judge)) return sameness;
  const command = judgeCalled(judge);
  const { runCommand } = await import('../../base/system/shell.js');
  for (let question; (question = openQuestion(sameness, judgeBatch));) {
    if (sameness.judge === 'unasked' && file !== undefined && !sameness.isOneQuestion) checkAddable(file);
    const asking = question;
    announce(judge, question);
    const reply = await runCommand(command, judgePrompt(question), judgeTimeLimit);
    const known = sameness.entries.length;
    const add = (current: Sameness): Sameness =>
      withReply(current, asking, reply, current.entries.length > known);
    // One question sees few of the known ideas, so what it says of the others is not filed.
    sameness =
      file === undefined || sameness.isOneQuestion ? add(sameness) : await addToFile(file, sameness, add);
  }
  return sameness;
}

/** A command may hold a key, so only a preset is named. */
export function announce(judge: string, { asked, open, works }: Question): void {
  const name = isText(judgeCalled(judge)) ? 'the judge' : judge;
  printDiagnostics([
    located(aboutIdeas.asking_judge(name, asked, open, works.filter(({ patch }) => patch).length)),
  ]);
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
