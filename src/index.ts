export * from './commands/frontends/library.js';
export type { ByAgent, LogData } from './commands/option-types.js';
export type * from './formats.js';
export type { Counter, Picks, Problem, Solution, Solver } from './allocate/problem.js';
export type { ChangedFile } from './changes/patch.js';
export { InputError } from './base/diagnostics.js';
