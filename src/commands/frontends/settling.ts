// Settles ideas on the command line: from a file, by a judge's command, or by the caller's own answers.
import { refuse, toDiagnostic } from '../../base/diagnostics.js';
import { withIdeasFile, type IdeaIndex } from '../../ideas/idea-index.js';
import { DEFAULT_JUDGE_TIME_LIMIT, withAnswer, withReply, type Pending } from '../../ideas/judge/pending.js';
import { judgeCommandOf } from '../../ideas/judge/presets.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { openQuestion, type Question } from '../../ideas/judge/question.js';
import { aboutIdeas } from '../../ideas/messages.js';
import type { OptionValues } from '../command.js';
import { answerAt, nameOfInput, readSettledIdeas } from '../inputs.js';
import { isText } from '../option-types.js';
import type { ASK_FLAGS, IDEAS_OPTIONS } from '../shared-options.js';
import { addToFile, checkAddable } from './ideas-file.js';
import type { OutputFlags } from './outputs.js';
import { printDiagnostics, type Outcome } from './streams.js';

type SettlingFlags = OptionValues<typeof IDEAS_OPTIONS & typeof ASK_FLAGS> & OutputFlags;

/** Settles what the flags allow, and then goes on with the command, unless it was only to ask or to take an answer. */
export async function settleAndContinue<Done>(
  start: () => Pending<Done>,
  flags: SettlingFlags,
  goOn: (done: Done) => Promise<Outcome>,
): Promise<Outcome> {
  const { ask, answer, judgeBatch } = flags;
  const file = flags.ideas && nameOfInput(flags.ideas);
  const pending = start();
  const ideaIndex = withIdeasFile(pending.ideaIndex, readSettledIdeas(flags.ideas));
  if (file && answer !== undefined) return takeAnswer(ideaIndex, answer, file, judgeBatch);
  if (!ask) return goOn(pending.finish(await askJudgeCommand(ideaIndex, flags, file)));
  const question = openQuestion(ideaIndex, judgeBatch);
  return { stdout: question ? judgePrompt(question) : '' };
}

async function askJudgeCommand(
  ideaIndex: IdeaIndex,
  flags: SettlingFlags,
  file: string | undefined,
): Promise<IdeaIndex> {
  const {
    judge = process.env.COHORT_JUDGE?.trim(),
    judgeBatch,
    judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT,
  } = flags;
  if (!judge || !isText(judge)) return ideaIndex;
  const command = judgeCommandOf(judge);
  const { runCommand } = await import('../../base/system/shell.js');
  for (let question; (question = openQuestion(ideaIndex, judgeBatch));) {
    if (ideaIndex.judge === 'unasked' && file !== undefined && !ideaIndex.isOneQuestion) checkAddable(file);
    const asking = question;
    announce(judge, question);
    const reply = await runCommand(command, judgePrompt(question), judgeTimeLimit);
    const known = ideaIndex.entries.length;
    const add = (current: IdeaIndex): IdeaIndex =>
      withReply(current, asking, reply, current.entries.length > known);
    // One question sees few of the known ideas, so what it says of the others is not filed.
    ideaIndex =
      file === undefined || ideaIndex.isOneQuestion ? add(ideaIndex) : await addToFile(file, ideaIndex, add);
  }
  return ideaIndex;
}

/** A command may hold a key, so only a preset is named. */
export function announce(judge: string, { asked, open, works }: Question): void {
  const name = isText(judgeCommandOf(judge)) ? 'the judge' : judge;
  printDiagnostics([
    toDiagnostic(aboutIdeas.asking_judge(name, asked, open, works.filter(({ patch }) => patch).length)),
  ]);
}

async function takeAnswer(
  ideaIndex: IdeaIndex,
  path: string,
  ideas: string,
  batch: number | undefined,
): Promise<Outcome> {
  const answer = answerAt({ path });
  if ('unread' in answer) refuse(answer.unread, answer.name);
  let asked = 0;
  const after = await addToFile(ideas, ideaIndex, (current) => {
    const question = openQuestion(current, batch);
    asked = question?.asked ?? 0;
    return withAnswer(current, question, answer);
  });
  const taken = aboutIdeas.answer_taken(asked, openQuestion(after, batch)?.open ?? 0);
  return {
    stdout: '',
    diagnostics: [...after.findings, taken].map((found) => toDiagnostic(found, ideas)),
  };
}
