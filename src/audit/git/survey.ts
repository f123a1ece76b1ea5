// Every branch of a repository, with what git knows of it for a fact.
import { bestBy, groupBy, memoize, unique } from '../../base/collections.js';
import { refuse } from '../../base/diagnostics.js';
import { refsIn, type Ref } from '../../changes/git/branches.js';
import { commitsIn } from '../../changes/git/commits.js';
import type { Repository } from '../../changes/git/git.js';
import { subjectOf } from '../../changes/git/reverts.js';
import { globMatcher } from '../../changes/globs.js';
import { aboutChanges } from '../../changes/messages.js';
import type { Branch } from '../../formats.js';
import { roleOf } from '../long-lived.js';
import { commitsBeyond, forkOf, graphOf, mainlineOf, type Graph, type Mainline } from './graph.js';
import { landingsIn, type Landing } from './landing.js';

/** The refs of one name at one commit. */
export interface ListedBranch extends Pick<Branch, 'id' | 'refs' | 'commit' | 'date'> {
  readonly name: string;
  readonly remotes: readonly string[];
}

export interface Survey {
  readonly repository: Repository;
  readonly graph: Graph;
  readonly base: Mainline;
  readonly branches: readonly ListedBranch[];
  /** The branches that were asked about. */
  readonly picked: readonly ListedBranch[];
  /** Returns the mainline that a branch is compared with, or null for a long-lived branch. */
  readonly lineFor: (branch: ListedBranch) => Mainline | null;
}

/**
 * `glob` picks some branches, and HEAD picks what is checked out.
 * In a history that `mayBeCut`, a branch can be work though no merge base shows. */
export function surveyOf(
  repository: Repository,
  glob: string | undefined,
  given: string | undefined,
  mayBeCut = false,
): Survey {
  const { refs, base: head, baseName } = refsIn(repository, given);
  const checkedOut =
    glob === 'HEAD' ? (repository.commit('HEAD') ?? refuse(aboutChanges.no_branches(glob))) : null;
  const graph = graphOf(repository, [head, checkedOut ?? head, ...refs.map((ref) => ref.head)]);
  const base = mainlineOf(graph, baseName, head);
  const ownOf = memoize((tip: string) => commitsBeyond(graph, tip, (id) => base.arrivals.has(id)));
  const listed = groupRefs(
    refs,
    (tip, other) => ownOf(tip).has(other) || (ownOf(tip).size > 0 && base.arrivals.has(other)),
  );
  const matches = glob === undefined ? () => true : globMatcher([glob]);
  const picked = checkedOut
    ? [branchCheckedOut(repository, base, listed, checkedOut)]
    : listed.filter(({ name, remotes }) =>
        [name, ...remotes.map((remote) => `${remote}/${name}`)].some(matches),
      );
  if (glob !== undefined && picked.length === 0) refuse(aboutChanges.no_branches(glob));
  const all = unique([...listed, ...picked]);

  const integrations = all
    .filter(({ name }) => roleOf(name) === 'integration')
    .map((branch) => ({ branch, line: mainlineOf(graph, branch.id, branch.commit) }));
  const released = new Set(
    all.filter(({ name }) => roleOf(name) === 'release').flatMap(({ commit }) => [...ownOf(commit)]),
  );
  function lineFor({ name, commit, remotes }: ListedBranch): Mainline | null {
    const own = [...ownOf(commit)];
    if (roleOf(name) || (!mayBeCut && own.length > 0 && forkOf(graph, base, ownOf(commit)) === null))
      return null;
    const heldBy = (line: Mainline): number => own.filter((id) => line.arrivals.has(id)).length;
    // What is only on a laptop cannot stand in for a remote branch.
    const usable = integrations
      .filter(({ branch }) => remotes.length === 0 || branch.remotes.length > 0)
      .map(({ line }) => line);
    const line = bestBy([base, ...usable], heldBy) ?? base;
    return own.some((id) => released.has(id) && !line.arrivals.has(id)) ? null : line;
  }
  return { repository, graph, base, branches: all, picked, lineFor: memoize(lineFor) };
}

/** GitHub gives this subject to the merge commit that it makes for a pull request. */
const TRIAL_MERGE_SUBJECT = /^Merge [\da-f]{40,} into [\da-f]{40,}$/;

/** For a pull request, CI checks out a merge of its head into its base. That stands for the head. */
function branchCheckedOut(
  repository: Repository,
  base: Mainline,
  listed: readonly ListedBranch[],
  head: string,
): ListedBranch {
  const [current] = repository.lines('branch', '--show-current');
  const [commit] = commitsIn(repository, [`${head}^!`]);
  const [target = '', merged] = commit!.parents;
  const isOnNoBranch =
    current === undefined && !base.arrivals.has(head) && listed.every((branch) => branch.commit !== head);
  const isTrialMerge =
    isOnNoBranch &&
    merged !== undefined &&
    (base.arrivals.has(target) || TRIAL_MERGE_SUBJECT.test(subjectOf(commit!)));
  const tip = isTrialMerge ? merged : head;
  const atTip = listed.filter((branch) => branch.commit === tip);
  const unnamed = { id: 'HEAD', name: 'HEAD', refs: [], remotes: [], commit: tip, date: commit!.date };
  return atTip.find(({ name }) => name === current) ?? atTip[0] ?? unnamed;
}

/**
 * Groups refs into branches. A local branch that is only ahead of its remote one is the same branch, with
 * unpushed commits.
 */
function groupRefs(refs: readonly Ref[], holds: (tip: string, other: string) => boolean): ListedBranch[] {
  return [...groupBy(refs, ({ plain }) => plain)].flatMap(([name, same]) => {
    const local = same.find(({ remote }) => remote === null);
    const isOwn = ({ head, remote }: Ref): boolean =>
      !local || head === local.head || remote !== 'origin' || !holds(local.head, head);
    const tips = [...groupBy(same.filter(isOwn), ({ head }) => head)];
    return tips.map(([commit, standing]) => ({
      id: tips.length === 1 ? name : standing[0]!.short,
      name,
      refs: standing.map(({ full }) => full),
      remotes: standing.flatMap(({ remote }) => remote ?? []),
      commit,
      date: standing[0]!.date,
    }));
  });
}

/** Work on an integration branch may have landed there, or in the base. Long-lived branches get no answer. */
export function landingsOf(
  { repository, graph, base, lineFor }: Survey,
  branches: readonly ListedBranch[],
): Map<ListedBranch, Landing & { readonly made?: string }> {
  const made = untouchedAmong(
    repository,
    branches.filter((branch) => lineFor(branch)?.arrivals.has(branch.commit)),
  );
  const landings = new Map<ListedBranch, Landing & { made?: string }>();
  const isRelated = ({ commit }: ListedBranch): boolean =>
    base.arrivals.has(commit) ||
    forkOf(
      graph,
      base,
      commitsBeyond(graph, commit, (id) => base.arrivals.has(id)),
    ) !== null;
  const work = branches.filter((branch) => lineFor(branch) && isRelated(branch));
  for (const line of unique([base, ...work.flatMap((branch) => lineFor(branch) ?? [])])) {
    const asked = work.filter(
      (branch) => line === base || (lineFor(branch) === line && landings.get(branch)?.state === 'open'),
    );
    if (asked.length === 0) continue;
    const tips = asked.map((branch) => ({ head: branch.commit, isUntouched: made.has(branch) }));
    for (const [at, landing] of landingsIn(repository, graph, line, tips).entries())
      landings.set(asked[at]!, { ...landing, made: made.get(asked[at]!) });
  }
  return landings;
}

/**
 * Returns when each local branch was made, if nothing was ever committed on it. Only the reflog tells such a
 * branch from one that was merged by fast-forward.
 */
function untouchedAmong(
  repository: Repository,
  branches: readonly ListedBranch[],
): Map<ListedBranch, string> {
  const local = branches.filter(({ refs }) => refs[0]?.startsWith('refs/heads/'));
  if (local.length === 0) return new Map();
  const entries = repository
    .with({ input: `${local.map(({ refs }) => refs[0]).join('\n')}\n` })
    .lines('log', '--walk-reflogs', '--stdin', '--no-show-signature', '--date=iso-strict', '--format=%gD %gs')
    .map((line) => /^(\S+)@\{(\S+)\} (.*)/.exec(line) ?? []);
  const byRef = groupBy(entries, ([, ref]) => ref ?? null);
  return new Map(
    local.flatMap((branch) => {
      const own = byRef.get(branch.refs[0]!) ?? [];
      const [, , date, origin = ''] = own.at(-1) ?? [];
      const isNew = origin.startsWith('branch: Created from') && !origin.endsWith(`/${branch.name}`);
      return date &&
        isNew &&
        own.every(([, , , what = '']) => !/^(commit|cherry-pick|revert|am)\b/.test(what))
        ? [[branch, date] as const]
        : [];
    }),
  );
}
