import { countsOf, type Picks, type Problem } from '../problem.js';
import { NOISE, valueOf, type Cost } from './priorities.js';

/** Holds an earlier priority at its optimum. */
export interface Budget {
  readonly cost: Cost;
  readonly limit: number;
}

/** The allocations that may still be the best. It only ever shrinks. */
export interface Space {
  readonly problem: Problem;
  /** 1 for each option that has not been ruled out. */
  readonly open: Uint8Array;
  /** The least and the most that each counter may count. */
  readonly low: Int32Array;
  readonly high: Int32Array;
  readonly budgets: readonly Budget[];
}

export function wholeSpace(problem: Problem): Space {
  const everyOption = Int32Array.from(problem.loss.keys());
  const high = countsOf(problem, everyOption).map((reach, counter) => {
    const { firm, cap } = problem.counters[counter]!;
    return firm ? Math.min(reach, cap) : reach;
  });
  return {
    problem,
    open: new Uint8Array(everyOption.length).fill(1),
    low: new Int32Array(high.length),
    high,
    budgets: [],
  };
}

/**
 * Rules out every option and count whose regret alone is more than `gap`. Regrets are never
 * negative and they add up, so no allocation within the gap is lost.
 */
export function narrowed(space: Space, regret: Cost, gap: number): Space {
  const low = space.low.slice();
  const high = space.high.slice();
  for (let counter = 0; counter < low.length; counter++) {
    while (low[counter]! < high[counter]! && regret.counter(counter, low[counter]!) > gap + NOISE)
      low[counter]!++;
    while (low[counter]! < high[counter]! && regret.counter(counter, high[counter]!) > gap + NOISE)
      high[counter]!--;
  }
  const open = space.open.map((isOpen, option) => (regret.option[option]! <= gap + NOISE ? isOpen : 0));
  return { ...space, open, low, high };
}

/** Adds a budget, unless nothing that is left in the space could overspend it. */
export function budgeted(space: Space, budget: Budget): Space {
  const { problem, open, low, high } = space;
  const { option, counter } = budget.cost;
  let most = 0;
  for (let agent = 0; agent + 1 < problem.firstOption.length; agent++) {
    let dearest = 0;
    for (let o = problem.firstOption[agent]!; o < problem.firstOption[agent + 1]!; o++) {
      if (open[o]) dearest = Math.max(dearest, option[o]!);
    }
    most += dearest;
  }
  low.forEach((least, r) => (most += Math.max(counter(r, least), counter(r, high[r]!))));
  return most <= budget.limit ? space : { ...space, budgets: [...space.budgets, budget] };
}

/** How much of a budget some picks leave. */
export function slack(space: Space, budget: Budget, picks: Picks): number {
  return budget.limit - valueOf(space.problem, budget.cost, picks);
}

/** Adds to `chosen` the `count` open options of lowest rank that it lacks. Returns whether any were left out. */
export function choose(space: Space, chosen: Uint8Array, rank: Float64Array, count: number): boolean {
  const waiting: number[] = [];
  for (let option = 0; option < chosen.length; option++) {
    if (space.open[option] && !chosen[option] && rank[option]! < Infinity) waiting.push(option);
  }
  const ranks = new Float64Array(waiting.length);
  waiting.forEach((option, index) => (ranks[index] = rank[option]!));
  const last = ranks.sort()[count - 1] ?? Infinity;
  let ties = count - ranks.indexOf(last);
  for (const option of waiting) {
    if (rank[option]! < last || (rank[option] === last && ties-- > 0)) chosen[option] = 1;
  }
  return waiting.length > count;
}

/** Whether some picks keep every firm cap and every budget. */
export function isAllowed(problem: Problem, held: readonly Budget[], picks: Picks): boolean {
  const counts = countsOf(problem, picks);
  return (
    problem.counters.every(({ firm, cap }, counter) => !firm || counts[counter]! <= cap) &&
    held.every(({ cost, limit }) => valueOf(problem, cost, picks) <= limit)
  );
}
