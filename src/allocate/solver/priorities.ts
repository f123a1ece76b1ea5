// The model. With x[o] = 1 where option o is picked, and n[r] the count of counter r:
//
//   Σ x[o] over an agent's options = 1
//   n[r] = Σ x[o] over the options that count toward r
//   n[d] = the number of non-empty counters that feed d        (a `distinct` target)
//   n[r] ≤ cap[r]                                               (where the cap is firm)
//
// Minimise, in this order:
//
//   excess      Σ unplaced[o] x[o] + Σ max(0, n[r] − cap[r])
//   shortfall                        Σ max(0, min[r] − n[r])
//   −score      Σ loss[o] x[o]     + Σ crowding[r] n[r]²
//   moves       Σ x[o] over the options that are no own choice
//   −quality    Σ −quality[o] x[o]
//
// All five have one shape: a cost for each option, plus a convex function of each count.
import { countsOf, SCORE_TOLERANCE, type Picks, type Problem } from '../problem.js';

export interface Cost {
  readonly option: Float64Array;
  /** Convex in the count. */
  readonly counter: (counter: number, count: number) => number;
}

export interface Priority {
  readonly name: 'excess' | 'shortfall' | 'score' | 'moves' | 'quality';
  readonly cost: Cost;
  /** Two values that differ by less than this are the same. */
  readonly resolution: number;
  /** How much of it the later priorities may spend. */
  readonly allowance: number;
}

/** HiGHS's tolerances are absolute, so quality is rescaled until its span is this. */
const SPAN = 1000;

/** Rounding error stays well below this, and anything that matters is well above it. */
export const NOISE = 1e-5;

export function prioritiesOf(problem: Problem): Priority[] {
  const { counters, firstOption, loss, quality, span } = problem;
  const unit = SPAN / span;
  const whole = { resolution: 1 - 100 * NOISE, allowance: 0 };
  const free = (): number => 0;

  const moves = new Float64Array(loss.length).fill(1);
  const forgone = new Float64Array(loss.length);
  for (let agent = 0; agent + 1 < firstOption.length; agent++) {
    const own = firstOption[agent]!;
    moves[own] = 0;
    for (let option = own; option < firstOption[agent + 1]!; option++)
      forgone[option] = (quality[own]! - quality[option]!) * unit;
  }

  return [
    {
      name: 'excess',
      ...whole,
      cost: {
        option: Float64Array.from(problem.unplaced),
        counter: (r, n) => Math.max(0, n - counters[r]!.cap),
      },
    },
    {
      name: 'shortfall',
      ...whole,
      cost: { option: new Float64Array(loss.length), counter: (r, n) => Math.max(0, counters[r]!.min - n) },
    },
    {
      name: 'score',
      resolution: NOISE,
      allowance: SCORE_TOLERANCE * SPAN - 4 * NOISE,
      cost: {
        option: loss.map((value) => value * unit),
        counter: (r, n) => counters[r]!.crowding * unit * n * n,
      },
    },
    { name: 'moves', ...whole, cost: { option: moves, counter: free } },
    { name: 'quality', resolution: NOISE, allowance: 0, cost: { option: forgone, counter: free } },
  ];
}

export function valueOf(problem: Problem, cost: Cost, picks: Picks): number {
  let value = 0;
  for (const option of picks) value += cost.option[option]!;
  countsOf(problem, picks).forEach((count, counter) => (value += cost.counter(counter, count)));
  return value;
}

/** The score that a value of the `score` priority stands for. */
export function scoreAt(problem: Problem, value: number): number {
  return problem.topScore - (value * problem.span) / SPAN;
}
