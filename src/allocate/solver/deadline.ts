import type { Solver } from '../problem.js';

export const DEFAULT_TIME_LIMIT = 10;

/** How long past its limit a solver has to hand in what it has. */
const GRACE_SECONDS = 0.5;

/** A longer delay would overflow, and fire at once. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Runs some work with a promise that resolves once the time is up. */
export async function within<T>(seconds: number, work: (deadline: Promise<void>) => Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await work(
      new Promise((resolve) => (timer = setTimeout(resolve, Math.min(seconds * 1000, LONGEST_DELAY)))),
    );
  } finally {
    clearTimeout(timer);
  }
}

/** The same solver, except that it fails where it would hang. */
export function withDeadline(solver: Solver): Solver {
  return (problem, seconds) =>
    within(seconds + GRACE_SECONDS, (deadline) =>
      Promise.race([
        solver(problem, seconds),
        deadline.then(() => Promise.reject(new Error(`no answer within ${seconds} s`))),
      ]),
    );
}
