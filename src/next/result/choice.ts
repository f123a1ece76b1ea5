// Makes the result of the works that the user chose. A choice that cannot be followed changes nothing.
import { refuse } from '../../base/diagnostics.js';
import { isPresent } from '../../base/system/files.js';
import type { CheckRun } from '../../formats.js';
import { noSuchAgent } from '../../round/read/plan.js';
import { against } from '../checks/benchmark.js';
import {
  checkTree,
  hasChecks,
  startAsRival,
  storedCheckOf,
  togetherOf,
  workOfAgent,
} from '../checks/checks.js';
import { refuseFailedCommand } from '../checks/commands.js';
import { isInGit, type GitRound, type RoundContext } from '../context.js';
import { aboutRounds } from '../messages.js';
import { buildersOf } from '../state/allocation.js';
import { isOpen } from '../state/files.js';
import { settingsOf } from '../state/works.js';
import { isResultMerged, mergeOnto, storeResult, type Layer } from './branch.js';
import { whyNothingToKeep, type Contender } from './contenders.js';

/** Refuses a choice that comes too early or too late, before the call does anything else. */
export function checkChoiceIsDue(round: RoundContext): void {
  const { folder, start, works } = round;
  const isAnswered = (agent: string): boolean => isPresent(folder.answer('build', agent));
  if (isOpen(folder) && !buildersOf(round).every(isAnswered)) refuse(aboutRounds.choice_too_early());
  for (const agent of round.options.choose ?? [])
    if (!buildersOf(round).includes(agent)) noSuchAgent(agent, buildersOf(round));
  if (!isPresent(folder.works)) refuse(aboutRounds.no_saved_works(), folder.path);
  if (isResultMerged(round)) refuse(aboutRounds.choice_too_late(folder.round));
  if (
    start.git &&
    !round.git?.repository.commit(works.works.find(({ commit }) => commit)?.commit ?? start.git.base)
  )
    refuse(aboutRounds.works_not_here());
}

export async function keepChosen(
  round: RoundContext,
  contenders: readonly Contender[],
  agents: readonly string[],
): Promise<void> {
  const { git } = round;
  const chosen = agents.map((agent) => contenders.find((one) => one.agent === agent)!);
  const layers: Layer[] = [];
  for (const contender of chosen) {
    const { agent, saved } = contender;
    const why = git && !saved ? 'not_found' : whyNothingToKeep(saved);
    if (why) refuse(aboutRounds.nothing_to_choose(agent, why));
    const merged = git && mergeOnto(git, layers, saved!);
    if (merged?.conflicts.length)
      refuse(aboutRounds.choice_conflicts(agent, agents.slice(0, layers.length), merged.conflicts));
    layers.push({ ...contender, tree: merged?.tree ?? null });
  }
  const measured = isInGit(round) ? await checkChoice(round, layers) : null;
  const reported = chosen.length === 1 ? (chosen[0]!.value ?? []) : [];
  await storeResult(round, layers, {
    by: 'choice',
    runs: round.works.baseline ? (measured?.runs ?? []) : [reported].flat(),
    before: measured?.rival?.runs,
    fates: contenders.map(({ agent, fate }) => ({
      agent,
      fate: agents.includes(agent) ? 'kept' : (fate ?? 'not_chosen'),
    })),
  });
}

/** Once the agenda's commands have changed, the benchmark's runs could not be compared, and only the test runs. */
async function checkChoice(round: GitRound, layers: readonly Layer[]): Promise<CheckRun | null> {
  if (!hasChecks(round)) return null;
  const { agent, tree } = layers.at(-1)!;
  const start = startAsRival(round.git);
  const isComparable = round.works.settings === settingsOf(round);
  const known = storedCheckOf(round, tree!, start);
  if (known && !known.failed && isComparable) return known;

  const subject = layers.length === 1 ? workOfAgent(agent) : togetherOf(layers.map((layer) => layer.agent));
  const { check, failure } = await checkTree(
    round,
    tree!,
    subject,
    isComparable ? against(round, start) : null,
  );
  if (failure && failure.name !== 'benchmark') refuseFailedCommand(round, failure);
  return check;
}
