import type { Solver } from '../../allocate/problem.js';
import { progressLine } from '../wording.js';

/** Often enough to look alive. */
const TICK_MS = 500;

/** Shows one line on a terminal's standard error, in place of the last. An empty one clears it. */
export function statusLine(): (line: string) => void {
  let shown = '';
  return (line) => {
    if (process.stderr.isTTY && process.env.TERM !== 'dumb' && line !== shown)
      process.stderr.write(`\r${line.padEnd(shown.length)}\r`);
    shown = line;
  };
}

/** The same solver, with a status line while it takes long. */
export function withProgress(solver: Solver, limit: number, working: () => string): Solver {
  return async (problem, seconds) => {
    const show = statusLine();
    const timer = setInterval(() => show(progressLine(process.uptime(), limit, working())), TICK_MS);
    try {
      return await solver(problem, seconds);
    } finally {
      clearInterval(timer);
      show('');
    }
  };
}
