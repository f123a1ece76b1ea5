import { runCommand } from '../io/shell.js';
import type { Judge } from '../model/ideas.js';
import { DEFAULT_JUDGE_TIME_LIMIT, judgeFrom } from '../uses/judge.js';

export interface JudgeFlags {
  readonly judge?: string | undefined;
  readonly judgeTimeLimit?: number;
}

export function judgeOf({ judge, judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT }: JudgeFlags): Judge | undefined {
  return judge === undefined ? undefined : judgeFrom((prompt) => runCommand(judge, prompt, judgeTimeLimit));
}
