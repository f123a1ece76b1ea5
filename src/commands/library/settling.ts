// Settling ideas for a caller in code: by a judge that blocks, or by the caller's own answers.
import { runCommandSync, type Reply } from '../../base/system/shell.js';
import { readIdeas } from '../../ideas/file/read.js';
import { DEFAULT_JUDGE_TIME_LIMIT, withReply, type Pending } from '../../ideas/judge/pending.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { openQuestion, type Question } from '../../ideas/judge/question.js';
import { judgeFaults } from '../../ideas/messages.js';
import { withFile } from '../../ideas/sameness.js';
import type { SettledIdea } from '../../ideas/work.js';
import type { IdeasOptions, JudgeOptions } from './options.js';
import { contentOf } from './requests.js';

export function entriesIn({ ideas }: IdeasOptions): readonly SettledIdea[] | undefined {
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

export function questionOf({ sameness }: Pending<unknown>, options: JudgeOptions): Question | null {
  return openQuestion(withFile(sameness, entriesIn(options) ?? []), options.judgeBatch);
}
