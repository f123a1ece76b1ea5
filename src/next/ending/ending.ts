// What the user is told to run once a round is over: one merge, and then the tidy-up.
import type { Measurement, Next } from '../../formats.js';
import { readWorks } from '../../inputs/round-folder.js';
import { costOfTasks } from '../../measure/cost.js';
import { branchOf, ownRefOf } from '../../round/files.js';
import { medianOf } from '../../round/metric.js';
import { isInGit, type GitRound, type RoundContext } from '../context.js';
import { gitCommandIn } from '../git/command-line.js';
import { roundsOfChain } from '../state/folder.js';
import { hasGivenUp } from '../state/pools.js';
import { mergeOfferOf } from './merge.js';
import { removalOf, tidyUpOfChain } from './tidy-up.js';

export function endingOf(
  round: RoundContext,
  measurement: Measurement,
): Pick<Next, 'merge' | 'commands' | 'ending' | 'chain'> {
  const { result, best = [] } = measurement;
  const merge = result?.kept ?? best.map(({ agent }) => agent);
  if (!isInGit(round) || !result) return { merge, commands: [] };

  const { repository } = round.git;
  const gitCommand = (words: readonly string[]): string => gitCommandIn(repository, words);
  const offer = mergeOfferOf(repository, round.start, round.works);

  // While the round waits for a choice, the user may want to look into the worktrees.
  const { removable, spared } =
    result.by === null ? { removable: [], spared: [] } : tidyUpOfChain(round, measurement);
  const diffs = (offer.obstacle === 'not_here' ? [] : namesOfWorks(round)).map(({ agent, name }) => ({
    agent,
    command: gitCommand(['show', name]),
  }));
  return {
    merge,
    commands: [offer.merge ?? [], removable.map((path) => gitCommand(removalOf(repository, path)))].flat(),
    ending: { ...offer, diffs, spared, ...(hasOnlyReplies(round) && { replies: round.folder.reports }) },
    ...(round.start.chain && { chain: chainUpTo(round) }),
  };
}

const hasOnlyReplies = ({ works: { works }, folder }: GitRound): boolean =>
  works.length > 0 &&
  works.every(({ agent, state }) => state === 'unchanged' && !hasGivenUp(folder.answer('build', agent)));

/** A work is named by its ref, which says whose it is, or else by its commit. */
function namesOfWorks({ works, git: { repository, prefix } }: GitRound): { agent: string; name: string }[] {
  const refs = new Set(
    repository.lines('for-each-ref', '--format=%(objectname) %(refname)', ownRefOf(prefix)),
  );
  return works.works.flatMap(({ agent, commit }) => {
    const ref = ownRefOf(branchOf(prefix, agent));
    return commit ? { agent, name: refs.has(`${commit} ${ref}`) ? ref : commit.slice(0, 12) } : [];
  });
}

export function chainUpTo({ folder, start }: RoundContext): NonNullable<Next['chain']> {
  return roundsOfChain(folder, start).flatMap(({ round, path }) => {
    const works = readWorks(path);
    if (!works?.result) return [];
    return {
      round,
      kept: works.result.kept,
      before: medianOf(works.result.before ?? works.baseline?.runs ?? []),
      after: medianOf(works.result.runs),
      ...(works.tasks && { cost: costOfTasks(works.tasks) }),
    };
  });
}
