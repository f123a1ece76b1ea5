// The solver's thread. HiGHS treats a time limit as a hint, so it runs where it can be ended.
import { parentPort, workerData } from 'node:worker_threads';
import type { Picks, Problem } from '../problem.js';
import { loadEngine } from './highs.js';
import { search, type Progress } from './search.js';

export interface ThreadOptions {
  readonly ownsProcess?: boolean;
}

export interface Job extends ThreadOptions {
  readonly problem: Problem;
  readonly start: Picks;
}

export interface Update extends Progress {
  readonly last: boolean;
}

const { problem, start, ownsProcess } = workerData as Job;
const port = parentPort!;
const send = (progress: Progress, last: boolean): void =>
  port.postMessage({ ...progress, last } satisfies Update);

/**
 * V8 optimises a WebAssembly function once it has run for a moment, and a process cannot exit until
 * that is done: a second, for HiGHS's largest. With this budget, only a long solve pays for it.
 * The flag holds for the whole process, so the library leaves it alone.
 */
async function holdBackOptimiser(): Promise<void> {
  if (ownsProcess)
    (await import('node:v8')).setFlagsFromString('--wasm-tiering-budget=1000000000 --wasm-lazy-validation');
}

void holdBackOptimiser()
  .then(loadEngine)
  .then((engine) =>
    send(search(engine, problem, start, { onProgress: (progress) => send(progress, false) }), true),
  );
