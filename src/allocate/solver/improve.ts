// Single improving moves. They prove nothing: they give the search its start, and tidy a stopped one.
import { openLedger, type Ledger } from '../ledger.js';
import type { Picks, Problem } from '../problem.js';

/** Lets each agent in turn take its best single move, until none has one or the passes are used up. */
export function improved(problem: Problem, picks: Picks, passes: number): Picks {
  const ledger = openLedger(problem, picks);
  for (let pass = 0; pass < passes && sweep(problem, ledger, Infinity); pass++);
  return ledger.picks;
}

/** Sends back every agent whose move can be undone at no cost. */
export function withoutIdleMoves(problem: Problem, picks: Picks): Picks {
  const ledger = openLedger(problem, picks);
  while (sweep(problem, ledger, 1));
  return ledger.picks;
}

/** Tries each agent's first `width` options, of which the first is its own choice. Returns whether anyone moved. */
function sweep(problem: Problem, ledger: Ledger, width: number): boolean {
  const { firstOption, quality, span } = problem;
  const noise = span * 1e-10;
  let moved = false;
  for (let agent = 0; agent < ledger.picks.length; agent++) {
    const own = firstOption[agent]!;
    for (let option = own; option < Math.min(own + width, firstOption[agent + 1]!); option++) {
      const pick = ledger.picks[agent]!;
      if (option === pick) continue;
      const { broken, excess, shortfall, score } = ledger.effect(agent, option);
      const moves = Number(option !== own) - Number(pick !== own);
      const change =
        excess ||
        shortfall ||
        (Math.abs(score) > noise ? -score : 0) ||
        moves ||
        quality[pick]! - quality[option]!;
      if (broken !== null || change >= 0) continue;
      ledger.move(agent, option);
      moved = true;
    }
  }
  return moved;
}
