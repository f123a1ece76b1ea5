// Tests and benchmarks each saved work, one at a time, beside the round's start. Each result is stored as it comes.
import { isOpen, workOfAgent } from '../building.js';
import { checkTree, checkWork, hasChecks, START } from '../checks.js';
import { refuseFailedCommand } from '../commands.js';
import { gitOf, type Step } from '../context.js';
import { updateWorks } from '../files.js';
import { treeOf } from '../git/trees.js';

export const checkStep: Step = {
  name: 'check',
  isNeeded: (round) =>
    isOpen(round) && gitOf(round) !== null && (hasChecks(round) || round.agenda.agenda.protect.length > 0),

  async run(round) {
    const git = gitOf(round)!;
    if (round.agenda.agenda.commands.benchmark !== null && !round.works.baseline) {
      const { check, failure } = await checkTree(round, git, treeOf(git.repository, git.base), START);
      if (failure) refuseFailedCommand(failure);
      await updateWorks(round, { baseline: check });
    }
    for (const work of round.works.works.filter(({ state, check }) => state === 'changed' && !check)) {
      const checked = await checkWork(round, git, work, git.base, workOfAgent(work.agent));
      await updateWorks(round, {
        works: round.works.works.map((other) => (other === work ? checked : other)),
      });
    }
    return null;
  },
};
