// What the steps from the build on share: the allocation, its builders, and what they built.
import { isDeepStrictEqual } from 'node:util';
import { own } from '../base/collections.js';
import { isPresent } from '../base/system/files.js';
import { titleOf } from '../base/words.js';
import { loadChanges } from '../changes/git/changes.js';
import type { AgendaFile } from '../formats.js';
import type { Pending } from '../ideas/index.js';
import { filesOfAgents, loadDocument } from '../inputs/load.js';
import { lostInputsOf, readMeasurement } from '../inputs/round-folder.js';
import type { Measured } from '../measure/gates.js';
import { prepareMeasurement, readRound, type ReadRound } from '../measure/prepare.js';
import { logText } from '../output/escape.js';
import { usesChanges } from '../round/agenda.js';
import { planFrom } from '../round/read/plan.js';
import { readOrRefuse } from '../round/read/stored.js';
import { TESTS } from '../round/tests.js';
import type { Subject } from './commands.js';
import { oncePerPass, type RoundContext } from './context.js';
import { makeFolder } from './files.js';

/** A round is over once it has been measured, and then asks no agent any more. */
export const isOpen = ({ folder }: RoundContext): boolean => !isPresent(folder.measurement);

export const storedMeasurement = oncePerPass(({ folder }) => readMeasurement(folder.path));

const AXIS_GATES = ['gate', ...TESTS] as const;

/** A round goes by the gates that the agenda has now. While it is open, that holds for the metric and the commands too. */
function withCurrentRules(applied: AgendaFile, now: AgendaFile, isOpenRound: boolean): AgendaFile {
  const axes = Object.entries(applied.axes).map(([name, axis]): [string, AgendaFile['axes'][string]] => {
    const current = own(now.axes, name);
    if (current === undefined) return [name, axis];
    return [name, { ...axis, ...Object.fromEntries(AXIS_GATES.map((key) => [key, current?.[key]])) }];
  });
  const { gates, metric, commands, protect } = now;
  const updated = {
    ...applied,
    axes: Object.fromEntries(axes),
    gates,
    ...(isOpenRound && { metric, commands, protect }),
  };
  // This drops the keys that are now undefined.
  return JSON.parse(JSON.stringify(updated)) as AgendaFile;
}

/** Returns the allocation under the agenda's current rules. `stored` is its agenda as the file has it. */
export const allocationOf = oncePerPass((round) => {
  const loaded = loadDocument({ path: round.folder.allocation }, ['allocation']);
  const stored = loaded.agenda;
  const written = withCurrentRules(stored.written, round.agenda.agenda.written, isOpen(round));
  if (isDeepStrictEqual(written, JSON.parse(JSON.stringify(stored.written)))) return { ...loaded, stored };
  const data = { ...loaded.allocation, agenda: written };
  return { ...readOrRefuse({ name: round.folder.allocation, data }, ['allocation']), stored };
});

export const buildersOf = oncePerPass((round) =>
  allocationOf(round).allocation.assignments.flatMap(({ agent, candidate }) =>
    candidate === null ? [] : agent,
  ),
);

export const workOfAgent = (agent: string): Subject => ({
  title: `the work of ${agent}`,
  logName: `work-${agent}`,
});

/** Call this only after the build step, since the reports and the patches are read once. */
const readBuiltRound = oncePerPass((round) => {
  const { folder, start, works } = round;
  const plan = planFrom(allocationOf(round), {});
  const hasPatches = start.git !== null && buildersOf(round).length > 0 && usesChanges(plan.agenda);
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
});

/** Returns the round as it was built, with each work's latest check. */
export function builtRoundOf(round: RoundContext): ReadRound {
  const built = readBuiltRound(round);
  const savedBy = new Map(round.works.works.map((work) => [work.agent, work]));
  return {
    ...built,
    members: built.members.map((member) => ({ ...member, saved: savedBy.get(member.agent) })),
  };
}

export const prepareWorks = (round: RoundContext): Pending<Measured> =>
  prepareMeasurement(builtRoundOf(round), {
    baseline: round.start.baseline ?? undefined,
    gates: round.options,
    works: round.works,
  });

/** A commit's subject is the title of the work, or else the round and the agent. */
export function commitMessageFor({ folder }: RoundContext, agent: string, text: string): string {
  const origin = `Round ${folder.round}, by ${agent}`;
  return [titleOf(text, 72), origin].filter(Boolean).map(logText).join('\n\n');
}

export function lostInputs(round: RoundContext): string[] {
  const stored = storedMeasurement(round);
  return stored ? lostInputsOf(round.folder.path, stored) : [];
}
