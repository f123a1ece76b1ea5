// Tests and benchmarks each saved work, one at a time, beside the round's start. Each result is stored as it comes.
import { keepsAllSound } from '../../round/agenda.js';
import {
  checkTree,
  checkWork,
  hasChecks,
  isUnchecked,
  START,
  startTreeOf,
  workOfAgent,
} from '../checks/checks.js';
import { refuseFailedCommand } from '../checks/commands.js';
import { withoutProtected } from '../checks/protection.js';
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
      await storeWork(round, work.agent, withoutProtected(round, work, git.base, workOfAgent(work.agent)));
    // Works that are all to be kept are first tested together, by the next step.
    if (keepsAllSound(round.agenda)) return null;
    for (const work of round.works.works.filter((one) => isUnchecked(round, one)))
      await storeWork(round, work.agent, await checkWork(round, work, workOfAgent(work.agent)));
    return null;
  },
});
