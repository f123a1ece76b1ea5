import type { Allocation } from '../formats.js';
import type { Cohort } from './cohort.js';
import type { Compiled } from './compile.js';
import { ownChoices, SCORE_TOLERANCE, type Picks, type Problem, type Solution } from './problem.js';
import { verify } from './verify.js';

/** A solver that knows its deadline. */
export type Solve = (problem: Problem) => Promise<Solution>;

export interface Decision {
  readonly status: Allocation['status'];
  readonly picks: Picks;
  readonly scoreBound: number | null;
  /** Why a search that had time left could not go on. */
  readonly unproven?: string | undefined;
  readonly failure: {
    readonly code: 'solver_failed' | 'verification_failed';
    readonly detail: string;
  } | null;
}

/** Asks the solver, and trusts it with nothing: after any failure, every agent keeps its own choice. */
export async function decide(
  cohort: Cohort,
  { problem, options }: Compiled,
  solve: Solve,
): Promise<Decision> {
  const untouched = { picks: ownChoices(problem), scoreBound: null, failure: null };
  if (!cohort.agenda.enabled) return { ...untouched, status: 'disabled' };
  try {
    const solution = await solve(structuredClone(problem));
    const detail = verify(
      cohort,
      Array.from(solution.picks, (option) => options[option]),
      solution,
    );
    if (detail !== null)
      return { ...untouched, status: 'fallback', failure: { code: 'verification_failed', detail } };

    // `optimal` needs a finite bound that meets the score. A bound below the score is no bound.
    const tolerance = SCORE_TOLERANCE * cohort.span;
    const gap = (solution.scoreBound ?? NaN) - solution.score;
    const scoreBound =
      Number.isFinite(gap) && gap >= -tolerance ? Math.max(solution.scoreBound!, solution.score) : null;
    const status = solution.proven && Math.abs(gap) <= tolerance ? 'optimal' : 'feasible';
    return {
      status,
      picks: Int32Array.from(solution.picks),
      scoreBound,
      unproven: solution.unproven,
      failure: null,
    };
  } catch (error) {
    const detail = (error instanceof Error ? error.message : String(error)).split('\n')[0]!;
    return { ...untouched, status: 'fallback', failure: { code: 'solver_failed', detail } };
  }
}

export function wasSearched({ status }: Decision): boolean {
  return status === 'optimal' || status === 'feasible';
}
