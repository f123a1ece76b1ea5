export {
  allocate,
  ask,
  audit,
  brief,
  check,
  measure,
  render,
  sweep,
  trend,
  tried,
} from './commands/library/library.js';
export type {
  AllocateOptions,
  AuditOptions,
  BriefOptions,
  ByAgent,
  CheckOptions,
  IdeasOptions,
  LogData,
  MeasureOptions,
  RenderOptions,
  SweepOptions,
  TriedOptions,
} from './commands/library/options.js';
export { answer, type Prompt } from './commands/library/answer.js';
export type * from './formats.js';
export type { Counter, Picks, Problem, Solution, Solver } from './allocate/problem.js';
export type { ChangedFile } from './changes/patch.js';
export { InputError } from './base/diagnostics.js';
