// Solves the relaxation, in which an agent may be split, without handing HiGHS every option:
// solve over a few, price the rest, and let in those that look cheap, until none does.
import type { Picks } from '../problem.js';
import type { Engine } from './highs.js';
import { estimatePrices, noPrices, priced, type Prices, type Pricing } from './prices.js';
import { NOISE, valueOf, type Priority } from './priorities.js';
import { picksOf, programOf } from './program.js';
import { choose, type Space } from './space.js';

export interface Relaxation {
  /** The pricing with the highest bound that was found. */
  readonly pricing: Pricing;
  /** The relaxed solution, rounded. It may break a cap or a budget. */
  readonly picks: Picks;
  /** The options among which the relaxed solution splits agents. */
  readonly split: readonly number[];
}

export function relax(
  engine: Engine,
  space: Space,
  { name, cost }: Priority,
  incumbent: Picks,
  batch: number,
): Relaxation {
  const { problem } = space;
  const goal = valueOf(problem, cost, incumbent);
  let pricing = priced(space, cost, noPrices(space));
  let rounded = { picks: incumbent, split: [] as number[] };
  let base = incumbent;

  // The other priorities count whole things and tie everywhere, so their prices say little.
  const alternatives = space.open.reduce((total, isOpen) => total + isOpen, -incumbent.length);
  if (name === 'score' && alternatives > batch) {
    pricing = priced(space, cost, estimatePrices(space, cost));
    base = pricing.cheapest;
  }

  const chosen = new Uint8Array(space.open.length);
  for (const option of base) chosen[option] = 1;
  for (let size = batch; pricing.bound < goal - NOISE; size = Math.ceil(size * 1.5)) {
    const more = choose(space, chosen, pricing.regret.option, size);
    const program = programOf(space, cost, base, chosen);
    const solved = engine.lp(program);
    if (solved) {
      rounded = picksOf(program, solved.values);
      const latest = priced(space, cost, pricesFrom(space, solved.duals));
      if (latest.bound > pricing.bound - NOISE) pricing = latest;
      if (pricing.bound >= valueOf(problem, cost, base) + solved.objective - NOISE) break;
      choose(space, chosen, savings(latest, rounded.picks), size);
    }
    if (!more) break;
  }
  return { pricing, ...rounded };
}

function pricesFrom({ low, budgets }: Space, duals: Float64Array): Prices {
  return {
    counters: duals.slice(0, low.length).map((dual) => -dual),
    budgets: budgets.map((_, index) => Math.max(0, -duals[low.length + index]!)),
  };
}

/** Ranks each agent's cheapest option by how much it would save over the agent's pick. */
function savings({ cheapest, regret }: Pricing, picks: Picks): Float64Array {
  const rank = new Float64Array(regret.option.length).fill(Infinity);
  picks.forEach((pick, agent) => {
    if (regret.option[pick]! > 1e-9) rank[cheapest[agent]!] = -regret.option[pick]!;
  });
  return rank;
}
