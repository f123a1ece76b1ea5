import { withMissingGate, type Gates } from '../gate/exit-codes.js';
import { samenessOf } from '../ideas/sameness.js';
import { measureCohort, measuredTexts } from '../measure/measure.js';
import { membersOf } from '../measure/members.js';
import { finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import { unique } from '../model/collections.js';
import type { Measurement } from '../model/formats.js';
import type { Changes } from '../model/report.js';
import { readReports } from '../read/reports.js';
import {
  areOtherRounds,
  diagnosed,
  ofFound,
  ofNamed,
  ofRun,
  type AgentFiles,
  type Diagnosed,
  type LoadedPlan,
} from './given.js';
import type { Pending } from './judge.js';

export interface MeasureRequest extends Gates {
  readonly plan: LoadedPlan;
  readonly reports: AgentFiles;
  readonly baseline?: number | undefined;
  /** Asked once the reports are read, since they name the agents and are no part of their work. */
  readonly changes?: ((agents: readonly string[], reportFiles: readonly string[]) => Changes) | undefined;
}

export function measureRound(request: MeasureRequest): Pending<Diagnosed<Measurement>> {
  const { root, sources, folders } = request.reports;
  const { plan } = request;
  if (request.baseline !== undefined && !plan.agenda.metric) refuse(finding('needs_metric'));
  const read = readReports(sources, plan.agenda, plan.intents);
  const reportFiles = read.files.map((name) => `${root}/${name}`);
  const named = [
    ...(plan.intents?.keys() ?? unique([...folders, ...read.reports.map(({ agent }) => agent)])),
  ];
  const changes = request.changes?.(named, reportFiles);
  const agents = plan.intents ? named : unique([...named, ...(changes?.agents ?? [])]);
  const isUnassigned = (agent: string): boolean => plan.intents?.get(agent)?.outcome === 'unassigned';
  const members = membersOf(agents, isUnassigned, read.reports, changes?.byAgent);
  const { round } = plan.agenda;
  const diagnostics = [
    ofNamed(plan.diagnostics),
    ofRun(
      areOtherRounds(round, plan.writtenRound) ? [finding('other_round', round!, plan.writtenRound!)] : [],
    ),
    ofFound(root, read.diagnostics),
    ofFound(changes?.root ?? '', changes?.diagnostics ?? []),
    ofNamed(request.reports.diagnostics ?? []),
  ];
  return {
    sameness: samenessOf(plan.agenda.threshold, ...measuredTexts(plan, members)),
    finish(sameness) {
      const measurement = measureCohort(plan, members, changes?.byAgent, request, sameness);
      const gated = withMissingGate(measurement, plan.agenda, request);
      return diagnosed(gated, diagnostics, [...reportFiles, ...(changes?.files ?? [])]);
    },
  };
}
