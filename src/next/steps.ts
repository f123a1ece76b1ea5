// An open round is this list of steps. Each call of next runs them from the top, until one has to wait.
import type { RoundContext, RoundEnd, Step, Waiting } from './context.js';
import { allocateAgainStep, allocateStep } from './steps/allocate.js';
import { beginStep } from './steps/begin.js';
import { buildStep } from './steps/build.js';
import { checkStep } from './steps/check.js';
import { combineStep } from './steps/combine.js';
import { keepStep } from './steps/keep.js';
import { measureStep } from './steps/measure.js';
import { mendStep } from './steps/mend.js';
import { planStep } from './steps/plan.js';
import { replanStep } from './steps/replan.js';
import { settleNewPlansStep, settlePlansStep } from './steps/settle-plans.js';
import { settleWorkStep } from './steps/settle-work.js';

export const STEPS: readonly Step[] = [
  beginStep,
  planStep,
  mendStep,
  settlePlansStep,
  allocateStep,
  replanStep,
  settleNewPlansStep,
  allocateAgainStep,
  buildStep,
  checkStep,
  keepStep,
  settleWorkStep,
  combineStep,
  measureStep,
];

export async function advance(round: RoundContext): Promise<Waiting | RoundEnd> {
  for (const step of STEPS) {
    const stop = step.isNeeded(round) && (await step.run(round));
    if (stop) return stop;
  }
  throw new Error('The last step must end the round.');
}
