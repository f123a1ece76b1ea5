// The file formats as types. They are generated from schemas/ by the build.
import type { Allocation } from './generated/allocation.js';
import type { Measurement } from './generated/measurement.js';
import type { Next as NextDocument } from './generated/next.js';

export type { AgendaFile, AxisEntry, TargetEntry } from './generated/agenda.js';
export type {
  Allocation,
  Alternative,
  Assignment,
  Blocker,
  Closed,
  DealtPlan,
  Diagnostic,
  Idea,
  IdeaMember,
  Ideas,
  Labels,
  Miss,
  OverCap,
  Part,
  Reason,
  TargetResult,
  Twins,
  UnsurePair,
  WhyNot,
} from './generated/allocation.js';
export type { Audit, Branch, BranchState } from './generated/audit.js';
export type { Check } from './generated/check.js';
export type {
  AgentChanges,
  AxisMeasurement,
  LeftOut,
  LeftOutReason,
  Cause,
  Conflict,
  Cost,
  Dispute,
  Measurement,
  MissingLabel,
  MissingReport,
  Extra,
  Fate,
  PatchName,
  RoundResult,
  Withheld,
  Spread,
  Test,
  Verdict,
} from './generated/measurement.js';
export type { CandidateEntry, PoolFile } from './generated/pool.js';
export type { ReportFile } from './generated/report.js';
export type { AxisTrend, Trend, TrendPoint } from './generated/trend.js';
export type { Sweep } from './generated/sweep.js';
export type { IdeaEntry, IdeasFile } from './generated/ideas.js';
export type { Tried } from './generated/tried.js';
export type { Start } from './generated/round.js';
export type {
  CheckRun,
  Decision,
  Difference,
  Printed,
  SavedWork,
  TaskCost,
  WorksFile,
} from './generated/works.js';
export type Next = Omit<NextDocument, 'measurement' | 'allocation'> & {
  measurement: Measurement | null;
  allocation?: Allocation;
};
