// Asks the agents that the cohort had no room for to add candidates.
import { loadDocument } from '../../inputs/load.js';
import type { Step } from '../context.js';
import { openPlanningTasks } from '../prompts/planning.js';
import { bytesAt, writeMasked } from '../state/files.js';
import { agentsToReplan, hasUsableCandidate, quoteAnswer } from '../state/pools.js';

export const replanStep: Step = {
  name: 'replan',
  isNeeded: ({ allocation }) => !allocation,

  async run(round) {
    const { folder } = round;
    const first = loadDocument({ path: folder.firstAllocation }, ['allocation']);
    const agents = agentsToReplan(folder, first.allocation);
    const replanning = await openPlanningTasks(round, 'replan', agents, first, (agent) =>
      quoteAnswer(agent, folder.pool(agent), first.agenda),
    );
    if (replanning) return replanning;

    for (const agent of agents) {
      const answers = (['replan', 'mend', 'plan'] as const).map((step) => folder.answer(step, agent));
      const latest = answers.find((path) => hasUsableCandidate(agent, path, first.agenda));
      if (latest) await writeMasked(round, folder.pool(agent), bytesAt(latest)!);
    }
    return null;
  },
};
