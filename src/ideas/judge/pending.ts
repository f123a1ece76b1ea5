// A command that compares texts pauses once it has read them, so that its caller can ask a judge before it finishes.
import { refuse } from '../../base/diagnostics.js';
import type { Source } from '../../parse/source.js';
import type { IdeaIndex } from '../idea-index.js';
import { aboutIdeas, judgeFaults } from '../messages.js';
import { withJudgement } from './filing.js';
import { readJudgement } from './judgement.js';
import type { Question } from './question.js';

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
