// What to merge once a round is measured, and the commands that do it.
import { uniqueBy } from '../base/collections.js';
import { shellWord, titleOf } from '../base/words.js';
import type { Measurement } from '../formats.js';
import { storedGroups } from '../history/campaign.js';
import { logText } from '../output/escape.js';

/** Where an agent's work is. */
export interface Left {
  readonly agent: string;
  readonly branch: string;
  /** null once it is removed. */
  readonly worktree: {
    readonly path: string;
    readonly isDetached: boolean;
    readonly isDirty: boolean;
  } | null;
}

/** Best first. With no metric, it is the first agent of each idea that says its work helped, and that changed something. */
export function toMerge(measurement: Measurement): string[] {
  const { metric, best = [], work = [], changes } = measurement;
  if (metric) return best.map(({ agent }) => agent);
  const groups = storedGroups(measurement);
  const helpful = work.filter(
    ({ state, helped, patch }) => state === 'built' && helped && (patch ?? !changes),
  );
  return uniqueBy(helpful, ({ agent }) => groups.get(agent) ?? agent).map(({ agent }) => agent);
}

const git = (folder: string | null, ...words: string[]): string =>
  ['git', ...(folder === null ? [] : ['-C', folder]), ...words].map(shellWord).join(' ');

/**
 * Every agent's work is first put on its branch, and no branch is deleted, so nothing is lost. Git itself refuses to
 * remove a worktree that has changed since. `top` is null where the commands are run inside the repository.
 */
export function endingCommands(
  { round, work = [] }: Measurement,
  merge: readonly string[],
  left: readonly Left[],
  top: string | null,
): string[] {
  const saving = left.flatMap(({ agent, branch, worktree }) => {
    if (!worktree) return [];
    const { path, isDetached, isDirty } = worktree;
    const subject =
      titleOf(work.find((one) => one.agent === agent)?.text ?? '', 72) || `Round ${round}: ${agent}`;
    return [
      ...(isDetached ? [git(path, 'switch', '-c', branch)] : []),
      ...(isDirty ? [`${git(path, 'add', '-A')} && ${git(path, 'commit', '-qm', logText(subject))}`] : []),
    ];
  });
  return [
    ...saving,
    ...merge
      .flatMap((agent) => left.filter((one) => one.agent === agent))
      .map(({ branch }) => git(top, 'merge', '--no-edit', branch)),
    ...left.flatMap(({ worktree }) => (worktree ? git(worktree.path, 'worktree', 'remove', '.') : [])),
  ];
}
