// Shows a status line while our own solver takes long.
import type { Solver } from '../problem.js';
import { defaultSolver } from './solver.js';

/** The line is redrawn often enough to look alive. */
const TICK_MS = 500;

export function solverWithStatus(
  { ownsProcess, showStatus }: { ownsProcess: boolean; showStatus: (line: string) => void },
  limit: number,
): Solver {
  let working = 'excess';
  const solver = defaultSolver({
    ownsProcess,
    onProgress: (progress) => (working = progress.working ?? working),
  });
  return (problem, seconds) => {
    const start = performance.now();
    const timer = setInterval(() => {
      showStatus(
        `Solving: ${working}, ${((performance.now() - start) / 1000).toFixed(0)} s of at most ${limit} s`,
      );
    }, TICK_MS);
    return solver(problem, seconds).finally(() => {
      clearInterval(timer);
      showStatus('');
    });
  };
}
