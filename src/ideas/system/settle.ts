// Asks a judge until every work is settled. The commands, the library and next all do that through this loop.
import { isText } from '../../base/collections.js';
import { refuse, toDiagnostic, type Notify } from '../../base/diagnostics.js';
import { MAX_INPUT_BYTES } from '../../base/limits.js';
import { commandFault } from '../../base/messages.js';
import { runCommand, type Finished, type RunRequest } from '../../base/system/shell.js';
import type { Diagnostic } from '../../formats.js';
import type { Source } from '../../parse/source.js';
import { judgeCommandOf } from '../../round/presets.js';
import type { IdeaIndex } from '../idea-index.js';
import { withJudgement } from '../judge/filing.js';
import { judgementIn, type Reply } from '../judge/judgement.js';
import { DEFAULT_JUDGE_TIME_LIMIT, withAnswer } from '../judge/pending.js';
import { judgePrompt } from '../judge/prompt.js';
import { openQuestion, type Judgement, type Question } from '../judge/question.js';
import { aboutIdeas, judgeFaults } from '../messages.js';
import { addToFile, checkAddable } from './ideas-file.js';

/** A judge is a preset's name, a shell command, or in code a function from prompt to answer. */
export type Judge = string | ((prompt: string) => string);

export interface JudgeOptions {
  readonly judge?: Judge | false | undefined;
  readonly judgeTimeLimit?: number | undefined;
  readonly judgeBatch?: number | undefined;
}

/** Returns the index with the question's answer added, or null to leave the rest unsettled. */
type Answerer<Answer> = (question: Question, before: IdeaIndex) => Answer;

/** The loop waits only where `answer` returns a promise, since the library's functions are synchronous. */
export function settleIdeas(
  start: IdeaIndex,
  options: JudgeOptions,
  answer: Answerer<IdeaIndex | null>,
): IdeaIndex;
export function settleIdeas(
  start: IdeaIndex,
  options: JudgeOptions,
  answer: Answerer<Promise<IdeaIndex | null>>,
): IdeaIndex | Promise<IdeaIndex>;
export function settleIdeas(
  start: IdeaIndex,
  options: JudgeOptions,
  answer: Answerer<IdeaIndex | null | Promise<IdeaIndex | null>>,
): IdeaIndex | Promise<IdeaIndex> {
  let current = start;
  for (let question; (question = openQuestion(current, options.judgeBatch));) {
    const answered = answer(question, current);
    if (answered instanceof Promise)
      return answered.then((after) =>
        after ? settleIdeas(after, options, async (...asked) => answer(...asked)) : current,
      );
    if (!answered) break;
    current = answered;
  }
  return current;
}

/** Settles with a judge, and saves each answer in the ideas file where one is named. */
export async function settleAndSave(
  start: IdeaIndex,
  options: JudgeOptions,
  ideasFile: string | undefined,
  notify: Notify,
): Promise<IdeaIndex> {
  const { judge } = options;
  if (!judge) return start;
  // A single question shows the judge few of the known ideas, so its answer is too uninformed to be saved.
  const file = start.isOneQuestion ? undefined : ideasFile;
  return settleIdeas(start, options, async (question, before) => {
    if (file !== undefined && before.judge === 'unasked') checkAddable(file);
    const { judgement } = await askJudge(judge, question, options, notify);
    return file === undefined
      ? withJudgement(before, question.works, judgement)
      : saveJudgement(file, before, question, judgement, notify);
  });
}

/** `answer` is what the judge printed. It is empty after a failure, since a failed command may print a key. */
export async function askJudge(
  judge: Judge,
  question: Question,
  options: JudgeOptions,
  notify: Notify,
): Promise<{ judgement: Judgement; answer: Buffer }> {
  const request = requestFor(question, options);
  if (isText(judge)) notify(announcementOf(judge, question));
  const reply = isText(judge)
    ? replyOf(await runCommand(judgeCommandOf(judge), request), request)
    : callJudge(judge, request.input);
  const judgement = judgementIn(reply, question);
  return { judgement, answer: 'failure' in judgement || 'failure' in reply ? Buffer.of() : reply.stdout };
}

/** Where another run filed ideas while the judge thought, a new idea could be one of those, so its works stay open. */
export function saveJudgement(
  file: string,
  before: IdeaIndex,
  question: Question,
  judgement: Judgement,
  notify: Notify,
): Promise<IdeaIndex> {
  const add = (current: IdeaIndex): IdeaIndex =>
    withJudgement(current, question.works, judgement, current.entries.length > before.entries.length);
  return addToFile(file, before, add, notify);
}

/** Saves the user's own answer to the open question, and returns what to tell the user of it. */
export async function saveAnswer(
  file: string,
  before: IdeaIndex,
  answer: Source,
  { judgeBatch }: JudgeOptions,
  notify: Notify,
): Promise<Diagnostic[]> {
  if ('unread' in answer) refuse(answer.unread, answer.name);
  let asked = 0;
  const add = (current: IdeaIndex): IdeaIndex => {
    const question = openQuestion(current, judgeBatch);
    asked = question?.asked ?? 0;
    return withAnswer(current, question, answer);
  };
  const after = await addToFile(file, before, add, notify);
  const taken = aboutIdeas.answer_taken(asked, openQuestion(after, judgeBatch)?.open ?? 0);
  return [...after.findings, taken].map((found) => toDiagnostic(found, file));
}

/** A shell command may hold a key, so the announcement names only a preset. */
function announcementOf(judge: string, { asked, open, works }: Question): Diagnostic {
  const name = isText(judgeCommandOf(judge)) ? 'the judge' : judge;
  return toDiagnostic(aboutIdeas.asking_judge(name, asked, open, works.filter(({ patch }) => patch).length));
}

/** A judge may start its model's server, which is left running for the next question. */
export function requestFor(
  question: Question,
  { judgeTimeLimit }: JudgeOptions,
): RunRequest & { input: string } {
  const seconds = judgeTimeLimit ?? DEFAULT_JUDGE_TIME_LIMIT;
  return { input: judgePrompt(question), seconds, maxBytes: MAX_INPUT_BYTES, mayLeaveProcesses: true };
}

export function replyOf(finished: Finished, { seconds }: RunRequest): Reply {
  if ('status' in finished) return finished;
  return {
    failure:
      finished.error === 'ETIMEDOUT' ? judgeFaults.late(seconds) : `it ${commandFault(finished, seconds)}`,
  };
}

export function callJudge(judge: (prompt: string) => string, prompt: string): Reply {
  try {
    return { status: 0, stdout: Buffer.from(judge(prompt)), stderr: Buffer.of() };
  } catch (error) {
    return { failure: judgeFaults.threw(String(error)) };
  }
}
