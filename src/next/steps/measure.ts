// Gives the verdict on variety, which ends the round.
import { isInGit, type Step } from '../context.js';
import { warnIfHidden } from '../git/checkout.js';
import { measureRound } from '../state/built.js';

export const measureStep: Step = {
  name: 'measure',
  isNeeded: () => true,

  run(round) {
    if (isInGit(round)) warnIfHidden(round);
    return measureRound(round);
  },
};
