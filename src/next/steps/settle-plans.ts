// Asks a judge which of the candidates are one idea.
import type { RoundContext, Step } from '../context.js';
import { askUntilSettled } from '../prompts/judge.js';
import { readAllocation } from '../state/allocation.js';
import { needsFirstPools, preparePools } from '../state/pools.js';

const settlePlans: Step['run'] = (round) =>
  askUntilSettled(round, 'settle_plans', preparePools(round).ideaIndex);

export const settlePlansStep: Step = {
  name: 'settle the plans',
  isNeeded: needsFirstPools,
  run: settlePlans,
};

export const settleNewPlansStep: Step = {
  name: 'settle the new plans',
  isNeeded: (round) => !round.allocation && !hasJudgeFailed(round),
  run: settlePlans,
};

/** A judge that failed twice on the first pools is not asked about the replanned ones. */
const hasJudgeFailed = ({ folder }: RoundContext): boolean =>
  readAllocation(folder.firstAllocation)!.allocation.diagnostics.some(({ code }) => code === 'judge_failed');
