// What the builders left in the round's folder, and the measurement of that.
import { loadChanges } from '../../changes/git/changes.js';
import type { Pending } from '../../ideas/index.js';
import { filesOfAgents } from '../../inputs/load.js';
import type { Measured } from '../../measure/gates.js';
import { prepareMeasurement, readRound, type ReadRound } from '../../measure/prepare.js';
import { json } from '../../output/data.js';
import { usesChanges } from '../../round/agenda.js';
import { planFrom } from '../../round/read/plan.js';
import type { RoundContext, RoundEnd } from '../context.js';
import { settledSoFar } from '../prompts/judge.js';
import { allocationOf, buildersOf } from './allocation.js';
import { makeFolder, writeMasked } from './files.js';

/** Reads the round as it stands. Its patches matter only to the verdict, and are slow to read. */
export function readBuiltRound(round: RoundContext, { withPatches }: { withPatches: boolean }): ReadRound {
  const { folder, start, works } = round;
  const plan = planFrom(allocationOf(round), {});
  const hasPatches =
    withPatches && start.git !== null && buildersOf(round).length > 0 && usesChanges(plan.agenda);
  makeFolder(folder.reports);
  if (hasPatches) makeFolder(folder.patches);
  return readRound({
    plan,
    reports: filesOfAgents({ path: folder.reports }),
    readChanges: (agents) =>
      hasPatches
        ? loadChanges(
            { changes: folder.patch('{agent}') },
            plan.agenda,
            { agents, intents: plan.intents },
            [],
          )
        : undefined,
    saved: works.works,
  });
}

export const prepareWorks = (round: RoundContext): Pending<Measured> =>
  prepareMeasurement(readBuiltRound(round, { withPatches: true }), {
    baseline: round.start.baseline ?? undefined,
    gates: round.options,
    works: round.works,
  });

/** Measures the round by the judge's answers so far, and stores that. */
export async function measureRound(round: RoundContext): Promise<RoundEnd> {
  const pending = prepareWorks(round);
  const { ideaIndex, failedAnswer } = await settledSoFar(round, pending.ideaIndex);
  const measured = pending.finish(ideaIndex);
  await writeMasked(round, round.folder.measurement, json(measured.result));
  return { ...measured, failedAnswer };
}
