// Asks the agents that the cohort had no room for to add candidates. It then settles and allocates once more.
import { planningTask } from '../../briefs/tasks.js';
import { loadDocument } from '../../inputs/load.js';
import type { Step } from '../context.js';
import { bytesAt, writeIfChanged } from '../files.js';
import {
  agentsToReplan,
  allocatePools,
  briefWriterFor,
  hasUsableCandidate,
  isAllocated,
  quoteAnswer,
  saveAllocation,
} from '../planning.js';
import { openTasks, taskPlaceOf } from '../tasks.js';
import { settlePlansStep } from './settle-plans.js';

export const replanStep: Step = {
  name: 'replan',
  isNeeded: (round) => !isAllocated(round),

  async run(round) {
    const { folder } = round;
    const first = loadDocument({ path: folder.firstAllocation }, ['allocation']);
    const agents = agentsToReplan(folder, first.allocation);
    const briefFor = briefWriterFor(round, first);
    const replanning = await openTasks(round, 'replan', agents, (agent) =>
      planningTask(
        briefFor(agent),
        taskPlaceOf(round),
        ...quoteAnswer(agent, folder.pool(agent), first.agenda),
      ),
    );
    if (replanning) return replanning;

    for (const agent of agents) {
      const answers = (['replan', 'mend', 'plan'] as const).map((step) => folder.answer(step, agent));
      const latest = answers.find((path) => hasUsableCandidate(agent, path, first.agenda));
      if (latest) await writeIfChanged(folder.pool(agent), bytesAt(latest)!);
    }
    const settling = round.start.judge_failed ? null : await settlePlansStep.run(round);
    if (settling) return settling;
    await saveAllocation(round, await allocatePools(round));
    return null;
  },
};
