// Asks every agent for a pool of candidates.
import { planningTask } from '../../briefs/tasks.js';
import type { Step } from '../context.js';
import { briefWriterFor } from '../prompts/planning.js';
import { openTasks, taskPlaceOf } from '../prompts/tasks.js';
import { needsFirstPools, rosterOf } from '../state/pools.js';

export const planStep: Step = {
  name: 'plan',
  isNeeded: needsFirstPools,
  run: (round) =>
    openTasks(round, 'plan', rosterOf(round), () => {
      const briefFor = briefWriterFor(round, round.agendaFile);
      return (agent) => planningTask(briefFor(agent), taskPlaceOf(round));
    }),
};
