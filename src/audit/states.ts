// Which open branches repeat or resemble other work, and which one of an idea to keep.
import { groupBy, memoize, unique } from '../base/collections.js';
import { byText } from '../base/order.js';
import type { Branch } from '../formats.js';
import type { Experiment, KeepCriteria, Rival, SurveyedBranch } from '../history/experiment.js';
import {
  entryOf,
  groupIdeas,
  ideaOf,
  type Group,
  type Grouping,
  type IdeaIndex,
  type Work,
} from '../ideas/index.js';
import type { Repeats } from './repeats.js';

type Reason = NonNullable<Branch['kept_for']>;

/**
 * These reasons decide which branch is kept, in this order. A comparison is negative where its first branch
 * is the better.
 */
const WORTH: readonly (readonly [Reason, (a: KeepCriteria, b: KeepCriteria) => number])[] = [
  ['not_outdated', (a, b) => Number(a.isOutdated) - Number(b.isOutdated)],
  ['tests', (a, b) => Number(b.hasTests) - Number(a.hasTests)],
  ['nearest_base', (a, b) => a.behind - b.behind],
  ['latest_work', (a, b) => Date.parse(b.date) - Date.parse(a.date)],
  ['name', (a, b) => byText(a.id, b.id)],
];

export const byWorth = (a: KeepCriteria, b: KeepCriteria): number =>
  WORTH.map(([, compare]) => compare(a, b)).find(Boolean) ?? 0;

/** A branch lists at most this many others that are the same work. */
const LISTED_SAME = 20;

interface Compared extends Rival {
  readonly branch: Branch;
  /** The id of the landed commit that it repeats. */
  readonly landedTwin: string | undefined;
  readonly mayBeKept: boolean;
  /** Branches share this number where they are asserted to be one idea. */
  readonly idea: number | null;
  readonly group: Group | null;
}

/** `repeats` and `resembles` point at the one to keep, and not at the oldest. */
export function statesOf(
  ideaIndex: IdeaIndex,
  surveyed: readonly SurveyedBranch[],
  experiments: readonly Experiment[],
  grouping: Grouping,
): Repeats & { branches: Branch[] } {
  const positions = new Map(experiments.map((one, at) => [one, at]));
  const twins = landedTwinsOf(
    ideaIndex,
    surveyed,
    (work) => grouping.partitionFor('be sure')[positions.get(work) ?? -1] ?? null,
  );
  const rivals = surveyed
    .flatMap(({ branch, rival }): Compared | [] => {
      const at = rival && positions.get(rival.experiment);
      if (!rival || at === undefined) return [];
      const landedTwin = twins.get(rival);
      const idea = grouping.partitionFor('assert')[at] ?? null;
      return {
        ...rival,
        branch,
        landedTwin,
        mayBeKept: branch.state === 'open' && !landedTwin,
        idea,
        group: grouping.groupOf[at] ?? null,
      };
    })
    .sort((a, b) => Number(b.mayBeKept) - Number(a.mayBeKept) || byWorth(a, b));

  const states = new Map(surveyed.map(({ branch }) => [branch.id, { ...branch }]));
  const update = ({ id }: Pick<Branch, 'id'>, facts: Partial<Branch>): void =>
    void Object.assign(states.get(id)!, facts);
  const repeats = new Map<Experiment, Experiment>();
  for (const [kept, ...rest] of groupBy(rivals, ({ idea }) => idea).values()) {
    // Closing a part of a stack could lose the rest of it.
    const others = rest.filter((other) => !other.mayBeKept || !other.isRelatedTo(kept!));
    const runnerUp = others.find(({ mayBeKept }) => mayBeKept);
    if (runnerUp) update(kept!, { kept_for: WORTH.find(([, compare]) => compare(kept!, runnerUp) < 0)?.[0] });
    for (const other of others) {
      repeats.set(other.experiment, kept!.experiment);
      if (other.mayBeKept) update(other, { state: 'repeat', of: kept!.id });
    }
  }

  const resembles = new Map<Experiment, Experiment>();
  for (const [first, ...rest] of groupBy(
    rivals.filter(({ experiment }) => !repeats.has(experiment)),
    ({ group }) => group,
  ).values())
    for (const other of rest.filter((one) => !one.isRelatedTo(first!))) {
      resembles.set(other.experiment, first!.experiment);
      if (other.mayBeKept) update(other, { state: 'similar', of: first!.id });
    }
  for (const rival of rivals)
    if (rival.landedTwin && rival.branch.state === 'open')
      update(rival, { state: 'repeat', of: rival.landedTwin });

  // A repeat is to be closed, so it can hold nothing for another branch. One with the same patch is a repeat too.
  const patchKeys = new Map(rivals.map(({ id, patchKey }) => [id, patchKey]));
  for (const branch of states.values()) {
    const container = branch.state === 'contained' ? states.get(branch.of!) : undefined;
    if (container?.state !== 'repeat') continue;
    update(
      branch,
      patchKeys.has(branch.id) ? { state: 'repeat', of: container.of } : { state: 'open', of: null },
    );
  }

  for (const { rival, isPicked } of surveyed) {
    const same =
      rival && isPicked ? [twins.get(rival) ?? [], sameWorkAs(ideaIndex, rival, rivals)].flat() : [];
    if (same.length > 0) update(rival!, { same_as: same.slice(0, LISTED_SAME) });
  }
  return {
    repeats,
    resembles,
    retries: [],
    branches: surveyed.flatMap(({ branch, isPicked }) => (isPicked ? states.get(branch.id)! : [])),
  };
}

/** Returns the other open branches that are asserted to be this one's work. */
function sameWorkAs(ideaIndex: IdeaIndex, asked: Rival, rivals: readonly Compared[]): string[] {
  const grouped = rivals.find(({ id }) => id === asked.id);
  // The lower part of a stack was not grouped with the others.
  const isSameIdea = (other: Compared): boolean =>
    grouped
      ? grouped.idea !== null && other.idea === grouped.idea
      : areOne(ideaIndex, asked.experiment, other.experiment);
  return rivals
    .filter(
      (other) =>
        other !== grouped &&
        (other.patchKey === asked.patchKey || isSameIdea(other)) &&
        !asked.isRelatedTo(other),
    )
    .map(({ id }) => id);
}

/**
 * Maps each branch whose idea has landed to that commit. `certainIdeaOf` is the same for works that facts or
 * a judge join.
 */
function landedTwinsOf(
  ideaIndex: IdeaIndex,
  surveyed: readonly SurveyedBranch[],
  certainIdeaOf: (work: Experiment) => number | null,
): Map<Rival, string> {
  const rivals = surveyed.flatMap(({ branch, rival }) =>
    rival ? { rival, ownSquash: branch.landed_part?.as } : [],
  );
  const landedByEntry = groupBy(unique(rivals.flatMap(({ rival }) => rival.landed)), (commit) =>
    ideaOf(ideaIndex, commit),
  );
  const entryOfMessage = memoize((message: string) => entryOf(ideaIndex, message));
  const twins = new Map<Rival, string>();
  for (const { rival, ownSquash } of rivals) {
    const entry = ideaOf(ideaIndex, rival.experiment);
    const twin =
      rival.landed.find((commit) => areOne(ideaIndex, rival.experiment, commit)) ??
      (entry &&
        (landedByEntry.get(entry)?.find(({ id }) => id !== ownSquash) ??
          rival.laterCommits().find(({ message }) => entryOfMessage(message) === entry)));
    if (twin) twins.set(rival, twin.id);
  }
  for (const same of groupBy(rivals, ({ rival }) => certainIdeaOf(rival.experiment)).values()) {
    const [landed] = same.flatMap(({ rival }) => twins.get(rival) ?? []);
    for (const { rival, ownSquash } of same)
      if (landed && landed !== ownSquash && !twins.has(rival)) twins.set(rival, landed);
  }
  return twins;
}

/** Compares just these two works, so that no chain of similar works can lead from one to the other. */
function areOne(ideaIndex: IdeaIndex, a: Work, b: Work): boolean {
  const [one = null, other] = groupIdeas(ideaIndex, [a, b]).partitionFor('assert');
  return one !== null && one === other;
}
