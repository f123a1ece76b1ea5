// The round's record of each task that an agent was given, with what it cost.
import type { Cost, TaskCost } from '../../formats.js';
import { readWorks } from '../../inputs/round-folder.js';
import { costOfTasks } from '../../measure/cost.js';
import { UNKNOWN_COST, type RunCost } from '../../parse/extract/run.js';
import type { RoundContext } from '../context.js';
import { roundsOfChain } from './folder.js';
import { updateWorks } from './works.js';

export type TaskId = Pick<TaskCost, 'step' | 'name'>;

export const timesAsked = ({ works }: RoundContext, { step, name }: TaskId): number =>
  (works.tasks ?? []).filter((task) => task.step === step && task.name === name).length;

/** A task is recorded as it starts, since one that is killed has cost something too. Returns how to fill in its cost. */
export async function recordTask(
  round: RoundContext,
  id: TaskId,
  cost = UNKNOWN_COST,
): Promise<(cost: RunCost) => Promise<void>> {
  const earlier = round.works.tasks ?? [];
  await updateWorks(round, { tasks: [...earlier, { ...id, ...cost }] });
  return (known) =>
    updateWorks(round, { tasks: round.works.tasks!.with(earlier.length, { ...id, ...known }) });
}

/** Returns what the round has cost so far, with the earlier rounds of its chain. */
export function costSoFar({ folder, start, works }: RoundContext): Cost {
  const earlier = roundsOfChain(folder, start)
    .slice(0, -1)
    .map(({ path }) => readWorks(path));
  return costOfTasks([...earlier, works].flatMap((file) => file?.tasks ?? []));
}
