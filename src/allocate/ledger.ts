import { countsOf, type Picks, type Problem } from './problem.js';

/** How the figures would change if one agent alone took another option. */
export interface Effect {
  excess: number;
  shortfall: number;
  score: number;
  /** A firm cap that would break. */
  broken: number | null;
  /** A counter that would go further over its cap. */
  overCap: number | null;
  /** A counter that would fall further under its minimum. */
  underMin: number | null;
}

/** The counts under some picks, kept current as single agents move. */
export interface Ledger {
  readonly picks: Picks;
  readonly counts: Int32Array;
  effect(agent: number, option: number): Effect;
  move(agent: number, option: number): void;
}

export function openLedger(problem: Problem, start: Picks): Ledger {
  const { counters, entries, firstEntry, loss, unplaced } = problem;
  const picks = start.slice();
  const counts = countsOf(problem, picks);
  const pending = new Int32Array(counters.length);
  const touched: number[] = [];
  let size = 0;

  function shift(option: number, by: number): void {
    for (let entry = firstEntry[option]!; entry < firstEntry[option + 1]!; entry++) {
      pending[entries[entry]!]! += by;
      touched[size++] = entries[entry]!;
    }
  }

  /** Nets the two options first, so that a counter they share is neither left nor entered. */
  function settle(agent: number, option: number, commit: boolean): Effect {
    const from = picks[agent]!;
    const effect: Effect = {
      excess: unplaced[option]! - unplaced[from]!,
      shortfall: 0,
      score: loss[from]! - loss[option]!,
      broken: null,
      overCap: null,
      underMin: null,
    };
    size = 0;
    shift(option, 1);
    shift(from, -1);
    for (let next = 0; next < size; next++) {
      const counter = touched[next]!;
      const by = pending[counter]!;
      if (by === 0) continue;
      pending[counter] = 0;
      const { cap, firm, min, crowding, feeds } = counters[counter]!;
      const before = counts[counter]!;
      const after = before + by;
      if (by > 0 && after > cap) effect[firm ? 'broken' : 'overCap'] ??= counter;
      if (by < 0 && after < min) effect.underMin ??= counter;
      effect.excess += Math.max(0, after - cap) - Math.max(0, before - cap);
      effect.shortfall += Math.max(0, min - after) - Math.max(0, min - before);
      effect.score -= crowding * (after * after - before * before);
      if (before === 0 || after === 0) {
        for (const fed of feeds) {
          pending[fed]! += by;
          touched[size++] = fed;
        }
      }
      if (commit) counts[counter] = after;
    }
    if (commit) picks[agent] = option;
    return effect;
  }

  return {
    picks,
    counts,
    effect: (agent, option) => settle(agent, option, false),
    move: (agent, option) => void settle(agent, option, true),
  };
}
