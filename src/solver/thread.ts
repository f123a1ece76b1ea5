import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { figuresOf, ownChoices, type Problem, type Solution } from '../model/problem.js';
import { improved, withoutIdleMoves } from './improve.js';
import type { Progress } from './search.js';
import type { Job, ThreadOptions, Update } from './worker.js';

/** A solver for one problem. HiGHS loads from the moment it is started, while the caller reads its files. */
export interface SolverThread {
  /** Gives the proven best, or the best so far once `deadline` resolves. */
  readonly solve: (problem: Problem, deadline: Promise<void>) => Promise<Solution>;
  readonly stop: () => void;
}

export interface SolverOptions extends ThreadOptions {
  readonly onProgress?: (progress: Progress) => void;
}

/** Passes of improving moves before the search, and after one that was stopped. */
const [OPENING_PASSES, CLOSING_PASSES] = [2, 10];

export function startSolver({ ownsProcess = false, onProgress }: SolverOptions = {}): SolverThread {
  // The host's own flags, such as --input-type, can keep a worker from starting.
  const worker = new Worker(createRequire(import.meta.url).resolve('#solver-worker'), {
    execArgv: [],
    workerData: { ownsProcess } satisfies ThreadOptions,
  });
  const crash = new Promise<Error>((resolve) => worker.once('error', resolve));
  const stop = (): void => void worker.terminate();

  const solve: SolverThread['solve'] = async (problem, deadline) => {
    let best: Progress = {
      picks: improved(problem, ownChoices(problem), OPENING_PASSES),
      scoreBound: null,
      working: 'excess',
    };
    const finished = new Promise<void>((resolve) => {
      worker.on('message', (update: Update) => {
        best = update;
        onProgress?.(update);
        if (update.last) resolve();
      });
    });
    worker.postMessage({ problem, start: best.picks } satisfies Job);
    const failure = await Promise.race([finished, deadline, crash]);
    stop();
    if (failure) throw failure;
    return solutionOf(problem, best);
  };
  return { solve, stop };
}

export function solutionOf(problem: Problem, progress: Progress): Solution {
  const proven = progress.working === null;
  const picks = proven
    ? progress.picks
    : withoutIdleMoves(problem, improved(problem, progress.picks, CLOSING_PASSES));
  return { picks, proven, scoreBound: progress.scoreBound, ...figuresOf(problem, picks) };
}
