export { allocate, audit, brief, check, measure, render, sweep, trend } from './library/library.js';
export type {
  AllocateOptions,
  AuditOptions,
  BriefOptions,
  ByAgent,
  CheckOptions,
  LogData,
  MeasureOptions,
  RenderOptions,
  SweepOptions,
} from './library/options.js';
export type * from './model/formats.js';
export type { Counter, Picks, Problem, Solution, Solver } from './model/problem.js';
export type { ChangedFile } from './model/report.js';
export { InputError } from './messages/input-error.js';
