// The tasks of a round's planners, with what earlier rounds have taught.
import { dirname } from 'node:path';
import { createBriefWriter, type BriefRequest } from '../../briefs/brief.js';
import { planningTask } from '../../briefs/tasks.js';
import { SHOWN_LESSONS, type KeptWork } from '../../briefs/tried.js';
import { campaignOf, historyBefore, type HistorySource } from '../../history/campaign.js';
import { readIdeasFile } from '../../ideas/system/index.js';
import { readStart, readWorks } from '../../inputs/round-folder.js';
import { agentsInResult } from '../../measure/result-view.js';
import type { RoundContext, RoundGit, Waiting } from '../context.js';
import { holdsResult } from '../git/trees.js';
import { historyOf } from '../state/pools.js';
import { openTasks, scoringOf, taskPlaceOf } from './tasks.js';

/** Returns null where all of the agents have answered. `sectionsFor` gives what follows an agent's brief. */
export function openPlanningTasks(
  round: RoundContext,
  step: 'plan' | 'mend' | 'replan',
  agents: readonly string[],
  from: BriefRequest['from'],
  sectionsFor: (agent: string) => string[] = () => [],
): Promise<Waiting | null> {
  return openTasks(round, step, agents, () => {
    const briefFor = briefWriterFor(round, from);
    return (agent) => planningTask(briefFor(agent), taskPlaceOf(round), ...sectionsFor(agent));
  });
}

function briefWriterFor(round: RoundContext, from: BriefRequest['from']): (agent: string) => string {
  const { folder } = round;
  const history = historyOf(round);
  return createBriefWriter({
    from,
    replan: from.kind === 'allocation',
    round: folder.round,
    earlier: historyBefore(history, folder.round).earlier,
    ideas: readIdeasFile(folder.ideas).entries,
    scoring: scoringOf(round),
    kept: round.git ? keptLessons(round.git, history) : [],
  });
}

/** Returns the lessons of the works that earlier rounds kept, latest first, where this round's start holds those works. */
function keptLessons({ repository, base }: RoundGit, history: readonly HistorySource[]): KeptWork[] {
  const lessons: KeptWork[] = [];
  for (const { name, measurement } of campaignOf(history).rounds.toReversed()) {
    const { work = [], result } = measurement;
    const inResult = new Set(result && agentsInResult(result));
    const kept = work.flatMap(({ agent, text, lesson }) =>
      lesson && inResult.has(agent) ? { text: text ?? '', lesson } : [],
    );
    if (kept.length === 0 || lessons.length >= SHOWN_LESSONS) continue;
    const commit = readWorks(dirname(name))?.result?.commit;
    const start = readStart(dirname(name))?.git?.base;
    if (commit && start && repository.commit(commit) && holdsResult(repository, base, start, commit))
      lessons.push(...kept);
  }
  return lessons;
}
