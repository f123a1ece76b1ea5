// What the user is told to run once a round is over: one merge, and then the tidy-up.
import { isInside } from '../../base/system/files.js';
import { shellWord } from '../../base/words.js';
import type { Repository } from '../../changes/git/git.js';
import type { Measurement, Next, Start, WorksFile } from '../../formats.js';
import { readWorks } from '../../inputs/round-folder.js';
import { branchOf, ownBranchOf, ownRefOf } from '../../round/files.js';
import { medianOf } from '../../round/metric.js';
import { isInGit, type GitRound, type RoundContext, type RoundGit } from '../context.js';
import { isAncestor, mergeCommits, treeOf } from '../git/trees.js';
import { resultBranchOf } from '../result/branch.js';
import { roundAt, type RoundFolder } from '../state/folder.js';
import { removalOf, tidyUpOf } from './tidy-up.js';

type Ending = NonNullable<Next['ending']>;

export function endingOf(
  round: RoundContext,
  measurement: Measurement,
): Pick<Next, 'merge' | 'commands' | 'ending' | 'chain'> {
  const { result, best = [] } = measurement;
  const merge = result?.kept ?? best.map(({ agent }) => agent);
  if (!isInGit(round) || !result) return { merge, commands: [] };

  const { git } = round;
  const { repository } = git;
  const elsewhere = isInside(process.cwd(), repository.top) ? [] : ['-C', repository.top];
  const gitCommand = (words: readonly string[]): string =>
    ['git', ...elsewhere, ...words].map(shellWord).join(' ');
  const start = round.start.chain?.origin ?? git.base;
  const commit = gainSoFar(round.start, round.works);
  const obstacle = commit === null ? null : obstacleTo(repository, commit, start);
  const isMergeable = commit !== null && (obstacle === null || obstacle === 'conflicts');
  const mergeCommand = isMergeable ? gitCommand(['merge', '--no-edit', nameOfResult(git, commit)]) : null;

  // While the round waits for a choice, the user may want to look into the worktrees.
  const { removable, spared } =
    result.by === null ? { removable: [], spared: [] } : tidyUpOf(round, measurement);
  const diffs = (obstacle === 'not_here' ? [] : namesOfWorks(round)).map(({ agent, name }) => ({
    agent,
    command: gitCommand(['show', name]),
  }));
  return {
    merge,
    commands: [mergeCommand ?? [], removable.map((path) => gitCommand(removalOf(repository, path)))].flat(),
    ending: { merge: mergeCommand, obstacle, start, diffs, spared },
    ...(round.start.chain && { chain: chainUpTo(round.folder, round.start.chain.place) }),
  };
}

/** Returns the commit that holds all that a round and its chain have kept, or null where they kept nothing. */
export function gainSoFar({ git, chain }: Start, works: WorksFile | null): string | null {
  return works?.result?.commit ?? (git && chain && chain.origin !== git.base ? git.base : null);
}

function obstacleTo(repository: Repository, commit: string, start: string): Ending['obstacle'] {
  const head = repository.commit('HEAD');
  if (!repository.commit(commit)) return 'not_here';
  if (head === start) return null;
  if (head !== null && isAncestor(repository, commit, head)) return 'merged';
  if (head === null || !isAncestor(repository, start, head)) return 'lacks_start';
  const { tree, conflicts } = mergeCommits(repository, head, commit);
  if (conflicts.length > 0) return 'conflicts';
  return tree === treeOf(repository, head) ? 'merged' : null;
}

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

/** Where the user has moved or deleted the result's branch, the commit itself is merged. */
function nameOfResult(git: RoundGit, commit: string): string {
  const pattern = `refs/heads/${ownBranchOf('round-*', 'result')}`;
  const names = git.repository.lines(
    'for-each-ref',
    '--format=%(refname:short)',
    `--points-at=${commit}`,
    pattern,
  );
  return names.find((name) => name === resultBranchOf(git)) ?? names[0] ?? commit;
}

/** Returns the rounds of a chain, oldest first, up to this one at its `place`. */
export function chainUpTo(folder: RoundFolder, place: number): NonNullable<Next['chain']> {
  const rounds = Array.from({ length: place }, (_, at) =>
    roundAt(folder, Number(folder.round) - place + 1 + at),
  );
  return rounds.flatMap(({ round, path }) => {
    const works = readWorks(path);
    if (!works?.result) return [];
    return {
      round,
      kept: works.result.kept,
      before: medianOf(works.baseline?.runs ?? []),
      after: medianOf(works.result.runs),
    };
  });
}
