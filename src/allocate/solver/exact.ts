// Proves the best allocation of a small cohort without HiGHS, which takes longer to load than this takes
// to run. For each priority: price the counters, and walk over what those prices cannot rule out.
import { sum } from '../../base/collections.js';
import { countsOf, type Picks, type Problem } from '../problem.js';
import { walk, type Bound } from './branch.js';
import { noPrices, priced, type Pricing } from './prices.js';
import { NOISE, prioritiesOf, scoreAt, valueOf, type Cost } from './priorities.js';
import type { Progress } from './search.js';
import { budgeted, isAllowed, narrowed, wholeSpace, type Budget, type Space } from './space.js';

const [STEPS, MOMENTUM, STALLS, SLOWING] = [60, 0.6, 3, 0.6];

/** `mayGoOn` is asked before each option that is tried. `working` is null in the answer only where all five are proven. */
export function exactSearch(problem: Problem, start: Picks, mayGoOn: () => boolean): Progress {
  let [picks, space, scoreBound] = [start, wholeSpace(problem), null as number | null];
  const held: Budget[] = [];
  const bounds: Bound[] = [];

  for (const { name, cost, resolution, allowance } of prioritiesOf(problem)) {
    let best = valueOf(problem, cost, picks);
    const offer = (other: Picks): void => {
      const value = valueOf(problem, cost, other);
      if (value < best - NOISE / 10 && isAllowed(problem, held, other)) [picks, best] = [other, value];
    };
    const pricing = ascended(space, cost, offer, () => best, resolution);
    const bound = { ...pricing, gap: best - resolution - pricing.bound };
    const tighten = (other: Picks): void => {
      offer(other);
      bound.gap = best - resolution - pricing.bound;
    };
    if (
      bound.gap > 0 &&
      !walk(narrowed(space, pricing.regret, bound.gap), [...bounds, bound], tighten, mayGoOn)
    )
      return {
        picks,
        scoreBound: name === 'score' ? scoreAt(problem, pricing.bound) : scoreBound,
        working: name,
      };

    if (name === 'score') scoreBound = scoreAt(problem, best);
    const limit = best + allowance + NOISE;
    held.push({ cost, limit: limit + NOISE });
    bounds.push({ ...pricing, gap: limit - pricing.bound });
    space = narrowed(space, pricing.regret, limit - pricing.bound);
    // Only budgets of whole agents are priced, since they are on the same scale as the counters.
    if (name === 'excess' || name === 'shortfall') space = budgeted(space, { cost, limit });
  }
  return { picks, scoreBound, working: null };
}

/** Subgradient ascent, with Polyak's step toward the best value known. Each pricing's own picks are offered on the way. */
function ascended(
  space: Space,
  cost: Cost,
  offer: (picks: Picks) => void,
  goal: () => number,
  resolution: number,
): Pricing {
  const { problem, budgets } = space;
  const size = problem.counters.length;
  const heading = new Float64Array(size + budgets.length);
  let current = priced(space, cost, noPrices(space));
  let [best, pace, stalls] = [current, 1, 0];

  for (let step = 0; step < STEPS && goal() - best.bound > resolution; step++) {
    const { cheapest, wanted, prices } = current;
    offer(cheapest);
    const demand = countsOf(problem, cheapest);
    for (let r = 0; r < size; r++) heading[r] = MOMENTUM * heading[r]! + demand[r]! - wanted[r]!;
    budgets.forEach(({ cost: spent, limit }, at) => {
      const total =
        sum(Array.from(cheapest, (option) => spent.option[option]!)) +
        sum(Array.from(wanted, (n, r) => spent.counter(r, n)));
      heading[size + at] = MOMENTUM * heading[size + at]! + total - limit;
    });
    const length = heading.reduce((total, part) => total + part * part, 0);
    if (length < 1e-3) break;

    const stride = (pace * (goal() - current.bound)) / length;
    current = priced(space, cost, {
      counters: prices.counters.map((price, r) => price + stride * heading[r]!),
      budgets: budgets.map((_, at) => Math.max(0, (prices.budgets[at] ?? 0) + stride * heading[size + at]!)),
    });
    if (current.bound > best.bound + NOISE) [best, stalls] = [current, 0];
    else if (++stalls === STALLS) [pace, stalls] = [pace * SLOWING, 0];
  }
  return best;
}
