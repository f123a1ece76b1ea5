// Lagrangian relaxation. Put a price on each counter: an option pays it, and the counter earns it.
// Then each agent and each counter can choose alone, and the sum of their choices is a lower bound,
// whatever the prices. Poor prices make a solve slower, and never wrong.
import { countsOf, type Picks } from '../problem.js';
import type { Cost } from './priorities.js';
import type { Space } from './space.js';

export interface Prices {
  readonly counters: Float64Array;
  /** One for each budget of the space. A missing one is 0. */
  readonly budgets: readonly number[];
}

export interface Pricing {
  readonly prices: Prices;
  /** No allocation in the space costs less. */
  readonly bound: number;
  /** What each option and count costs over the cheapest. An allocation costs at least bound + Σ regret. */
  readonly regret: Cost;
  /** What the agents and the counters would each choose alone. */
  readonly cheapest: Picks;
  readonly wanted: Int32Array;
}

export function noPrices(space: Space): Prices {
  return { counters: new Float64Array(space.low.length), budgets: [] };
}

export function priced(
  space: Space,
  plain: Cost,
  prices: Prices,
  regrets = new Float64Array(space.open.length),
): Pricing {
  const { firstOption, firstEntry, entries, counters } = space.problem;
  const { open } = space;
  const cost = withBudgets(space, plain, prices);
  const price = prices.counters.slice();
  // A reward for being non-empty keeps a counter's cost convex. A charge would not.
  for (const { feeds } of counters) for (const fed of feeds) price[fed] = Math.min(0, price[fed]!);

  let bound = -prices.budgets.reduce((total, rate, index) => total + rate * space.budgets[index]!.limit, 0);
  const cheapest = new Int32Array(firstOption.length - 1);
  for (let agent = 0; agent < cheapest.length; agent++) {
    const [first, end] = [firstOption[agent]!, firstOption[agent + 1]!];
    let least = Infinity;
    for (let option = first; option < end; option++) {
      let total = cost.option[option]!;
      for (let entry = firstEntry[option]!; entry < firstEntry[option + 1]!; entry++)
        total += price[entries[entry]!]!;
      regrets[option] = total;
      if (total < least && open[option]) {
        least = total;
        cheapest[agent] = option;
      }
    }
    for (let option = first; option < end; option++) regrets[option]! -= least;
    bound += least;
  }

  const reward = counters.map(({ feeds }) => feeds.reduce((total, fed) => total + price[fed]!, 0));
  const net = (r: number, n: number): number => cost.counter(r, n) - price[r]! * n + (n > 0 ? reward[r]! : 0);
  const wanted = space.low.map((low, r) => lowestPoint((n) => net(r, n), low, space.high[r]!));
  const least = Array.from(wanted, (n, r) => net(r, n));
  for (const value of least) bound += value;

  return {
    prices,
    bound,
    cheapest,
    wanted,
    regret: { option: regrets, counter: (r, n) => net(r, n) - least[r]! },
  };
}

/**
 * Good prices, cheaply: raise the price where more agents come than the counter wants, and lower it
 * where fewer do. Each price has its own step, which grows until it overshoots and then halves.
 */
export function estimatePrices(space: Space, cost: Cost): Prices {
  const { counters } = space.problem;
  const scratch = new Float64Array(space.open.length);
  const step = new Float64Array(counters.length).fill(10);
  const heading = new Int8Array(counters.length);
  let current = priced(space, cost, noPrices(space), scratch);
  let best = current;
  for (let round = 0; round < ROUNDS; round++) {
    const demand = countsOf(space.problem, current.cheapest);
    const next = current.prices.counters.map((price, r) => {
      const direction = Math.sign(demand[r]! - current.wanted[r]!);
      const turned = direction * heading[r]! < 0;
      step[r]! *= turned ? 0.5 : direction * heading[r]! > 0 ? 1.3 : 1;
      heading[r] = turned ? 0 : direction;
      return price + direction * step[r]!;
    });
    current = priced(space, cost, { counters: next, budgets: [] }, scratch);
    if (current.bound > best.bound) best = current;
  }
  return best.prices;
}

const ROUNDS = 60;

function withBudgets(space: Space, cost: Cost, prices: Prices): Cost {
  return prices.budgets.reduce<Cost>((total, rate, index) => {
    if (rate === 0) return total;
    const spent = space.budgets[index]!.cost;
    return {
      option: total.option.map((value, option) => value + rate * spent.option[option]!),
      counter: (r, n) => total.counter(r, n) + rate * spent.counter(r, n),
    };
  }, cost);
}

/** Where a convex function is lowest, by bisection. */
function lowestPoint(at: (n: number) => number, low: number, high: number): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(middle + 1) < at(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
