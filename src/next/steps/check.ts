// Tests and benchmarks each saved work, one at a time, beside the round's start. Each result is stored as it comes.
import { checkTree, checkWork, hasChecks, START, startTreeOf, workOfAgent } from '../checks/checks.js';
import { refuseFailedCommand } from '../checks/commands.js';
import { gitStep } from '../context.js';
import { storeWork, updateWorks } from '../state/works.js';

export const checkStep = gitStep({
  name: 'check',
  isNeeded: (round) => hasChecks(round) || round.agenda.protect.length > 0,

  async run(round) {
    const { git } = round;
    if (round.agenda.commands.benchmark !== null && !round.works.baseline) {
      const { check, failure } = await checkTree(round, startTreeOf(git), START);
      if (failure) refuseFailedCommand(failure);
      await updateWorks(round, { baseline: check });
    }
    for (const work of round.works.works.filter(({ state, check }) => state === 'changed' && !check))
      await storeWork(round, work.agent, await checkWork(round, work, git.base, workOfAgent(work.agent)));
    return null;
  },
});
