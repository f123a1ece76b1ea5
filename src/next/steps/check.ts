// Tests and benchmarks each saved work, one at a time, beside the round's start. Each result is stored as it comes.
import type { CheckRun, SavedWork } from '../../formats.js';
import { keepsAllSound } from '../../round/agenda.js';
import { alone } from '../checks/benchmark.js';
import { startTreeOf } from '../checks/checkouts.js';
import { checkTree, checkWork, hasChecks, isUnchecked, START, workOfAgent } from '../checks/checks.js';
import { refuseFailedCommand } from '../checks/commands.js';
import { withoutProtected } from '../checks/protection.js';
import { gitStep, type GitRound, type RoundContext } from '../context.js';
import { storeWork, updateWorks } from '../state/works.js';

export const checkStep = gitStep({
  name: 'check',
  isNeeded: (round) => hasChecks(round) || round.agenda.protect.length > 0,

  async run(round) {
    const { git } = round;
    if (round.agenda.commands.benchmark !== null && !round.works.baseline)
      await updateWorks(round, { baseline: await baselineOf(round) });
    for (const work of round.works.works.filter(({ state, check }) => state === 'changed' && !check))
      await storeWork(round, work.agent, withoutProtected(round, work, git.base, workOfAgent(work.agent)));
    // Works that are all to be kept are first tested together, by the next step.
    if (keepsAllSound(round.agenda)) return null;
    for (
      let work;
      (work = round.works.works.find((one) => isUnchecked(round, one) || wasTakenForExact(round, one)));
    )
      await storeWork(round, work.agent, await checkWork(round, work, workOfAgent(work.agent)));
    return null;
  },
});

/** Where one run is all that a tree gets, the start has had its own. */
async function baselineOf(round: GitRound): Promise<CheckRun | null> {
  const { runs } = round.agenda.metric!;
  if (runs === 1) return round.works.trial;
  const { check, failure } = await checkTree(round, startTreeOf(round.git), START, alone(round, runs));
  return failure ? refuseFailedCommand(round, failure) : check;
}

/** Once one work has shown that the benchmark is not exact, those before it are measured again. */
const wasTakenForExact = ({ works }: RoundContext, { check }: SavedWork): boolean =>
  check !== undefined &&
  check.runs.length > 0 &&
  !check.rival &&
  works.works.some((other) => other.check?.rival);
