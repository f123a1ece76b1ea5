// Reads a round's reports and changes, so that a judge can settle its ideas before it is measured.
import { unique } from '../base/collections.js';
import {
  diagnosticsOfPaths,
  diagnosticsOfRun,
  diagnosticsUnder,
  withDiagnostics,
  type Diagnosed,
} from '../base/diagnosed.js';
import { refuse } from '../base/diagnostics.js';
import type { Changes } from '../changes/own-work.js';
import type { Measurement } from '../formats.js';
import { createIdeaIndex, type Pending } from '../ideas/index.js';
import type { AgentFiles } from '../round/read/authorship.js';
import { areOtherRounds, type LoadedPlan } from '../round/read/plan.js';
import { readReports } from '../round/read/reports.js';
import { limitsOf, measureExitCode, withMissingGate, type Gates } from './gates.js';
import { measureCohort, measuredTexts } from './measure.js';
import { membersOf } from './members.js';
import { aboutMeasurement } from './messages.js';

export interface MeasureRequest {
  readonly plan: LoadedPlan;
  readonly reports: AgentFiles;
  /** This is called after the reports are read, since those name the agents and are no part of their work. */
  readonly readChanges: (agents: readonly string[], reportFiles: readonly string[]) => Changes | undefined;
  readonly baseline: number | undefined;
  readonly gates: Gates;
}

export interface Measured extends Diagnosed<Measurement> {
  readonly exitCode: number;
}

export function prepareMeasurement(request: MeasureRequest): Pending<Measured> {
  const { plan, baseline, gates } = request;
  const { agenda, intents, writtenRound } = plan;
  if (baseline !== undefined && !agenda.metric) refuse(aboutMeasurement.needs_metric());

  const { root, sources, folders, isUnmatched } = request.reports;
  const read = readReports(sources, agenda, intents);
  const named = [...(intents?.keys() ?? unique([...folders, ...read.reports.map(({ agent }) => agent)]))];
  const changes = request.readChanges(
    named,
    read.files.map((name) => `${root}/${name}`),
  );
  const agents = intents ? named : unique([...named, ...(changes?.agents ?? [])]);
  const isUnassigned = (agent: string): boolean => intents?.get(agent)?.outcome === 'unassigned';
  const members = membersOf(agents, isUnassigned, read.reports, changes?.byAgent);
  const diagnostics = [
    diagnosticsOfPaths(plan.diagnostics),
    diagnosticsOfRun(
      areOtherRounds(agenda.round, writtenRound)
        ? [aboutMeasurement.other_round(agenda.round!, writtenRound!)]
        : [],
    ),
    diagnosticsUnder(root, read.diagnostics),
    diagnosticsUnder(changes?.root ?? '', changes?.diagnostics ?? []),
    diagnosticsOfRun(isUnmatched ? [aboutMeasurement.no_match()] : []),
  ];
  return {
    ideaIndex: createIdeaIndex(agenda.threshold, ...measuredTexts(plan, members)),
    finish(ideaIndex) {
      const settings = { limits: limitsOf(gates), baseline };
      const measurement = measureCohort(plan, members, changes?.byAgent, settings, ideaIndex);
      return {
        ...withDiagnostics(withMissingGate(measurement, agenda, gates), diagnostics),
        exitCode: measureExitCode(measurement, agenda, gates),
      };
    },
  };
}
