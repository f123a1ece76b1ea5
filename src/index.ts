export { InputError } from './uses/input-error.js';
export {
  allocate,
  measure,
  type AllocateOptions,
  type ByAgent,
  type MeasureOptions,
} from './library/library.js';
export type * from './model/formats.js';
export type { Counter, Picks, Problem, Solution, Solver } from './model/problem.js';
export type { ChangedFile } from './model/report.js';
