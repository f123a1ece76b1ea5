export { InputError } from './app/input-error.js';
export { allocate, measure, type AllocateOptions, type ByAgent, type MeasureOptions } from './app/library.js';
export type * from './model/formats.js';
export type { Counter, Picks, Problem, Solution, Solver } from './model/problem.js';
export type { ChangedFile } from './model/report.js';
