import type { Solver } from '../model/problem.js';

export const DEFAULT_TIME_LIMIT = 10;

/** How long past its limit a solver has to hand in what it has. */
const GRACE_SECONDS = 0.5;

/** A longer delay would overflow, and fire at once. */
const LONGEST_DELAY = 2 ** 31 - 1;

export function after(seconds: number): { elapsed: Promise<void>; cancel: () => void } {
  let timer: NodeJS.Timeout;
  const elapsed = new Promise<void>(
    (resolve) => (timer = setTimeout(resolve, Math.min(seconds * 1000, LONGEST_DELAY))),
  );
  return { elapsed, cancel: () => clearTimeout(timer) };
}

/** The same solver, except that it fails where it would hang. */
export function withDeadline(solver: Solver): Solver {
  return async (problem, seconds) => {
    const timer = after(seconds + GRACE_SECONDS);
    const late = timer.elapsed.then(() => Promise.reject(new Error(`no answer within ${seconds} s`)));
    try {
      return await Promise.race([solver(problem, seconds), late]);
    } finally {
      timer.cancel();
    }
  };
}
