// Holds the round to the agenda as it is now, and tries its commands on the round's start before any agent is paid for.
import { refuse } from '../../base/diagnostics.js';
import { checkBaseline } from '../../measure/prepare.js';
import { json } from '../../output/data.js';
import { allocationOf, isOpen } from '../building.js';
import { checkTree, hasChecks, settingsOf, START, withoutCheck } from '../checks.js';
import { refuseFailedCommand } from '../commands.js';
import { gitOf, warn, type GitRound, type RoundContext, type Step } from '../context.js';
import { hasBegun, NO_WORKS, updateStart, updateWorks, writeIfChanged } from '../files.js';
import { IGNORE_RULES } from '../folder.js';
import { noteCheckout } from '../git/checkout.js';
import { treeOf } from '../git/trees.js';
import { aboutRounds } from '../messages.js';
import { isAllocated } from '../planning.js';
import { isResultMerged } from '../result.js';

export const beginStep: Step = {
  name: 'begin',
  isNeeded: () => true,

  async run(round) {
    if (isAllocated(round)) await followAgenda(round);
    await takeBaseline(round);
    if (!isOpen(round)) return null;

    const { folder, start } = round;
    const git = gitOf(round);
    if (start.git && !git?.repository.commit(start.git.base))
      refuse(aboutRounds.base_not_here(start.git.base), folder.start);
    await writeIfChanged(folder.ignoreRules, IGNORE_RULES);
    if (round.works.settings !== settingsOf(round)) await dropResults(round);
    if (git && !hasBegun(folder)) await noteCheckout(round, git);
    if (git && hasChecks(round) && !round.works.trial) await tryCommands(round, git);
    return null;
  },
};

/** The allocation keeps the rules, so that CI, which measures against it, gets the same exit code. */
async function followAgenda(round: RoundContext): Promise<void> {
  const { allocation, agenda, stored } = allocationOf(round);
  if (agenda === stored) return;
  if (stored.metric && stored.metric.key !== agenda.metric?.key) await updateStart(round, { baseline: null });
  await writeIfChanged(round.folder.allocation, json(allocation));
}

async function takeBaseline(round: RoundContext): Promise<void> {
  const { baseline } = round.options;
  if (baseline === undefined || baseline === round.start.baseline) return;
  if (!isOpen(round)) checkBaseline(baseline, allocationOf(round).agenda, round.works.baseline !== null);
  await updateStart(round, { baseline });
  // The baseline decides which work is the best, unless the user has chosen or has taken the result already.
  if (round.works.result?.by === 'reports' && !isResultMerged(round))
    await updateWorks(round, { result: null });
}

function dropResults(round: RoundContext): Promise<void> {
  const { works, combines } = round.works;
  return updateWorks(round, {
    ...NO_WORKS,
    settings: settingsOf(round),
    works: works.map(withoutCheck),
    combines: combines.map((take) => ({ ...take, work: take.work && withoutCheck(take.work) })),
  });
}

/** With no benchmark, a test that fails only gets a warning, since mending it may be the task. */
async function tryCommands(round: RoundContext, git: GitRound): Promise<void> {
  const { check, failure } = await checkTree(round, git, treeOf(git.repository, git.base), START, 1);
  if (failure?.name === 'test' && round.agenda.agenda.commands.benchmark === null)
    warn(round, aboutRounds.test_fails_at_start(failure.fault!), failure.log);
  else if (failure) refuseFailedCommand(failure);
  await updateWorks(round, { trial: check });
}
