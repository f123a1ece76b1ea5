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
} from './library/library.js';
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
} from './library/options.js';
export { answer, type Prompt } from './library/answer.js';
export type * from './model/formats.js';
export type { Counter, Picks, Problem, Solution, Solver } from './model/problem.js';
export type { ChangedFile } from './model/report.js';
export { InputError } from './messages/input-error.js';
