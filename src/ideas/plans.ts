// Matches what was built to what was planned. The works are grouped first and by themselves, and a plan only lends its name.
import { unique } from '../base/collections.js';
import { byText, rankCounts } from '../base/order.js';
import type { Label } from '../round/labels.js';
import type { Group, Grouping } from './grouping.js';
import { entryOf, entryOfPatch, ideaOf, type IdeaIndex } from './idea-index.js';
import { createMatcher, createWordMatcher } from './matches.js';
import { createNamer } from './names.js';
import { WINDOW } from './near.js';
import type { Work } from './work.js';

/** Reports reword their plans, so an agent's own plan needs only this share of the threshold. */
const OWN_PLAN = 0.5;

export interface PlanMatches {
  /** Each agent's planned idea. */
  readonly planned: readonly Label[];
  /** The groups now carry the names of the planned ideas that they match. */
  readonly grouping: Grouping;
  /** These agents built what they planned, though their group goes by another name. */
  readonly stayed: ReadonlySet<number>;
}

/** A planned idea, with the text of the plan that stood for it. */
interface Planned {
  readonly idea: Label;
  readonly text: string;
}

/** `works` and `plans` have one entry for each agent. */
export function matchToPlans(
  works: readonly Work[],
  own: Grouping,
  allocated: readonly Planned[],
  ideaIndex: IdeaIndex,
): PlanMatches {
  const plans = settledPlans(allocated, ideaIndex);
  const likeness = likenessTo(plans, works, ideaIndex);
  const alike = own.groups.map(({ members: group }) => {
    const totals = new Map<string, number>();
    for (const member of group)
      for (const [idea, score] of likeness[member]!) totals.set(idea, (totals.get(idea) ?? 0) + score);
    return totals;
  });

  // One planned idea names one group at most, or the plan would join what the reports keep apart.
  const filed = new Set(ideaIndex.entries.map(({ name }) => name));
  const names = new Map(
    own.groups.flatMap(({ name }, group) => (filed.has(name) ? [[group, name] as const] : [])),
  );
  const lent = new Set(names.values());
  const claims = alike.flatMap((totals, group) =>
    [...totals].map(([idea, score]) => ({ group, idea, score })),
  );
  for (const { group, idea } of claims.sort((a, b) => b.score - a.score || byText(a.idea, b.idea))) {
    if (names.has(group) || lent.has(idea)) continue;
    names.set(group, idea);
    lent.add(idea);
  }
  const nameOf = createNamer();
  for (const idea of unique(plans.flatMap((plan) => plan.idea ?? []))) nameOf(idea);
  const groups = own.groups.map((group, at) => ({ ...group, name: names.get(at) ?? nameOf(group.name) }));
  const groupOf = works.map((): Group | null => null);
  for (const group of groups) for (const member of group.members) groupOf[member] = group;

  // A group that is most like its agent's own plan is no drift, even where another group has that name.
  const stayed = groups.flatMap((group, at) => {
    const nearest = names.get(at) ?? rankCounts(alike[at]!)[0]?.[0];
    // Nor is a report that is most like its own plan, unless the patch shows other work than it tells of.
    const isTold = group.joined_by.every((evidence) => evidence === 'words');
    return group.members.filter((member) =>
      [nearest, isTold ? rankCounts(likeness[member]!)[0]?.[0] : undefined].includes(
        plans[member]!.idea ?? '',
      ),
    );
  });
  return {
    planned: plans.map(({ idea }) => idea),
    grouping: { ...own, groups, groupOf },
    stayed: new Set(stayed),
  };
}

/** Plans that are now settled to be one idea were one when they were allocated, whatever words made of them. */
function settledPlans(plans: readonly Planned[], ideaIndex: IdeaIndex): Planned[] {
  return plans.map(({ idea, text }) => ({ text, idea: idea && (entryOf(ideaIndex, text)?.name ?? idea) }));
}

/** Returns for each work the planned ideas that it is like, and how much. */
function likenessTo(
  plans: readonly Planned[],
  works: readonly Work[],
  ideaIndex: IdeaIndex,
): Map<string, number>[] {
  const planned = plans.filter(
    (plan): plan is Planned & { idea: string } => plan.idea !== null && plan.text !== '',
  );
  const near = createMatcher(ideaIndex, planned, WINDOW);
  return works.map((work, member) => {
    const found = new Map<string, number>();
    for (const {
      work: { idea },
      similarity,
    } of near(work, ideaIndex.threshold * OWN_PLAN).toReversed()) {
      if (idea === plans[member]!.idea) found.set(idea, similarity / OWN_PLAN);
      else if (similarity >= ideaIndex.threshold) found.set(idea, similarity);
    }
    return found;
  });
}

/**
 * What a patch is, where the report tells of something else: a text that is settled as another idea, or
 * the plan that the patch left. History must credit that, and not a plan that nobody built.
 */
export function builtInstead(
  ideaIndex: IdeaIndex,
  work: Work,
  group: Group | null,
  leftPlan: string | null,
): string | undefined {
  if (!group || !(entryOfPatch(ideaIndex, work) || group.joined_by.includes('patches'))) return undefined;
  const told = entryOf(ideaIndex, work.text);
  const repeatsPlan = (plan: string): boolean =>
    createWordMatcher(ideaIndex, [plan])(work.text, ideaIndex.threshold * OWN_PLAN).length > 0;
  const isMisleading = told
    ? told.name !== group.name
    : work.text === '' || (leftPlan !== null && repeatsPlan(leftPlan));
  return isMisleading
    ? (ideaIndex.entries.find(({ name }) => name === group.name)?.texts[0] ?? group.name)
    : undefined;
}

/** Returns the plan of a share that a work carried out: the one with its settled idea, or else the most like it in words. */
export function planBuiltAmong<Plan extends Work>(
  ideaIndex: IdeaIndex,
  work: Work,
  share: readonly Plan[],
): Plan | undefined {
  if (share.length < 2) return share[0];
  const idea = ideaOf(ideaIndex, work);
  const settled = idea && share.find(({ text }) => entryOf(ideaIndex, text) === idea);
  return (
    settled ?? createMatcher(ideaIndex, share)(work, ideaIndex.threshold * OWN_PLAN)[0]?.work ?? share[0]
  );
}
