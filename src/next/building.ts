// What the steps from the build on share: the allocation, its builders, and what they built.
import { isPresent } from '../base/system/files.js';
import { loadChanges } from '../changes/git/changes.js';
import { filesOfAgents, loadDocument } from '../inputs/load.js';
import { prepareMeasurement } from '../measure/prepare.js';
import { usesChanges } from '../round/agenda.js';
import { planFrom } from '../round/read/plan.js';
import { oncePerPass, type RoundContext } from './context.js';
import { makeFolder } from './system/files.js';

/** A round is over once it has been measured, and then asks nobody any more. */
export const isOpen = ({ folder }: RoundContext): boolean => !isPresent(folder.measurement);

export const allocationOf = oncePerPass(({ folder }) =>
  loadDocument({ path: folder.allocation }, ['allocation']),
);

export const buildersOf = (round: RoundContext): string[] =>
  allocationOf(round).allocation.assignments.flatMap(({ agent, candidate }) =>
    candidate === null ? [] : agent,
  );

export const prepareWorks = oncePerPass((round) => {
  const { folder, start, options } = round;
  const plan = planFrom(allocationOf(round), {});
  const hasPatches = start.git !== null && buildersOf(round).length > 0 && usesChanges(plan.agenda);
  makeFolder(folder.reports);
  return prepareMeasurement({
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
    baseline: start.baseline ?? undefined,
    gates: options,
  });
});
