// Holds the round to the agenda as it is now, and tries its commands on the round's start before any agent is paid for.
import { refuse } from '../../base/diagnostics.js';
import { alone } from '../checks/benchmark.js';
import { startTreeOf } from '../checks/checkouts.js';
import { checkTree, hasChecks, START } from '../checks/checks.js';
import { refuseFailedCommand } from '../checks/commands.js';
import { refuseIdleGlobs } from '../checks/protection.js';
import { isInGit, warn, type GitRound, type Step } from '../context.js';
import { noteCheckout } from '../git/checkout.js';
import { keepObjects } from '../git/refs.js';
import { aboutRounds } from '../messages.js';
import { followAgenda } from '../state/allocation.js';
import { hasBegun, updateStart, writeIfChanged } from '../state/files.js';
import { IGNORE_RULES } from '../state/folder.js';
import { updateWorks } from '../state/works.js';

export const beginStep: Step = {
  name: 'begin',
  isNeeded: () => true,

  async run(round) {
    const { folder, start, options } = round;
    if (round.allocation) await followAgenda(round);
    if (options.baseline !== undefined) await updateStart(round, { baseline: options.baseline });
    if (start.git && !round.git?.repository.commit(start.git.base))
      refuse(aboutRounds.base_not_here(start.git.base), folder.start);
    await writeIfChanged(folder.ignoreRules, IGNORE_RULES);
    await updateWorks(round);
    if (!isInGit(round)) return null;

    keepObjects(round.git, 'held', [round.git.base]);
    if (!hasBegun(folder)) await noteCheckout(round);
    if (!round.works.trial) refuseIdleGlobs(round);
    if (hasChecks(round) && !round.works.trial) await tryCommands(round);
    return null;
  },
};

/** With no benchmark, a test that fails only gets a warning, since mending it may be the task. */
async function tryCommands(round: GitRound): Promise<void> {
  const { check, failure, setup } = await checkTree(round, startTreeOf(round.git), START, alone(round, 1));
  if (failure && failure !== setup && setup?.hadLeftProcesses)
    refuseFailedCommand(round, failure, aboutRounds.setup_left_processes());
  if (failure?.name === 'test' && round.agenda.commands.benchmark === null)
    warn(round, aboutRounds.test_fails_at_start(failure.fault!), failure.log);
  else if (failure) refuseFailedCommand(round, failure);
  await updateWorks(round, { trial: check });
}
