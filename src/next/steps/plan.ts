// Asks every agent for a pool of candidates.
import { planningTask } from '../../briefs/tasks.js';
import type { Step } from '../context.js';
import { needsFirstPools, planningBriefs, rosterOf } from '../planning.js';
import { openTasks, taskPlaceOf } from '../tasks.js';

export const planStep: Step = {
  name: 'plan',
  isNeeded: needsFirstPools,
  run: (round) =>
    openTasks(round, 'plan', rosterOf(round), (agent) =>
      planningTask(planningBriefs(round)(agent), taskPlaceOf(round)),
    ),
};
