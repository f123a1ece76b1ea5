// The solver's thread. HiGHS treats a time limit as a hint, so it runs where it can be ended.
import { parentPort } from 'node:worker_threads';
import type { Picks, Problem } from '../model/problem.js';
import { loadEngine } from './highs.js';
import { search, type Progress } from './search.js';

export interface Job {
  readonly problem: Problem;
  readonly start: Picks;
}

export interface Update extends Progress {
  readonly last: boolean;
}

const port = parentPort!;
const send = (progress: Progress, last: boolean): void =>
  port.postMessage({ ...progress, last } satisfies Update);
const engine = await loadEngine();

port.once('message', ({ problem, start }: Job) => {
  send(search(engine, problem, start, { onProgress: (progress) => send(progress, false) }), true);
});
