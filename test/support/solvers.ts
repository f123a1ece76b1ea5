import { ownChoices } from '../../src/allocate/problem.js';
import { exactSearch } from '../../src/allocate/solver/exact.js';
import { loadEngine } from '../../src/allocate/solver/highs.js';
import { search } from '../../src/allocate/solver/search.js';
import { solutionOf } from '../../src/allocate/solver/solver.js';

const engine = await loadEngine();

/** The real search without its thread. It starts from the own choices, so that HiGHS has all the work to do. */
export const inProcess =
  (batch = undefined) =>
  async (problem) =>
    solutionOf(problem, search(engine, problem, ownChoices(problem), { batch }));

/** The small exact search by itself, which here never gives up. */
export const exactOnly = async (problem) =>
  solutionOf(
    problem,
    exactSearch(problem, ownChoices(problem), () => true),
  );
