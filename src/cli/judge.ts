import { openQuestion } from '../ideas/question.js';
import { runCommand } from '../io/shell.js';
import { judgePrompt } from '../render/briefs/judge.js';
import { DEFAULT_JUDGE_TIME_LIMIT, withReply, type Pending } from '../uses/judge.js';

export interface JudgeFlags {
  readonly judge?: string | undefined;
  readonly judgeTimeLimit?: number;
}

/** Asks the judge until nothing is open, and goes on with the use case. */
export async function settled<Result>(
  { sameness, finish }: Pending<Result>,
  { judge, judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT }: JudgeFlags,
): Promise<Result> {
  for (let texts; judge !== undefined && (texts = openQuestion(sameness));)
    sameness = withReply(sameness, texts, await runCommand(judge, judgePrompt(texts), judgeTimeLimit));
  return finish(sameness);
}
