// Asks every agent for a pool of candidates.
import type { Step } from '../context.js';
import { openPlanningTasks } from '../prompts/planning.js';
import { needsFirstPools, rosterOf } from '../state/pools.js';

export const planStep: Step = {
  name: 'plan',
  isNeeded: needsFirstPools,
  run: (round) => openPlanningTasks(round, 'plan', rosterOf(round), round.agendaFile),
};
