// Gives each agent one of its candidates. Where some agents are to replan, this allocation is only a first one.
import type { Diagnosed } from '../../base/diagnosed.js';
import { withNotesOnce } from '../../base/diagnostics.js';
import type { Allocation } from '../../formats.js';
import { json } from '../../output/data.js';
import type { RoundContext, Step } from '../context.js';
import { reopenIfNobodyPlanned } from '../prompts/reopen.js';
import { storeAllocation } from '../state/allocation.js';
import { writeMasked } from '../state/files.js';
import { agentsToReplan, allocatePools, needsFirstPools } from '../state/pools.js';

export const allocateStep: Step = {
  name: 'allocate',
  isNeeded: needsFirstPools,

  async run(round) {
    const { folder } = round;
    const allocated = await allocatePools(round);
    if (agentsToReplan(folder, allocated.result).length === 0) await saveAllocation(round, allocated);
    else await writeMasked(round, folder.firstAllocation, json(allocated.result));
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

async function saveAllocation(
  round: RoundContext,
  { result, diagnostics }: Diagnosed<Allocation>,
): Promise<void> {
  await reopenIfNobodyPlanned(round, result);
  await storeAllocation(round, result);
  round.diagnostics.push(...withNotesOnce(diagnostics));
}
