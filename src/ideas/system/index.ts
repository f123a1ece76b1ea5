// The judge and the ideas file, as other folders may use them.
export { readIdeas } from '../file/read.js';
export { readJudgement } from '../judge/judgement.js';
export { DEFAULT_JUDGE_TIME_LIMIT, withAnswer } from '../judge/pending.js';

export { judgePrompt } from '../judge/prompt.js';
export { DEFAULT_BATCH, openQuestion } from '../judge/question.js';
export { withJudgement } from '../judge/filing.js';
export type { Judgement, Question } from '../judge/question.js';
export { settleBlocking } from './blocking.js';
export { checkAddable, readIdeasFile } from './ideas-file.js';
export {
  askJudge,
  saveAnswer,
  saveJudgement,
  settleAndSave,
  settleIdeas,
  type JudgeOptions,
} from './settle.js';
