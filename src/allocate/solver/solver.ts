// The solver that cohort uses: a small exact search first, and HiGHS only where that gives up.
import { solverFaults } from '../messages.js';
import { figuresOf, ownChoices, type Picks, type Problem, type Solution, type Solver } from '../problem.js';
import { within } from './deadline.js';
import { exactSearch } from './exact.js';
import { improved, withoutIdleMoves } from './improve.js';
import type { Progress } from './search.js';
import type { SolverOptions } from './thread.js';

/**
 * The exact search is tried on so many options, for so many steps. Neither is a time, so no answer depends on
 * the machine.
 */
const [SMALL, EFFORT] = [400, 100_000];

/** With no HiGHS to hand over to, it has all of the time, on a problem that its tables fit. */
const LARGEST_WITHOUT_HIGHS = 4000;

/** Passes of improving moves before the search, and after one that was stopped. */
const [OPENING_PASSES, CLOSING_PASSES] = [2, 10];

export function defaultSolver(options: SolverOptions = {}): Solver {
  return async (problem, seconds) => {
    const endsAt = performance.now() + 1000 * seconds;
    const start = openingOf(problem);
    let steps = 0;
    const quick = problem.loss.length <= SMALL ? exactSearch(problem, start, () => ++steps <= EFFORT) : null;
    if (quick?.working === null) return solutionOf(problem, quick);

    const { searchInThread } = await import('./thread.js');
    const found = await within((endsAt - performance.now()) / 1000, (deadline) =>
      searchInThread(problem, start, deadline, options),
    );
    if (!('unavailable' in found)) return solutionOf(problem, found);

    const from = improved(problem, quick?.picks ?? start, CLOSING_PASSES);
    const last =
      problem.loss.length <= LARGEST_WITHOUT_HIGHS
        ? exactSearch(problem, from, () => ++steps % 1024 > 0 || performance.now() < endsAt)
        : ({ picks: from, scoreBound: null, working: 'excess' } as const);
    return {
      ...solutionOf(problem, last),
      ...(last.working !== null && { unproven: solverFaults[found.unavailable]() }),
    };
  };
}

export const openingOf = (problem: Problem): Picks => improved(problem, ownChoices(problem), OPENING_PASSES);

export function solutionOf(problem: Problem, progress: Progress): Solution {
  const proven = progress.working === null;
  const picks = proven
    ? progress.picks
    : withoutIdleMoves(problem, improved(problem, progress.picks, CLOSING_PASSES));
  return { picks, proven, scoreBound: progress.scoreBound, ...figuresOf(problem, picks) };
}
