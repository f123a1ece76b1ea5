import { exactSearch } from '../../src/solver/exact.js';
import { ownChoices } from '../../src/model/problem.js';
import { loadEngine } from '../../src/solver/highs.js';
import { search } from '../../src/solver/search.js';
import { solutionOf } from '../../src/solver/solver.js';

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
