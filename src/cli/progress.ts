import { progressLine } from '../messages/commands.js';
import type { Solver } from '../model/problem.js';

const TICK_MS = 500;

/** The same solver, with a line on a terminal's standard error while it takes long. */
export function withProgress(solver: Solver, limit: number, working: () => string): Solver {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return solver;
  return async (problem, seconds) => {
    let shown = '';
    const show = (line: string): void => {
      process.stderr.write(`\r${line.padEnd(shown.length)}\r`);
      shown = line;
    };
    const timer = setInterval(() => show(progressLine(process.uptime(), limit, working())), TICK_MS);
    try {
      return await solver(problem, seconds);
    } finally {
      clearInterval(timer);
      if (shown) show('');
    }
  };
}
