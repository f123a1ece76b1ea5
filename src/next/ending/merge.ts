// The one merge that takes a round's result, where that is safe to offer.
import { repositoryAt, tryGit, type Repository } from '../../changes/git/git.js';
import type { Next, Start, WorksFile } from '../../formats.js';
import { readStart, readWorks } from '../../inputs/round-folder.js';
import { ownBranchOf } from '../../round/files.js';
import { gitCommandIn } from '../git/command-line.js';
import { isAncestor, mergeCommits, treeOf } from '../git/trees.js';

export type MergeOffer = Pick<NonNullable<Next['ending']>, 'merge' | 'obstacle' | 'start'>;

export function mergeOfferOf(repository: Repository, begun: Start, works: WorksFile | null): MergeOffer {
  const { base, branches } = begun.git!;
  const start = begun.chain?.origin ?? base;
  const commit = gainSoFar(begun, works);
  const obstacle = commit === null ? null : obstacleTo(repository, commit, start);
  const isMergeable = commit !== null && (obstacle === null || obstacle === 'conflicts');
  const merge = isMergeable
    ? gitCommandIn(repository, ['merge', '--no-edit', nameOfResult(repository, branches, commit)])
    : null;
  return { merge, obstacle, start };
}

/** Returns the merge of the finished round in a folder. Where git cannot tell, there is none. */
export function mergeOfRoundAt(folder: string): string | null {
  const start = readStart(folder);
  const offer = tryGit(() => {
    const repository = start?.git && repositoryAt(folder);
    return repository ? mergeOfferOf(repository, start, readWorks(folder)).merge : null;
  });
  return offer.ok ? offer.value : null;
}

/** Returns the commit that holds all that a round and its chain have kept, or null where they kept nothing. */
export function gainSoFar({ git, chain }: Start, works: WorksFile | null): string | null {
  return works?.result?.commit ?? (git && chain && chain.origin !== git.base ? git.base : null);
}

function obstacleTo(repository: Repository, commit: string, start: string): MergeOffer['obstacle'] {
  const head = repository.commit('HEAD');
  if (!repository.commit(commit)) return 'not_here';
  if (head === start) return null;
  if (head !== null && isAncestor(repository, commit, head)) return 'merged';
  if (head === null || !isAncestor(repository, start, head)) return 'lacks_start';
  const { tree, conflicts } = mergeCommits(repository, head, commit);
  if (conflicts.length > 0) return 'conflicts';
  return tree === treeOf(repository, head) ? 'merged' : null;
}

/** Where the user has moved or deleted the result's branch, the commit itself is merged. */
function nameOfResult(repository: Repository, prefix: string, commit: string): string {
  const pattern = `refs/heads/${ownBranchOf('round-*', 'result')}`;
  const names = repository.lines(
    'for-each-ref',
    '--format=%(refname:short)',
    `--points-at=${commit}`,
    pattern,
  );
  return names.find((name) => name === ownBranchOf(prefix, 'result')) ?? names[0] ?? commit;
}
