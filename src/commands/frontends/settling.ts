// Settles ideas on the command line: from a file, by a judge's command, or by the caller's own answers.
import { withIdeasFile, type Pending } from '../../ideas/index.js';
import { judgePrompt, openQuestion, saveAnswer, settleAndSave } from '../../ideas/system/index.js';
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
  if (file && answer !== undefined)
    return {
      stdout: '',
      diagnostics: await saveAnswer(file, ideaIndex, answerAt({ path: answer }), flags, printNotice),
    };
  if (!ask) return goOn(pending.finish(await settleAndSave(ideaIndex, flags, file, printNotice)));
  const question = openQuestion(ideaIndex, judgeBatch);
  return { stdout: question ? judgePrompt(question) : '' };
}
