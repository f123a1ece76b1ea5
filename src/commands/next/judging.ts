// Settles a round's ideas. The judge's answers are files, named after their questions, whoever asks it.
import { dirname, resolve } from 'node:path';
import { located } from '../../base/diagnostics.js';
import { isPresent, readFound } from '../../base/system/files.js';
import { runCommand } from '../../base/system/shell.js';
import { demandWritten, makeFolderOf } from '../../base/system/write.js';
import type { Next } from '../../formats.js';
import { judgementIn, readJudgement } from '../../ideas/judge/judgement.js';
import { DEFAULT_JUDGE_TIME_LIMIT, replyFrom, type Pending } from '../../ideas/judge/pending.js';
import { judgeCalled } from '../../ideas/judge/presets.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { answered, openQuestion, type Judgement, type Question } from '../../ideas/judge/question.js';
import { withFile, type Sameness } from '../../ideas/sameness.js';
import { aboutRounds } from '../../next/messages.js';
import { judgeFolder, put, removeJudgeFolder } from '../../next/system/files.js';
import { addToFile, checkAddable } from '../door/ideas-file.js';
import { announce } from '../door/settling.js';
import { isText } from '../holdings.js';
import { settledIn } from '../inputs.js';
import type { Running, Waiting } from './round.js';

/** Goes on with the use case once all is settled, or the judge has failed twice at one question. */
export async function settling<Done>(
  running: Running,
  step: 'settle_plans' | 'settle_work',
  pending: Pending<Done>,
  mayAsk: boolean,
): Promise<Waiting | { done: Done }> {
  const { folder, values, diagnostics } = running;
  let sameness = withFile(pending.sameness, settledIn({ path: folder.ideas }));
  for (let question; (question = openQuestion(sameness, values.judgeBatch));) {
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
      const add = (current: Sameness): Sameness => answered(current, asked.works, judgement);
      if ('failure' in judgement) sameness = add(sameness);
      else {
        // The result goes by the file alone, so that it is the same whichever call took the answer.
        const { entries, findings } = await addToFile(folder.ideas, sameness, add);
        sameness = withFile(pending.sameness, entries);
        diagnostics.push(...findings.map((found) => located(found, folder.ideas)));
      }
      for (const one of [asked.id, name]) removeJudgeFolder(folder.answer('judge', one));
    } else if (mayAsk) {
      if (hasFailed)
        diagnostics.push(
          located(aboutRounds.judge_asked_again(first.failure), folder.answer('judge', asked.id)),
        );
      const task = await askJudge(running, asked, name);
      if (task) return { step, tasks: [task] };
    } else break;
  }
  return { done: pending.finish(sameness) };
}

/** Gives the task, or null where there is a judge to ask, whose answer is then in place. */
async function askJudge(
  { folder, values, door, repository, diagnostics }: Running,
  question: Question,
  name: string,
): Promise<Next['tasks'][number] | null> {
  const [prompt, answer] = [resolve(folder.prompt('judge', name)), resolve(folder.answer('judge', name))];
  checkAddable(folder.ideas);
  const text = judgePrompt(question);
  await put(prompt, text);
  demandWritten(makeFolderOf(answer), answer);
  const {
    judge = door.ownsProcess && process.env.COHORT_JUDGE?.trim(),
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

  if (isText(judge) && door.ownsProcess) announce(judge, question);
  const reply = isText(judge)
    ? await runCommand(judgeCalled(judge), text, judgeTimeLimit)
    : replyFrom(judge, text);
  // What a failed command printed may hold a key, so it is shown, and never stored.
  const judgement = judgementIn(reply, question);
  if ('failure' in judgement) diagnostics.push(located(aboutRounds.judge_gave_nothing(judgement.failure)));
  await put(answer, 'failure' in judgement || 'failure' in reply ? '' : reply.stdout);
  return null;
}
