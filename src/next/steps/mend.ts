// Asks each agent whose pool has faults to write it once more, and then stores the pools that count.
import { groupBy } from '../../base/collections.js';
import { checkFiles } from '../../briefs/check.js';
import { mendSections, planningTask } from '../../briefs/tasks.js';
import type { Diagnostic } from '../../formats.js';
import { readIdeasFile } from '../../ideas/system/index.js';
import { planFrom } from '../../round/read/plan.js';
import type { RoundContext, Step } from '../context.js';
import { bytesAt, writeIfChanged } from '../files.js';
import {
  answerOf,
  hasGivenUp,
  hasUsableCandidate,
  needsFirstPools,
  planningBriefs,
  quoteAnswer,
  rosterOf,
} from '../planning.js';
import { openTasks, taskPlaceOf } from '../tasks.js';

export const mendStep: Step = {
  name: 'mend',
  isNeeded: needsFirstPools,

  async run(round) {
    const { folder } = round;
    const { agenda } = round.agenda;
    const faults = faultsByFile(round);
    const faultsOf = (agent: string): Diagnostic[] => faults.get(folder.answer('plan', agent)) ?? [];
    const menders = rosterOf(round).filter(
      (agent) => !hasGivenUp(folder.answer('plan', agent)) && faultsOf(agent).length > 0,
    );
    const waiting = await openTasks(round, 'mend', menders, (agent) =>
      planningTask(
        planningBriefs(round)(agent),
        taskPlaceOf(round),
        ...quoteAnswer(agent, folder.answer('plan', agent), agenda),
        ...mendSections(faultsOf(agent)),
      ),
    );
    if (waiting) return waiting;

    for (const agent of rosterOf(round)) {
      const mended = folder.answer('mend', agent);
      const isMended = menders.includes(agent) && hasUsableCandidate(agent, mended, agenda);
      await writeIfChanged(
        folder.pool(agent),
        bytesAt(isMended ? mended : folder.answer('plan', agent)) ?? '',
      );
    }
    return null;
  },
};

function faultsByFile(round: RoundContext): Map<string | null, Diagnostic[]> {
  const { folder } = round;
  const pools = rosterOf(round).map((agent) => {
    const path = folder.answer('plan', agent);
    return { name: path, root: '', sources: [answerOf(agent, path)], folders: [], areAll: false };
  });
  const plan = { ...planFrom(round.agenda, { round: folder.round }), diagnostics: [] };
  const { diagnostics } = checkFiles({
    plan,
    ideas: readIdeasFile(folder.ideas).entries,
    pools,
    reports: [],
    skipsOptionalAdvice: true,
  });
  return groupBy(
    diagnostics.filter(({ severity }) => severity !== 'note'),
    ({ file }) => file,
  );
}
