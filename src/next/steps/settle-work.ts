// Asks a judge, who now sees the patches, which of the works are one idea.
import { isOpen, lostInputs, prepareWorks, storedMeasurement } from '../building.js';
import type { Step } from '../context.js';
import { askUntilSettled } from '../judge.js';

export const settleWorkStep: Step = {
  name: 'settle the work',
  // A finished round hands out no task, but a judge that is set may still settle what was left open.
  isNeeded: (round) =>
    isOpen(round) ||
    (Boolean(round.options.judge) &&
      storedMeasurement(round)?.sure === false &&
      lostInputs(round).length === 0),
  run: (round) => askUntilSettled(round, 'settle_work', prepareWorks(round).ideaIndex),
};
