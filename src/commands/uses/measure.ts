import { unique } from '../../base/collections.js';
import { diagnosed, ofFound, ofNamed, ofRun, type Diagnosed } from '../../base/diagnosed.js';
import { refuse } from '../../base/diagnostics.js';
import type { Changes } from '../../changes/own-work.js';
import type { Measurement } from '../../formats.js';
import type { Pending } from '../../ideas/judge/pending.js';
import { samenessOf } from '../../ideas/sameness.js';
import { withMissingGate, type Gates } from '../../measure/gates.js';
import { measureCohort, measuredTexts } from '../../measure/measure.js';
import { membersOf } from '../../measure/members.js';
import { aboutMeasurement } from '../../measure/messages.js';
import type { AgentFiles } from '../../round/read/authorship.js';
import { areOtherRounds, type LoadedPlan } from '../../round/read/plan.js';
import { readReports } from '../../round/read/reports.js';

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
  if (request.baseline !== undefined && !plan.agenda.metric) refuse(aboutMeasurement.needs_metric());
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
      areOtherRounds(round, plan.writtenRound)
        ? [aboutMeasurement.other_round(round!, plan.writtenRound!)]
        : [],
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
