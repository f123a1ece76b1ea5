// Settles a round's ideas. The judge's answers are files, named after their questions, whoever asks it.
import { dirname, resolve } from 'node:path';
import { toDiagnostic } from '../../base/diagnostics.js';
import { isPresent, readFound } from '../../base/system/files.js';
import { runCommand } from '../../base/system/shell.js';
import { makeFolderOf, refuseIfUnwritten } from '../../base/system/write.js';
import type { Next } from '../../formats.js';
import { withIdeasFile, type IdeaIndex } from '../../ideas/idea-index.js';
import { judgementIn, readJudgement } from '../../ideas/judge/judgement.js';
import { DEFAULT_JUDGE_TIME_LIMIT, replyFrom, type Pending } from '../../ideas/judge/pending.js';
import { judgeCommandOf } from '../../ideas/judge/presets.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { openQuestion, withJudgement, type Judgement, type Question } from '../../ideas/judge/question.js';
import { aboutRounds } from '../../next/messages.js';
import { judgeFolder, removeJudgeFolder, writeIfChanged } from '../../next/system/files.js';
import { addToFile, checkAddable } from '../frontends/ideas-file.js';
import { announce } from '../frontends/settling.js';
import { readSettledIdeas } from '../inputs.js';
import { isText } from '../option-types.js';
import type { RoundContext, Waiting } from './round.js';

/** Goes on with the use case once all is settled, or the judge has failed twice at one question. */
export async function settling<Done>(
  running: RoundContext,
  step: 'settle_plans' | 'settle_work',
  pending: Pending<Done>,
  mayAsk: boolean,
): Promise<Waiting | { done: Done }> {
  const { folder, values, diagnostics } = running;
  let ideaIndex = withIdeasFile(pending.ideaIndex, readSettledIdeas({ path: folder.ideas }));
  for (let question; (question = openQuestion(ideaIndex, values.judgeBatch));) {
    const asked = question;
    const judgementAt = (name: string): Judgement | null => {
      const path = folder.answer('judge', name);
      return isPresent(path) ? readJudgement({ name: path, ...readFound(path) }, asked) : null;
    };
    const first = judgementAt(asked.id);
    const hasFailed = first !== null && 'failure' in first;
    const name = hasFailed ? `${asked.id}-again` : asked.id;
    const judgement = hasFailed ? judgementAt(name) : first;
    if (judgement) {
      const add = (current: IdeaIndex): IdeaIndex => withJudgement(current, asked.works, judgement);
      if ('failure' in judgement) ideaIndex = add(ideaIndex);
      else {
        // The result goes by the file alone, so that it is the same whichever call took the answer.
        const { entries, findings } = await addToFile(folder.ideas, ideaIndex, add);
        ideaIndex = withIdeasFile(pending.ideaIndex, entries);
        diagnostics.push(...findings.map((found) => toDiagnostic(found, folder.ideas)));
      }
      for (const one of [asked.id, name]) removeJudgeFolder(folder.answer('judge', one));
    } else if (mayAsk) {
      if (hasFailed)
        diagnostics.push(
          toDiagnostic(aboutRounds.judge_asked_again(first.failure), folder.answer('judge', asked.id)),
        );
      const task = await askJudge(running, asked, name);
      if (task) return { step, tasks: [task] };
    } else break;
  }
  return { done: pending.finish(ideaIndex) };
}

/** Gives the task, or null where there is a judge to ask, whose answer is then in place. */
async function askJudge(
  { folder, values, frontend, repository, diagnostics }: RoundContext,
  question: Question,
  name: string,
): Promise<Next['tasks'][number] | null> {
  const [prompt, answer] = [resolve(folder.prompt('judge', name)), resolve(folder.answer('judge', name))];
  checkAddable(folder.ideas);
  const text = judgePrompt(question);
  await writeIfChanged(prompt, text);
  refuseIfUnwritten(makeFolderOf(answer), answer);
  const {
    judge = frontend.ownsProcess && process.env.COHORT_JUDGE?.trim(),
    judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT,
  } = values;
  if (!judge)
    return {
      role: 'judge',
      agent: null,
      folder: judgeFolder(answer, repository?.top ?? dirname(folder.agenda)),
      prompt,
      answer,
    };

  if (isText(judge) && frontend.ownsProcess) announce(judge, question);
  const reply = isText(judge)
    ? await runCommand(judgeCommandOf(judge), text, judgeTimeLimit)
    : replyFrom(judge, text);
  // What a failed command printed may hold a key, so it is shown, and never stored.
  const judgement = judgementIn(reply, question);
  if ('failure' in judgement)
    diagnostics.push(toDiagnostic(aboutRounds.judge_gave_nothing(judgement.failure)));
  await writeIfChanged(answer, 'failure' in judgement || 'failure' in reply ? '' : reply.stdout);
  return null;
}
