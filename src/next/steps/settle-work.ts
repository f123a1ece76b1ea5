// Asks a judge, who now sees the patches, which of the works are one idea.
import type { Step } from '../context.js';
import { askUntilSettled } from '../prompts/judge.js';
import { prepareWorks } from '../state/built.js';

export const settleWorkStep: Step = {
  name: 'settle the work',
  isNeeded: () => true,
  run: (round) => askUntilSettled(round, 'settle_work', prepareWorks(round).ideaIndex),
};
