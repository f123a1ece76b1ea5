import { measureCohort } from '../measure/measure.js';
import type { StatedLimits } from '../model/agenda.js';
import { unique } from '../model/collections.js';
import type { Diagnostic, Measurement } from '../model/formats.js';
import type { Judge } from '../model/ideas.js';
import type { OwnChanges } from '../model/report.js';
import { planOf } from '../read/plan.js';
import { readReports } from '../read/reports.js';
import {
  done,
  ofFound,
  ofNamed,
  ofRun,
  otherRound,
  type AgentFiles,
  type Done,
  type Loaded,
} from './given.js';

/** What the agents changed, as far as it could be read. */
export interface Changes {
  readonly root: string;
  /** Everyone who has a worktree or a diff. */
  readonly agents: readonly string[];
  readonly byAgent: ReadonlyMap<string, OwnChanges>;
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface MeasureRequest {
  readonly plan: Loaded<'allocation' | 'agenda'>;
  readonly reports: AgentFiles;
  readonly round?: string | undefined;
  readonly limits: StatedLimits;
  readonly judge?: Judge | undefined;
  /** Asked once the reports are read, since they name the agents and are no part of their work. */
  readonly changes?: ((agents: readonly string[], reportFiles: readonly string[]) => Changes) | undefined;
}

export function measureRound(request: MeasureRequest): Done<Measurement> {
  const { root, sources, folders } = request.reports;
  const plan = planOf(request.plan, request);
  const read = readReports(sources, plan.agenda, plan.intents);
  const reportFiles = read.files.map((name) => `${root}/${name}`);
  const named = [
    ...(plan.intents?.keys() ?? unique([...folders, ...read.reports.map(({ agent }) => agent)])),
  ];
  const changes = request.changes?.(named, reportFiles);
  const agents = plan.intents ? named : unique([...named, ...(changes?.agents ?? [])]);
  return done(
    measureCohort(
      plan,
      { agents, reports: read.reports, changes: changes?.byAgent, judge: request.judge },
      request.limits,
    ),
    [
      ofNamed(request.plan.diagnostics),
      ofRun(otherRound(request.round, request.plan.agenda.round)),
      ofFound(root, read.diagnostics),
      ofFound(changes?.root ?? '', changes?.diagnostics ?? []),
      ofNamed(request.reports.diagnostics ?? []),
    ],
    [...reportFiles, ...(changes?.files ?? [])],
  );
}
