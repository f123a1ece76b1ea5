// Gives each agent one of its candidates. Where some agents are to replan, this allocation is only a first one.
import { json } from '../../output/data.js';
import type { Step } from '../context.js';
import { updateStart, writeIfChanged } from '../files.js';
import { agentsToReplan, allocatePools, needsFirstPools, saveAllocation } from '../planning.js';

export const allocateStep: Step = {
  name: 'allocate',
  isNeeded: needsFirstPools,

  async run(round) {
    const { folder } = round;
    const allocated = await allocatePools(round);
    if (agentsToReplan(folder, allocated.result).length === 0) await saveAllocation(round, allocated);
    else {
      if (allocated.hasJudgeFailed) await updateStart(round, { judge_failed: true });
      await writeIfChanged(folder.firstAllocation, json(allocated.result));
    }
    return null;
  },
};
