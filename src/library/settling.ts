// Settling ideas for a caller in code: by a judge that blocks, or by the caller's own answers.
import { openQuestion } from '../ideas/question.js';
import { samenessOf, withFile } from '../ideas/sameness.js';
import { runCommandSync } from '../io/shell.js';
import { judgeFaults } from '../messages/ideas.js';
import { isRecord } from '../model/collections.js';
import type { IdeasFile } from '../model/formats.js';
import { DEFAULT_THRESHOLD, type Entry } from '../model/ideas.js';
import { readIdeas } from '../read/ideas-file.js';
import type { Reply } from '../read/judgement.js';
import { judgePrompt } from '../render/briefs/judge.js';
import { DEFAULT_JUDGE_TIME_LIMIT, withAnswer, withReply, type Pending } from '../uses/judge.js';
import { checked, demand, type IdeasOptions, type JudgeOptions } from './options.js';
import { contentOf } from './requests.js';

/** What a model is to be asked next. */
export interface Prompt {
  readonly prompt: string;
  /** The answer must give this as its "question". */
  readonly id: string;
  readonly texts: readonly string[];
}

export function entriesIn({ ideas }: IdeasOptions): readonly Entry[] | undefined {
  return ideas === undefined ? undefined : readIdeas({ name: 'ideas', ...contentOf(ideas) }).entries;
}

/** Asks the judge until nothing is open, and goes on with the use case. */
export function settledNow<Result>(pending: Pending<Result>, options: JudgeOptions): Result {
  let sameness = withFile(pending.sameness, entriesIn(options));
  for (let question; options.judge !== undefined && (question = openQuestion(sameness, options.judgeBatch));)
    sameness = withReply(sameness, question, replyTo(judgePrompt(question), options));
  return pending.finish(sameness);
}

function replyTo(prompt: string, { judge, judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT }: JudgeOptions): Reply {
  if (typeof judge === 'string') return runCommandSync(judge, prompt, judgeTimeLimit);
  try {
    return { status: 0, stdout: Buffer.from(judge!(prompt)), stderr: Buffer.alloc(0) };
  } catch (error) {
    return { failure: judgeFaults.threw(String(error)) };
  }
}

export function promptFor({ sameness }: Pending<unknown>, options: JudgeOptions): Prompt | null {
  const question = openQuestion(withFile(sameness, entriesIn(options) ?? []), options.judgeBatch);
  return question && { prompt: judgePrompt(question), id: question.id, texts: question.texts };
}

/** The ideas, with a model's reply to a prompt from `ask` added. A reply that cannot be taken is an InputError. */
export function answer(prompt: Prompt, reply: string | object, ideas?: IdeasFile | string): IdeasFile {
  demand('prompt', prompt, ['what ask returned', (value) => isRecord(value) && Array.isArray(value.texts)]);
  const before = withFile(
    samenessOf(DEFAULT_THRESHOLD),
    entriesIn(checked(ideas === undefined ? {} : { ideas })) ?? [],
  );
  const { entries } = withAnswer(before, prompt, { name: 'reply', ...contentOf(reply) });
  return { ideas: entries.map(({ name, texts }) => ({ name, texts: [...texts] })) };
}
