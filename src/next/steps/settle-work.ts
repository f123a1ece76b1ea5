// Asks a judge, who now sees the patches, which of the works are one idea.
import { isOpen, prepareWorks } from '../building.js';
import type { Step } from '../context.js';
import { askUntilSettled } from '../judge.js';

export const settleWorkStep: Step = {
  name: 'settle the work',
  isNeeded: isOpen,
  run: (round) => askUntilSettled(round, 'settle_work', prepareWorks(round).ideaIndex),
};
