// Finds and proves the best allocation, one priority at a time. For each:
//
//   1. relax    the LP gives prices, and they give a bound and each option's regret
//   2. narrow   an option whose regret is more than the gap to the bound cannot be in the optimum
//   3. branch   a MILP over the options of least regret closes the gap, or grows until it has them all
//   4. hold     what is left of the gap becomes a budget for the later priorities
//
// A small cohort fits in one batch, so there the same steps are one plain LP and one plain MILP.
import type { Picks, Problem } from '../problem.js';
import type { Engine } from './highs.js';
import { priced } from './prices.js';
import { NOISE, prioritiesOf, scoreAt, valueOf, type Priority } from './priorities.js';
import { picksOf, programOf } from './program.js';
import { relax } from './relax.js';
import { budgeted, choose, isAllowed, narrowed, wholeSpace, type Budget, type Space } from './space.js';

/** The best that is known so far. It is an allowed allocation at every moment. */
export interface Progress {
  readonly picks: Picks;
  readonly scoreBound: number | null;
  /** The priority being worked on, or null once all five are proven. */
  readonly working: Priority['name'] | null;
}

export interface SearchOptions {
  readonly onProgress?: (progress: Progress) => void;
  /** How many options HiGHS is handed at first. It changes the time, and not the figures. */
  readonly batch?: number;
}

interface Search {
  readonly engine: Engine;
  readonly batch: number;
  /** The proven priorities, in their own terms. Every answer from HiGHS is checked against them. */
  readonly held: Budget[];
  progress: Progress;
  readonly update: (change: Partial<Progress>) => void;
}

const BATCH = 400;

/** A MILP that lacks some options only looks for a better allocation, so it need not finish. */
const SCOUTING_NODES = 100;

export function search(
  engine: Engine,
  problem: Problem,
  start: Picks,
  { onProgress, batch = BATCH }: SearchOptions = {},
): Progress {
  const state: Search = {
    engine,
    batch,
    held: [],
    progress: { picks: start, scoreBound: null, working: 'excess' },
    update(change) {
      state.progress = { ...state.progress, ...change };
      onProgress?.(state.progress);
    },
  };
  let space: Space | null = wholeSpace(problem);
  for (const priority of prioritiesOf(problem)) {
    state.update({ working: priority.name });
    space = settle(state, space, priority);
    if (!space) return state.progress;
  }
  state.update({ working: null });
  return state.progress;
}

/** Returns the space of allocations that are best on this priority, or null where HiGHS gave no proof. */
function settle(state: Search, space: Space, priority: Priority): Space | null {
  const { problem } = space;
  const { cost, resolution, allowance } = priority;
  const best = (): number => valueOf(problem, cost, state.progress.picks);
  const offer = (picks: Picks): void => {
    if (valueOf(problem, cost, picks) < best() - NOISE / 10 && isAllowed(problem, state.held, picks))
      state.update({ picks });
  };
  const prove = (bound: number): void => {
    if (priority.name === 'score') state.update({ scoreBound: scoreAt(problem, bound) });
  };

  const {
    pricing,
    picks: rounded,
    split,
  } = relax(state.engine, space, priority, state.progress.picks, state.batch);
  offer(rounded);
  prove(pricing.bound);

  for (let size = state.batch; best() - pricing.bound > resolution; size *= 3) {
    space = narrowed(space, pricing.regret, best() + allowance - pricing.bound);
    const chosen = new Uint8Array(space.open.length);
    for (const option of [...rounded, ...split]) chosen[option] = 1;
    const complete = !choose(space, chosen, pricing.regret.option, size);
    const base = complete ? state.progress.picks : rounded;
    const atBase = valueOf(problem, cost, base);
    const program = programOf(space, cost, base, chosen);
    if (complete && program.switches === 0) break;
    const bound = state.engine.milp(program, {
      resolution,
      startAtBase: complete,
      cutoff: best() - atBase,
      maxNodes: complete ? null : SCOUTING_NODES,
      onSolution: (values) => offer(picksOf(program, values).picks),
    });
    if (!complete) continue;
    if (bound === null || best() - (atBase + bound) > resolution + NOISE) return null;
    break;
  }
  prove(best());

  // The budget is written in regrets, which are small and mostly zero, and so kind to the simplex method.
  const limit = best() + allowance + NOISE;
  state.held.push({ cost, limit: limit + NOISE });
  const { regret, bound } = priced(space, cost, { ...pricing.prices, budgets: [] });
  return budgeted(narrowed(space, pricing.regret, limit - pricing.bound), {
    cost: regret,
    limit: limit - bound,
  });
}
