// Which commits were taken back, as git, hosts and conventions write it.
import { reachable, unique } from '../../base/collections.js';
import { firstLine } from '../../base/words.js';
import type { Commit } from './commits.js';

export const subjectOf = ({ message }: Commit): string => firstLine(message);

/** As git and the hosts word a revert's subject, and as Conventional Commits does. */
const REVERTING = /^revert(?: "(.*)"|(?:\([^()]*\))?!?: "?(.*?)"?)(?: \(#\d+\))?$/i;

/** The number of the pull request that a commit merged. */
const MERGED_AS = /^Merge pull request #(\d+)|\(#(\d+)\)$/;

const withoutNumber = (subject: string): string => subject.replace(/ \(#\d+\)$/, '');

/** null for no revert. A squashed message lists its commits, and a revert among those is its own affair. */
function revertTargetsOf(
  commit: Commit,
): { ids: string[]; numbers: string[]; subject: string | undefined } | null {
  const [, quoted, subject = quoted] = REVERTING.exec(subjectOf(commit)) ?? [];
  const [own = ''] =
    subject === undefined ? commit.message.split(/^(?:\* |Squashed commit of)/m, 1) : [commit.message];
  const all = (pattern: RegExp): string[] => [...own.matchAll(pattern)].map(([, found = '']) => found);
  const [ids, numbers] = [all(/This reverts commit ([\da-f]{7,})/gi), all(/^Reverts [\w./-]*#(\d+)/gm)];
  return subject === undefined && ids.length + numbers.length === 0 ? null : { ids, numbers, subject };
}

/**
 * `commits` are parents first. `tries` are all but merges and reverts, and `reverted` maps each commit that ends up
 * reverted to its revert, with all that a reverted merge brought in. A revert may be reverted too.
 */
export function withoutReverts(commits: readonly Commit[]): {
  tries: Commit[];
  reverted: Map<Commit, Commit>;
} {
  const tries: Commit[] = [];
  const reverted = new Map<Commit, Commit>();
  const undoes = new Map<Commit, Commit[]>();
  const byId = new Map(commits.map((commit) => [commit.id, commit]));
  for (const [at, commit] of commits.entries()) {
    if (commit.parents.length > 1) continue;
    const named = revertTargetsOf(commit);
    if (!named) {
      tries.push(commit);
      continue;
    }
    const latest = (isIt: (other: Commit) => boolean): Commit | [] =>
      commits.findLast((other, before) => before < at && isIt(other)) ?? [];
    const hasSubject = (other: Commit): boolean =>
      [subjectOf(other), other.parents.length > 1 ? other.message.split('\n').at(-1) : ''].some(
        (line) => line && withoutNumber(line) === withoutNumber(named.subject ?? ''),
      );
    // A rebase changes the ids, and leaves the numbers and the subjects.
    const [targets = []] = [
      named.ids.flatMap((id) => latest((other) => other.id.startsWith(id))),
      named.numbers.flatMap((number) =>
        latest((other) => MERGED_AS.exec(subjectOf(other))?.slice(1).includes(number) ?? false),
      ),
      [latest(hasSubject)].flat(),
    ].filter((found) => found.length > 0);
    const undone = unique(
      targets.flatMap(
        (target) =>
          undoes.get(target) ?? commitsMergedBy(target, byId).flatMap((one) => undoes.get(one) ?? one),
      ),
    );
    undoes.set(commit, undone);
    for (const target of undone) if (!reverted.delete(target)) reverted.set(target, commit);
  }
  return { tries, reverted };
}

/** A commit, and where it is a merge, all that it brought in. */
function commitsMergedBy(commit: Commit, byId: ReadonlyMap<string, Commit>): Commit[] {
  const [first = '', ...merged] = commit.parents;
  const parentsOf = (id: string): readonly string[] => byId.get(id)?.parents ?? [];
  const before = merged.length > 0 ? reachable([first], parentsOf) : new Set();
  return [
    commit,
    ...[...reachable(merged, parentsOf, (id) => before.has(id))].flatMap((id) => byId.get(id) ?? []),
  ];
}
