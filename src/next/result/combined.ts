// Which works go to the combine step, and what its own work does to the result.
import { sum, tally } from '../../base/collections.js';
import { tidy } from '../../base/ratio.js';
import type { Decision, SavedWork } from '../../formats.js';
import { differenceOf } from '../../round/in-turns.js';
import { keepableTreeOf } from '../checks/checks.js';
import type { GitRound, RoundContext, RoundGit } from '../context.js';
import { addedLinesBetween, commitTree } from '../git/trees.js';
import { runsBesideStart } from './by-benchmark.js';
import { whyCheckFailed, whyNothingToKeep } from './contenders.js';

export function agentsToCombine({ works, agenda }: RoundContext): string[] {
  return (works.result?.fates ?? []).flatMap(({ agent, fate }) =>
    fate === 'conflicts' || (fate === 'breaks_test' && agenda.addsUp) ? agent : [],
  );
}

export async function withCombined(round: GitRound, result: Decision, work: SavedWork): Promise<Decision> {
  const decided = await withWork(round, result, work);
  const inResult = addedLinesOf(round.git, decided.tree!);
  const agents = agentsToCombine(round);
  const combined = round.works.works.filter(({ agent }) => agents.includes(agent));
  const held = new Map(
    combined.map((one) => [one.agent, shareHeld(addedLinesOf(round.git, keepableTreeOf(one)!), inResult)]),
  );
  return {
    ...decided,
    fates: decided.fates.map((one) => (held.has(one.agent) ? { ...one, held: held.get(one.agent) } : one)),
  };
}

/** With a benchmark, the combiner's work must gain. With none, it need only pass the test. */
async function withWork(round: GitRound, result: Decision, work: SavedWork): Promise<Decision> {
  const { repository } = round.git;
  const { check } = work;
  const whyNot = whyNothingToKeep(work) ?? whyCheckFailed(check);
  if (whyNot || !check?.tree) return { ...result, combined: whyNot };
  if (
    result.by === 'benchmark' &&
    differenceOf(check, result.runs, round.agenda.metric!)?.effect !== 'better'
  )
    return { ...result, combined: 'adds_nothing' };
  const message = repository
    .bytes('show', '--no-patch', '--no-show-signature', '--format=%B', work.commit!)
    .toString()
    .trim();
  const commit = commitTree(repository, check.tree, [result.commit!], message);
  return { ...result, commit, tree: check.tree, ...(await runsBesideStart(round, check)), combined: 'kept' };
}

/** Counts the lines that a tree adds to the round's start, wherever they stand, since a combiner may move them. */
function addedLinesOf({ repository, base }: RoundGit, tree: string): Map<number, number> {
  return tally(addedLinesBetween(repository, base, tree));
}

function shareHeld(
  ofWork: ReadonlyMap<number, number>,
  inResult: ReadonlyMap<number, number>,
): number | null {
  const held = sum([...ofWork].map(([line, times]) => Math.min(times, inResult.get(line) ?? 0)));
  return ofWork.size === 0 ? null : tidy(held / sum(ofWork.values()));
}
