// Settles ideas on the command line: from a file, by a judge's command, or by the caller's own answers.
import { refuse, toDiagnostic } from '../../base/diagnostics.js';
import { withIdeasFile, type IdeaIndex } from '../../ideas/idea-index.js';
import { withAnswer, type Pending } from '../../ideas/judge/pending.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { openQuestion } from '../../ideas/judge/question.js';
import { aboutIdeas } from '../../ideas/messages.js';
import { addToFile } from '../../ideas/system/ideas-file.js';
import { settleAndSave } from '../../ideas/system/settle.js';
import { nameOfInput } from '../../inputs/input.js';
import { answerAt, readSettledIdeas } from '../../inputs/load.js';
import type { OptionValues } from '../command.js';
import type { ASK_FLAGS, IDEAS_OPTIONS } from '../shared-options.js';
import type { OutputFlags } from './outputs.js';
import { printNotice, type Outcome } from './streams.js';

type SettlingFlags = OptionValues<typeof IDEAS_OPTIONS & typeof ASK_FLAGS> & OutputFlags;

/** Settles the ideas as the flags say, and then calls `goOn`. With --ask or --answer, it does only that. */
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
  if (!ask) return goOn(pending.finish(await settleAndSave(ideaIndex, flags, file, printNotice)));
  const question = openQuestion(ideaIndex, judgeBatch);
  return { stdout: question ? judgePrompt(question) : '' };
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
  const add = (current: IdeaIndex): IdeaIndex => {
    const question = openQuestion(current, batch);
    asked = question?.asked ?? 0;
    return withAnswer(current, question, answer);
  };
  const after = await addToFile(ideas, ideaIndex, add, printNotice);
  const taken = aboutIdeas.answer_taken(asked, openQuestion(after, batch)?.open ?? 0);
  return {
    stdout: '',
    diagnostics: [...after.findings, taken].map((found) => toDiagnostic(found, ideas)),
  };
}
