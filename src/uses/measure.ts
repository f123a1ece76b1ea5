import { withMissingGate, type Gates } from '../gate/exit-codes.js';
import { measureCohort } from '../measure/measure.js';
import { unique } from '../model/collections.js';
import type { Measurement } from '../model/formats.js';
import type { Judge } from '../model/ideas.js';
import type { Changes } from '../model/report.js';
import { readReports } from '../read/reports.js';
import {
  diagnosed,
  ofFound,
  ofNamed,
  ofRun,
  otherRound,
  type AgentFiles,
  type Diagnosed,
  type LoadedPlan,
} from './given.js';

export interface MeasureRequest extends Gates {
  readonly plan: LoadedPlan;
  readonly reports: AgentFiles;
  readonly judge?: Judge | undefined;
  /** Asked once the reports are read, since they name the agents and are no part of their work. */
  readonly changes?: ((agents: readonly string[], reportFiles: readonly string[]) => Changes) | undefined;
}

export function measureRound(request: MeasureRequest): Diagnosed<Measurement> {
  const { root, sources, folders } = request.reports;
  const { plan } = request;
  const read = readReports(sources, plan.agenda, plan.intents);
  const reportFiles = read.files.map((name) => `${root}/${name}`);
  const named = [
    ...(plan.intents?.keys() ?? unique([...folders, ...read.reports.map(({ agent }) => agent)])),
  ];
  const changes = request.changes?.(named, reportFiles);
  const agents = plan.intents ? named : unique([...named, ...(changes?.agents ?? [])]);
  const measurement = measureCohort(
    plan,
    { agents, reports: read.reports, changes: changes?.byAgent, judge: request.judge },
    request.limits,
  );
  return diagnosed(
    withMissingGate(measurement, plan.agenda, request),
    [
      ofNamed(plan.diagnostics),
      ofRun(otherRound(plan.agenda.round, plan.writtenRound)),
      ofFound(root, read.diagnostics),
      ofFound(changes?.root ?? '', changes?.diagnostics ?? []),
      ofNamed(request.reports.diagnostics ?? []),
    ],
    [...reportFiles, ...(changes?.files ?? [])],
  );
}
