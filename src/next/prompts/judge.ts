// A round's judge. Each of its answers is a file that is named after the question, whether next or the user asked it.
import { dirname } from 'node:path';
import { toDiagnostic } from '../../base/diagnostics.js';
import { isPresent, readDiscoveredFile } from '../../base/system/files.js';
import { withIdeasFile, type IdeaIndex } from '../../ideas/index.js';
import {
  askJudge,
  checkAddable,
  judgePrompt,
  readIdeasFile,
  readJudgement,
  saveJudgement,
  settleIdeas,
  withJudgement,
  type Judgement,
  type Question,
} from '../../ideas/system/index.js';
import type { RoundContext, RoundEnd, Task, Waiting } from '../context.js';
import { aboutRounds } from '../messages.js';
import { writeMasked } from '../state/files.js';
import { takeAnswer } from './answers.js';
import { writePrompt } from './tasks.js';
import { judgeFolder, removeJudgeFolder } from './workplaces.js';

export interface Settled extends Pick<RoundEnd, 'failedAnswer'> {
  readonly ideaIndex: IdeaIndex;
}

/** Returns the judge's task where no judge is set. Returns null once all is settled, or the judge has failed twice. */
export async function askUntilSettled(
  round: RoundContext,
  step: 'settle_plans' | 'settle_work',
  unsettled: IdeaIndex,
): Promise<Waiting | null> {
  // Facts decide a round that splits the code.
  if (round.agenda.parts) return null;
  const tasks: Task[] = [];
  await settleFromFiles(round, unsettled, async (question, name) => {
    const task = await ask(round, question, name);
    if (task) tasks.push(task);
  });
  return tasks.length > 0 ? { step, tasks } : null;
}

/** Applies the ideas file and the stored answers, and asks nobody. */
export const settledSoFar = (round: RoundContext, unsettled: IdeaIndex): Promise<Settled> =>
  settleFromFiles(round, unsettled, null);

/** A question has two tries. `onUnanswered` may put the answer to one in place. */
async function settleFromFiles(
  round: RoundContext,
  unsettled: IdeaIndex,
  onUnanswered: ((question: Question, name: string) => Promise<void>) | null,
): Promise<Settled> {
  const { folder, options, reporter, diagnostics } = round;

  async function judgementAt(question: Question, name: string): Promise<Judgement | null> {
    const path = folder.answer('judge', name);
    if (!isPresent(path)) await onUnanswered?.(question, name);
    if (!isPresent(path)) return null;
    removeJudgeFolder(path);
    await takeAnswer(round, { step: 'judge', name });
    return readJudgement({ name: path, ...readDiscoveredFile(path) }, question);
  }

  const start = withIdeasFile(unsettled, readIdeasFile(folder.ideas).entries);
  let failedAnswer: string | null = null;
  const ideaIndex = await settleIdeas(start, options, async (question, before) => {
    let judgement = await judgementAt(question, question.id);
    if (judgement && 'failure' in judgement) {
      const again = `${question.id}-again`;
      if (onUnanswered && !isPresent(folder.answer('judge', again)))
        diagnostics.push(
          toDiagnostic(aboutRounds.judge_asked_again(judgement.failure), folder.answer('judge', question.id)),
        );
      judgement = await judgementAt(question, again);
    }
    if (!judgement) return null;
    if ('failure' in judgement) {
      failedAnswer = folder.answer('judge', `${question.id}-again`);
      return withJudgement(before, question.works, judgement);
    }
    const { entries, findings } = await saveJudgement(
      folder.ideas,
      before,
      question,
      judgement,
      reporter.notify,
    );
    diagnostics.push(...findings.map((found) => toDiagnostic(found, folder.ideas)));
    // The result goes by the file alone, so that it is the same whichever call took the answer.
    return withIdeasFile(unsettled, entries);
  });
  return { ideaIndex, failedAnswer };
}

/** Where a judge is set, this stores its answer and returns null. Otherwise it returns a task. */
async function ask(round: RoundContext, asked: Question, name: string): Promise<Task | null> {
  const { folder, options, reporter, git, keys, diagnostics } = round;
  // The texts of earlier rounds may have been stored before their keys were known.
  const question = JSON.parse(String(keys.masked(JSON.stringify(asked)))) as Question;
  checkAddable(folder.ideas);
  const { prompt, answer } = await writePrompt(round, 'judge', name, judgePrompt(question));
  if (!options.judge) {
    const emptyFolder = judgeFolder(answer, git?.repository.top ?? dirname(folder.agenda));
    return { role: 'judge', agent: null, folder: emptyFolder, prompt, answer };
  }
  const reply = await askJudge(options.judge, question, options, reporter.notify);
  if ('failure' in reply.judgement)
    diagnostics.push(toDiagnostic(aboutRounds.judge_gave_nothing(reply.judgement.failure)));
  await writeMasked(round, answer, reply.answer);
  return null;
}
