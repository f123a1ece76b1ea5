// A use case that compares texts stops once it has read them, so that the edge may ask a judge before it goes on.
import { answered } from '../ideas/question.js';
import type { Sameness } from '../ideas/sameness.js';
import { judgementIn, type Reply } from '../read/judgement.js';

export interface Pending<Result> {
  readonly sameness: Sameness;
  readonly finish: (sameness: Sameness) => Result;
}

export const DEFAULT_JUDGE_TIME_LIMIT = 120;

export function withReply(sameness: Sameness, texts: readonly string[], reply: Reply): Sameness {
  return answered(sameness, texts, judgementIn(reply, texts.length));
}
