// A round is this list of steps. Each call of next runs them from the top, until one has to wait.
import type { Measured } from '../measure/prepare.js';
import type { RoundContext, Step, Waiting } from './context.js';
import { allocateStep } from './steps/allocate.js';
import { buildStep } from './steps/build.js';
import { measureStep } from './steps/measure.js';
import { mendStep } from './steps/mend.js';
import { planStep } from './steps/plan.js';
import { replanStep } from './steps/replan.js';
import { settlePlansStep } from './steps/settle-plans.js';
import { settleWorkStep } from './steps/settle-work.js';

export const STEPS: readonly Step[] = [
  planStep,
  mendStep,
  settlePlansStep,
  allocateStep,
  replanStep,
  buildStep,
  settleWorkStep,
  measureStep,
];

export async function advance(round: RoundContext): Promise<Waiting | Measured> {
  for (const step of STEPS) {
    const stop = step.isNeeded(round) && (await step.run(round));
    if (stop) return stop;
  }
  throw new Error('The last step must end the round.');
}
