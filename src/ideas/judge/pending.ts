// A use case that compares texts stops once it has read them, so that the edge may ask a judge before it goes on.
import { refuse } from '../../base/diagnostics.js';
import type { Reply } from '../../base/system/shell.js';
import type { Source } from '../../parse/source.js';
import { aboutIdeas, judgeFaults } from '../messages.js';
import type { IdeaIndex } from '../idea-index.js';
import { judgementIn, readJudgement } from './judgement.js';
import { withJudgement, type Question } from './question.js';

export interface Pending<Result> {
  readonly ideaIndex: IdeaIndex;
  readonly finish: (ideaIndex: IdeaIndex) => Result;
}

export function mapPending<Before, After>(
  { ideaIndex, finish }: Pending<Before>,
  next: (done: Before) => After,
): Pending<After> {
  return { ideaIndex, finish: (settled) => next(finish(settled)) };
}

export const DEFAULT_JUDGE_TIME_LIMIT = 120;

/** @internal `onlyKnown` where ideas were filed while the judge thought, since any new one may be one of those. */
export function withReply(
  ideaIndex: IdeaIndex,
  question: Question,
  reply: Reply,
  onlyKnown = false,
): IdeaIndex {
  return withJudgement(ideaIndex, question.works, judgementIn(reply, question), onlyKnown);
}

/** @internal A caller's own answer must say which question it is to, since the texts may have changed since it was asked. */
export function withAnswer(
  ideaIndex: IdeaIndex,
  question: Pick<Question, 'id' | 'works'> | null,
  answer: Source,
): IdeaIndex {
  if (!question) refuse(aboutIdeas.bad_answer(judgeFaults.noQuestion()), answer.name);
  const judgement = readJudgement(answer, question, true);
  if ('failure' in judgement) refuse(aboutIdeas.bad_answer(judgement.failure), answer.name);
  return withJudgement(ideaIndex, question.works, judgement);
}

/** @internal A caller's function answers as a command would. */
export function replyFrom(judge: (prompt: string) => string, prompt: string): Reply {
  try {
    return { status: 0, stdout: Buffer.from(judge(prompt)), stderr: Buffer.alloc(0) };
  } catch (error) {
    return { failure: judgeFaults.threw(String(error)) };
  }
}
