import type { Commit } from './commits.js';

/** The commits but for merges and reverts, and those of them that end up reverted. A revert may be reverted too. */
export function withoutReverts(commits: readonly Commit[]): { tries: Commit[]; reverted: Set<Commit> } {
  const tries: Commit[] = [];
  const reverted = new Set<Commit>();
  const undoes = new Map<Commit, Commit[]>();
  for (const [at, commit] of commits.entries()) {
    const ids = [...commit.message.matchAll(/This reverts commit ([\da-f]{7,})/gi)].map(([, id]) => id!);
    const [, subject] = /^Revert "(.*)"/.exec(commit.message) ?? [];
    if (commit.parents.length > 1) continue;
    if (ids.length === 0 && subject === undefined) {
      tries.push(commit);
      continue;
    }
    const latest = (isIt: (other: Commit) => boolean): Commit | [] =>
      commits.findLast((other, before) => before < at && isIt(other)) ?? [];
    const byId = ids.flatMap((id) => latest((other) => other.id.startsWith(id)));
    // A rebase changes the ids, and leaves the subjects.
    const targets = byId.length > 0 ? byId : [latest((other) => subjectOf(other) === subject)].flat();
    undoes.set(
      commit,
      targets.flatMap((target) => undoes.get(target) ?? target),
    );
    for (const target of undoes.get(commit)!) if (!reverted.delete(target)) reverted.add(target);
  }
  return { tries, reverted };
}

export const subjectOf = ({ message }: Commit): string => message.split('\n', 1)[0]!;
