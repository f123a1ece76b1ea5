import type { Judge } from '../model/ideas.js';
import { readJudgement } from '../read/judgement.js';
import { judgePrompt } from '../render/briefs/judge.js';

/** Gives a prompt to the user's model, and returns what it wrote, or why there is nothing. */
export type Ask = (prompt: string) => Buffer | { readonly failure: string };

export const DEFAULT_JUDGE_TIME_LIMIT = 120;

export function judgeFrom(ask: Ask): Judge {
  return (texts) => {
    const answer = ask(judgePrompt(texts));
    return 'failure' in answer ? answer : readJudgement(answer, texts.length);
  };
}
