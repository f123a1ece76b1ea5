// Gives each agent one of its candidates. Where some agents are to replan, this allocation is only a first one.
import { json } from '../../output/data.js';
import type { Step } from '../context.js';
import { writeIfChanged } from '../state/files.js';
import { agentsToReplan, allocatePools, needsFirstPools, saveAllocation } from '../state/pools.js';

export const allocateStep: Step = {
  name: 'allocate',
  isNeeded: needsFirstPools,

  async run(round) {
    const { folder } = round;
    const allocated = await allocatePools(round);
    if (agentsToReplan(folder, allocated.result).length === 0) await saveAllocation(round, allocated);
    else await writeIfChanged(folder.firstAllocation, json(allocated.result));
    return null;
  },
};

export const allocateAgainStep: Step = {
  name: 'allocate again',
  isNeeded: ({ allocation }) => !allocation,

  async run(round) {
    await saveAllocation(round, await allocatePools(round));
    return null;
  },
};
