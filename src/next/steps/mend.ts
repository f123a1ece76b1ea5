// Asks each agent whose pool has faults to write it once more, and then stores the pools that count.
import { poolFaults } from '../../briefs/check.js';
import { mendSections } from '../../briefs/tasks.js';
import { readIdeasFile } from '../../ideas/system/index.js';
import type { Step } from '../context.js';
import { openPlanningTasks } from '../prompts/planning.js';
import { bytesAt, writeMasked } from '../state/files.js';
import {
  answerOf,
  hasGivenUp,
  hasUsableCandidate,
  needsFirstPools,
  quoteAnswer,
  rosterOf,
} from '../state/pools.js';

export const mendStep: Step = {
  name: 'mend',
  isNeeded: needsFirstPools,

  async run(round) {
    const { folder, agenda } = round;
    const answers = rosterOf(round).map((agent) => answerOf(agent, folder.answer('plan', agent)));
    const faults = poolFaults(
      answers.filter(({ name }) => !hasGivenUp(name)),
      agenda,
      readIdeasFile(folder.ideas).entries,
    );
    const waiting = await openPlanningTasks(round, 'mend', [...faults.keys()], round.agendaFile, (agent) => [
      ...quoteAnswer(agent, folder.answer('plan', agent), agenda),
      ...mendSections(faults.get(agent)!),
    ]);
    if (waiting) return waiting;

    for (const agent of rosterOf(round)) {
      const mended = folder.answer('mend', agent);
      const isMended = faults.has(agent) && hasUsableCandidate(agent, mended, agenda);
      await writeMasked(
        round,
        folder.pool(agent),
        bytesAt(isMended ? mended : folder.answer('plan', agent)) ?? '',
      );
    }
    return null;
  },
};
