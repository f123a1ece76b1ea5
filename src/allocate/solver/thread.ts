import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Picks, Problem } from '../problem.js';
import type { Progress } from './search.js';
import type { Job, ThreadOptions, Update } from './worker.js';

export interface SolverOptions extends ThreadOptions {
  readonly onProgress?: (progress: Progress) => void;
}

/** The faults of the machine or the installation that keep HiGHS from starting. */
const UNAVAILABLE = {
  memory: /WebAssembly.*(memory|allocate)|ERR_WORKER_(INIT_FAILED|OUT_OF_MEMORY)/i,
  missing: /MODULE_NOT_FOUND|ERR_PACKAGE_IMPORT_NOT_DEFINED|ERR_INVALID_ARG_VALUE|ENOENT/,
};

/** Gives the proven best, or the best so far once `deadline` resolves. */
export async function searchInThread(
  problem: Problem,
  start: Picks,
  deadline: Promise<void>,
  { ownsProcess = false, onProgress }: SolverOptions,
): Promise<Progress | { unavailable: keyof typeof UNAVAILABLE }> {
  let best: Progress = { picks: start, scoreBound: null, working: 'excess' };
  let worker: Worker | undefined;
  try {
    // The host's own flags, such as --input-type, can keep a worker from starting.
    worker = new Worker(createRequire(import.meta.url).resolve('#solver-worker'), {
      execArgv: [],
      workerData: { problem, start, ownsProcess } satisfies Job,
    });
    const finished = new Promise<void>((resolve, reject) => {
      worker!.on('error', reject).on('message', (update: Update) => {
        best = update;
        onProgress?.(update);
        if (update.last) resolve();
      });
    });
    await Promise.race([finished, deadline]);
    return best;
  } catch (error) {
    const said = `${(error as NodeJS.ErrnoException).code} ${String(error)}`;
    const unavailable = (['memory', 'missing'] as const).find((why) => UNAVAILABLE[why].test(said));
    if (!unavailable) throw error;
    return { unavailable };
  } finally {
    void worker?.terminate();
  }
}
