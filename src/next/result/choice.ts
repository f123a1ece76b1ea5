// Makes the result of the works that the user chose. A choice that cannot be followed changes nothing.
import { refuse } from '../../base/diagnostics.js';
import { isPresent } from '../../base/system/files.js';
import { noSuchAgent } from '../../round/read/plan.js';
import { checkTree, runsNeeded, togetherOf, workOfAgent } from '../checks/checks.js';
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
  if (!round.allocation || (isOpen(folder) && !buildersOf(round).every(isAnswered)))
    refuse(aboutRounds.choice_too_early());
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
  const measured = isInGit(round) ? await checkChoice(round, layers) : [];
  const reported = chosen.length === 1 ? (chosen[0]!.value ?? []) : [];
  await storeResult(round, layers, {
    by: 'choice',
    runs: round.works.baseline ? measured : [reported].flat(),
    fates: contenders.map(({ agent, fate }) => ({
      agent,
      fate: agents.includes(agent) ? 'kept' : (fate ?? 'not_chosen'),
    })),
  });
}

/**
 * Returns the benchmark's runs. Once the agenda's commands have changed, they could not be compared, and only
 * the test runs.
 */
async function checkChoice(round: GitRound, layers: readonly Layer[]): Promise<number[]> {
  const { works, merges, settings } = round.works;
  const { agent, tree } = layers.at(-1)!;
  const isComparable = settings === settingsOf(round);
  const known = [...works.map(({ check }) => check), ...merges].find(
    (check) => check?.tree === tree && !check.failed && (check.tested || check.runs.length > 0),
  );
  if (known && isComparable) return known.runs;

  const subject = layers.length === 1 ? workOfAgent(agent) : togetherOf(layers.map((layer) => layer.agent));
  const { check, failure } = await checkTree(round, tree!, subject, isComparable ? runsNeeded(round) : 0);
  if (failure && failure.name !== 'benchmark') refuseFailedCommand(failure);
  return check.runs;
}
