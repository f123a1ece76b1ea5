// Asks a judge which of the candidates are one idea.
import type { Step } from '../context.js';
import { askUntilSettled } from '../judge.js';
import { needsFirstPools, preparePools } from '../planning.js';

export const settlePlansStep: Step = {
  name: 'settle the plans',
  isNeeded: needsFirstPools,
  run: (round) => askUntilSettled(round, 'settle_plans', preparePools(round).ideaIndex),
};
