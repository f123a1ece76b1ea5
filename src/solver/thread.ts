import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { figuresOf, ownChoices, type Problem, type Solution, type Solver } from '../model/problem.js';
import { after } from './deadline.js';
import { improved, withoutIdleMoves } from './improve.js';
import type { Progress } from './search.js';
import type { Job, ThreadOptions, Update } from './worker.js';

/** A solver for one problem. HiGHS loads from the moment it is started, while the caller reads its files. */
export interface SolverThread {
  readonly solve: Solver;
  readonly stop: () => void;
  /** The priority that the search has reached. */
  readonly working: () => string;
}

/** Passes of improving moves before the search, and after one that was stopped. */
const [OPENING_PASSES, CLOSING_PASSES] = [2, 10];

export function startSolver(options: ThreadOptions = { ownsProcess: false }): SolverThread {
  // The host's own flags, such as --input-type, can keep a worker from starting.
  const worker = new Worker(createRequire(import.meta.url).resolve('#solver-worker'), {
    execArgv: [],
    workerData: options,
  });
  const crash = new Promise<Error>((resolve) => worker.once('error', resolve));
  let working = 'excess';
  const stop = (): void => void worker.terminate();

  const solve: Solver = async (problem, seconds) => {
    const timer = after(seconds);
    let best: Progress = {
      picks: improved(problem, ownChoices(problem), OPENING_PASSES),
      scoreBound: null,
      working: 'excess',
    };
    const finished = new Promise<void>((resolve) => {
      worker.on('message', (update: Update) => {
        best = update;
        working = update.working ?? working;
        if (update.last) resolve();
      });
    });
    worker.postMessage({ problem, start: best.picks } satisfies Job);
    const failure = await Promise.race([finished, timer.elapsed, crash]);
    timer.cancel();
    stop();
    if (failure) throw failure;
    return solutionOf(problem, best);
  };
  return { solve, stop, working: () => working };
}

export function solutionOf(problem: Problem, progress: Progress): Solution {
  const proven = progress.working === null;
  const picks = proven
    ? progress.picks
    : withoutIdleMoves(problem, improved(problem, progress.picks, CLOSING_PASSES));
  return { picks, proven, scoreBound: progress.scoreBound, ...figuresOf(problem, picks) };
}
