// Which open branches repeat or resemble other work, and which one of an idea to keep.
import { groupBy, unique } from '../base/collections.js';
import { byText } from '../base/order.js';
import type { Branch } from '../formats.js';
import type { Experiment, KeepCriteria, Log, SurveyedBranch } from '../history/experiment.js';
import { groupIdeas, type Grouping, type IdeaIndex, type Work } from '../ideas/index.js';
import type { Repeats } from './repeats.js';

type Reason = NonNullable<Branch['kept_for']>;

/**
 * These reasons decide which branch is kept, in this order. A comparison is negative where its first branch
 * is the better.
 */
const WORTH: readonly (readonly [Reason, (a: KeepCriteria, b: KeepCriteria) => number])[] = [
  ['tests', (a, b) => Number(b.hasTests) - Number(a.hasTests)],
  ['nearest_base', (a, b) => a.behind - b.behind],
  ['latest_work', (a, b) => Date.parse(b.date) - Date.parse(a.date)],
  ['name', (a, b) => byText(a.id, b.id)],
];

export const byWorth = (a: KeepCriteria, b: KeepCriteria): number =>
  WORTH.map(([, compare]) => compare(a, b)).find(Boolean) ?? 0;

/** Returns the landed commits that branches are compared with, so that a judge can be asked about them too. */
export const landedCommitsOf = ({ branches = [] }: Pick<Log, 'branches'>): Experiment[] =>
  unique(branches.flatMap(({ rival }) => rival?.landed ?? []));

/** `repeats` and `resembles` point at the one to keep, and not at the oldest. */
export function statesOf(
  ideaIndex: IdeaIndex,
  surveyed: readonly SurveyedBranch[],
  experiments: readonly Experiment[],
  { groupOf, partitionFor: enoughTo }: Grouping,
): Repeats & { branches: Branch[] } {
  const positions = new Map(experiments.map((one, at) => [one, at]));
  const rivals = surveyed
    .flatMap(({ branch, rival }) => {
      const at = rival && positions.get(rival.experiment);
      if (!rival || at === undefined) return [];
      const twin =
        branch.state === 'open'
          ? rival.landed.find((commit) => areOne(ideaIndex, rival.experiment, commit))
          : undefined;
      return {
        ...rival,
        branch,
        twin,
        mayBeKept: branch.state === 'open' && !twin,
        idea: enoughTo('assert')[at] ?? null,
        group: groupOf[at] ?? null,
      };
    })
    .sort((a, b) => Number(b.mayBeKept) - Number(a.mayBeKept) || byWorth(a, b));

  const states = new Map<Branch, Partial<Branch>>();
  const [repeats, resembles] = [new Map<Experiment, Experiment>(), new Map<Experiment, Experiment>()];
  for (const [kept, ...others] of groupBy(rivals, ({ idea }) => idea).values()) {
    const rival = others.find(({ mayBeKept }) => mayBeKept);
    if (rival)
      states.set(kept!.branch, { kept_for: WORTH.find(([, compare]) => compare(kept!, rival) < 0)?.[0] });
    for (const { branch, experiment, mayBeKept } of others) {
      repeats.set(experiment, kept!.experiment);
      if (mayBeKept) states.set(branch, { state: 'repeat', of: kept!.id });
    }
  }
  for (const [first, ...others] of groupBy(
    rivals.filter(({ experiment }) => !repeats.has(experiment)),
    ({ group }) => group,
  ).values())
    for (const { branch, experiment, mayBeKept } of others) {
      resembles.set(experiment, first!.experiment);
      if (mayBeKept) states.set(branch, { ...states.get(branch), state: 'similar', of: first!.id });
    }
  for (const { branch, twin } of rivals) if (twin) states.set(branch, { state: 'repeat', of: twin.id });
  return {
    repeats,
    resembles,
    retries: [],
    branches: surveyed.map(({ branch }) => ({ ...branch, ...states.get(branch) })),
  };
}

/** Compares just these two works, so that no chain of similar works can lead from one to the other. */
function areOne(ideaIndex: IdeaIndex, a: Work, b: Work): boolean {
  const [one = null, other] = groupIdeas(ideaIndex, [a, b]).partitionFor('assert');
  return one !== null && one === other;
}
