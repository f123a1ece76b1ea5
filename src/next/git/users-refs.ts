// Builders share the user's stash and branches. This notes those before they start, and looks again once they have ended.
import { own, uniqueBy } from '../../base/collections.js';
import type { Repository } from '../../changes/git/git.js';
import type { Withheld } from '../../formats.js';
import { json } from '../../output/data.js';
import { prefixOfBranch } from '../../round/files.js';
import { warn, type GitRound, type Waiting } from '../context.js';
import { aboutRounds } from '../messages.js';
import { readLocalRecord, writeIfChanged } from '../state/files.js';
import { gitCommandIn } from './command-line.js';
import { keepObjects } from './refs.js';
import { isAmong, restoreStash, stashOf, withoutEntry, type StashEntry } from './stash.js';
import { changesBetween } from './trees.js';
import { commitsMadeIn } from './work-base.js';
import { nameOfWorktree, tryOpenWorktree, worktreesOf } from './worktrees.js';

/** Kept in the round's logs, since it is of this clone alone. */
interface Noted {
  /** Every entry that was ever noted in this round. */
  readonly known: readonly StashEntry[];
  /** null while no builder is at work. */
  readonly watched: {
    readonly step: Waiting['step'];
    readonly stash: readonly StashEntry[];
    readonly branches: Readonly<Record<string, string>>;
  } | null;
}

const fileOf = ({ folder }: GitRound): string => folder.log('refs.json');

const notedIn = (round: GitRound): Noted =>
  readLocalRecord<Noted>(fileOf(round)) ?? { known: [], watched: null };

const currentBranchOf = (repository: Repository): string | undefined =>
  repository.lines('branch', '--show-current')[0];

const branchOfEntry = ({ message }: StashEntry): string => /^(?:WIP on|On) (\S+):/.exec(message)?.[1] ?? '';

function tipsOf(repository: Repository): Record<string, string> {
  const rows = repository.lines('for-each-ref', '--format=%(refname:lstrip=2) %(objectname)', 'refs/heads');
  return Object.fromEntries(rows.map((row) => row.split(' ') as [string, string]));
}

export async function noteUsersRefs(round: GitRound, step: Waiting['step']): Promise<void> {
  const { repository, prefix } = round.git;
  const { known, watched } = notedIn(round);
  // While builders are at work, only an entry from the user's own branch is surely not theirs.
  const isUsers = (entry: StashEntry): boolean =>
    watched
      ? branchOfEntry(entry) === currentBranchOf(repository)
      : prefixOfBranch(branchOfEntry(entry)) !== prefix;
  const added = stashOf(repository).filter(
    (entry) => !isAmong(entry, watched?.stash ?? []) && isUsers(entry),
  );
  keepObjects(
    round.git,
    'held',
    added.map(({ commit }) => commit),
  );
  const noted: Noted = {
    known: uniqueBy([...known, ...added], ({ commit }) => commit),
    watched: {
      step,
      stash: [...added, ...(watched?.stash ?? [])],
      branches: watched?.branches ?? tipsOf(repository),
    },
  };
  await writeIfChanged(fileOf(round), json(noted));
}

/** Call this once the builders of a step, or of any, have ended. It acts only once, so an entry that the user then drops stays dropped. */
export async function checkUsersRefs(round: GitRound, step?: Waiting['step']): Promise<void> {
  const { repository } = round.git;
  const { known, watched } = notedIn(round);
  if (!watched || (step && step !== watched.step)) return;
  const restored = restoreStash(repository, watched.stash);
  // The last place comes first, so that the commands can be pasted in their order.
  for (const [at, entry] of [...stashOf(repository).entries()].reverse())
    if (isAmong(entry, restored)) {
      const git = (...words: string[]): string => gitCommandIn(repository, [...words, `stash@{${at}}`]);
      warn(
        round,
        aboutRounds.stash_restored(
          entry.message,
          `test "$(${git('rev-parse')})" = ${entry.commit} && ${git('stash', 'drop')}`,
        ),
      );
    }
  warnOfMovedBranches(round, watched.branches);
  await writeIfChanged(fileOf(round), json({ known, watched: null }));
}

function warnOfMovedBranches(round: GitRound, before: Readonly<Record<string, string>>): void {
  const { repository, prefix } = round.git;
  const current = currentBranchOf(repository);
  const moved = Object.entries(tipsOf(repository)).filter(
    ([branch, tip]) =>
      (own(before, branch) ?? tip) !== tip && branch !== current && prefixOfBranch(branch) !== prefix,
  );
  if (moved.length === 0) return;
  const ours = worktreesOf(repository).all.filter(
    ({ path }) => prefixOfBranch(nameOfWorktree(path) ?? '') === prefix,
  );
  const byAgents = new Set(
    ours.flatMap(({ path }) => tryOpenWorktree(round, path) ?? []).flatMap(commitsMadeIn),
  );
  for (const [branch, tip] of moved.filter(([, commit]) => byAgents.has(commit)))
    // With the tip named, git refuses the command if the branch has moved again.
    warn(
      round,
      aboutRounds.branch_moved(
        branch,
        gitCommandIn(repository, ['update-ref', `refs/heads/${branch}`, own(before, branch)!, tip]),
      ),
    );
}

/** Returns a work's tree without the changes that match a noted entry of the stash, and the files that had any. */
export function withoutStashed(
  round: GitRound,
  baseTree: string,
  tree: string,
): { tree: string; stashed: Withheld[] } {
  const { repository } = round.git;
  const rest = notedIn(round).known.reduce(
    (left, entry) => withoutEntry(repository, entry, baseTree, left),
    tree,
  );
  const changed = rest === tree ? [] : changesBetween(repository, tree, rest);
  return { tree: rest, stashed: changed.map(({ path }) => ({ path, reason: 'stash' })) };
}
