// Settles ideas for the library, whose functions cannot wait.
import { isText } from '../../base/collections.js';
import { runCommandSync } from '../../base/system/shell.js';
import { judgeCommandOf } from '../../round/presets.js';
import type { IdeaIndex } from '../idea-index.js';
import { withJudgement } from '../judge/filing.js';
import { judgementIn } from '../judge/judgement.js';
import { callJudge, replyOf, requestFor, settleIdeas, type JudgeOptions } from './settle.js';

/** The answers are kept in memory, and the call blocks while the judge thinks. */
export function settleBlocking(start: IdeaIndex, options: JudgeOptions): IdeaIndex {
  const { judge } = options;
  if (!judge) return start;
  return settleIdeas(start, options, (question, before) => {
    const request = requestFor(question, options);
    const reply = isText(judge)
      ? replyOf(runCommandSync(judgeCommandOf(judge), request), request)
      : callJudge(judge, request.input);
    return withJudgement(before, question.works, judgementIn(reply, question));
  });
}
