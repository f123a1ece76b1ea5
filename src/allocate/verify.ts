// Checks an answer from the labels up, and never looks at the solver's counters. With compile.ts it
// shares only the helpers of round/ that say what a cap, a target and a usable candidate are.
import { groupBy, sum } from '../base/collections.js';
import { byText } from '../base/order.js';
import type { Allocation, OverCap } from '../formats.js';
import { capOf, combines, countToward, isCovered, seats } from '../round/agenda.js';
import { flawOf, type Candidate } from '../round/pool.js';
import type { Cohort } from './cohort.js';
import { SCORE_TOLERANCE, type Figures } from './problem.js';
import { breaches } from './reasons.js';
import { fixedBy } from './steering.js';

export type Recount = Omit<Allocation['objective'], 'score_bound'> & { readonly overCap: OverCap[] };

/** `assigned` has one candidate for each agent that has a candidate. Returns what is wrong, or null. */
export function verify(
  cohort: Cohort,
  assigned: readonly (Candidate | undefined)[],
  claimed: Figures,
): string | null {
  const { agenda, agents, maxLoss, size, span } = cohort;
  if (assigned.length !== agents.length) return breaches.foreign();
  for (const [index, { agent, candidates, start, steer }] of agents.entries()) {
    const candidate = assigned[index];
    if (!candidate || !candidates.includes(candidate)) return breaches.foreign();
    if (candidate === start) continue;
    if (steer && (steer.kind !== 'forbid' || steer.candidates.includes(candidate.id)))
      return breaches.move(agent, candidate.id);
    const isOpen = agenda.axes.every((axis, at) => {
      const label = candidate.labels[at] ?? null;
      return label === null ? !axis.steering : label === start.labels[at] || capOf(axis, label, size) !== 0;
    });
    const isGood =
      !flawOf(candidate, agenda) &&
      start.quality! - candidate.quality! <= (maxLoss ?? Infinity) + span * 1e-10;
    if (!isOpen || !isGood) return breaches.move(agent, candidate.id);
  }

  const before = recount(
    cohort,
    agents.map(({ start }) => start),
  );
  const after = recount(cohort, assigned as Candidate[]);
  const nameOf = ({ axis, category }: OverCap): string => JSON.stringify([axis, category]);
  const alreadyOver = new Set(before.overCap.map(nameOf));
  const broken = after.overCap.find((over) => !alreadyOver.has(nameOf(over)));
  if (broken) return breaches.cap(broken);

  const tolerance = SCORE_TOLERANCE * span;
  for (const name of ['excess', 'shortfall', 'score'] as const) {
    const agrees = Math.abs(claimed[name] - after[name]) <= (name === 'score' ? tolerance : 0);
    if (!agrees) return breaches.figure(name, claimed[name], after[name]);
  }
  const worsening =
    after.excess - before.excess ||
    after.shortfall - before.shortfall ||
    before.score - after.score - tolerance;
  return worsening > 0 ? breaches.worse() : null;
}

export function recount({ agenda, agents, size, bonus }: Cohort, assigned: readonly Candidate[]): Recount {
  const { axes, targets } = agenda;
  const holders = assigned.map(({ labels, quality }, index) => ({
    agent: agents[index]!.agent,
    labels,
    quality,
    isFixed: fixedBy(agents[index]!.steer) !== undefined,
  }));
  const overCap: OverCap[] = [];
  const check = (
    axis: string | null,
    category: OverCap['category'],
    cap: number | null,
    group: typeof holders,
  ): void => {
    if (cap === null || group.length <= cap) return;
    const bySeat = group.toSorted(
      (a, b) =>
        Number(b.isFixed) - Number(a.isFixed) ||
        (b.quality ?? -Infinity) - (a.quality ?? -Infinity) ||
        byText(a.agent, b.agent),
    );
    const surplus = bySeat
      .slice(cap)
      .map(({ agent }) => agent)
      .sort(byText);
    overCap.push({
      axis,
      category,
      cap,
      count: group.length,
      agents: group.map(({ agent }) => agent),
      surplus,
    });
  };
  const inOrder = (groups: Map<string, typeof holders>): [string, typeof holders][] =>
    [...groups].sort(([a], [b]) => byText(a, b));

  let weightedSquares = 0;
  axes.forEach((axis, index) => {
    for (const [category, group] of inOrder(groupBy(holders, ({ labels }) => labels[index] ?? null))) {
      weightedSquares += axis.weight * group.length ** 2;
      check(axis.name, category, capOf(axis, category, size), group);
    }
  });
  const combining = [...axes.keys()].filter((index) => combines(axes[index]!));
  if (agenda.combinationCap !== null && combining.length > 0) {
    const labelled = holders.filter(({ labels }) => combining.every((index) => labels[index] !== null));
    for (const [, group] of inOrder(
      groupBy(labelled, ({ labels }) => JSON.stringify(combining.map((index) => labels[index]))),
    )) {
      const combination = Object.fromEntries(
        combining.map((index) => [axes[index]!.name, group[0]!.labels[index]!]),
      );
      check(null, combination, seats(agenda.combinationCap, size), group);
    }
  }

  const rows = holders.map(({ labels }) => labels);
  const unplaced = rows.filter((labels) =>
    axes.some((axis, index) => labels[index] === null && isCovered(agenda, axis)),
  );
  const loss = sum(
    assigned.map(({ quality }, index) => Math.max(0, (agents[index]!.own.quality ?? 0) - (quality ?? 0))),
  );
  const weight = sum(axes.map((axis) => axis.weight));
  return {
    excess:
      unplaced.length +
      assigned.filter(({ repeats }) => repeats).length +
      sum(overCap.map(({ count, cap }) => count - cap)),
    shortfall: sum(targets.map((target) => Math.max(0, target.min - countToward(target, rows)))),
    score: (weight > 0 && size > 0 ? bonus * size * (1 - weightedSquares / (weight * size ** 2)) : 0) - loss,
    quality_loss: loss,
    moves: assigned.filter((candidate, index) => candidate !== agents[index]!.own).length,
    overCap,
  };
}
