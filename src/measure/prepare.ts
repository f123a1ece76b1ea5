// Reads a round's reports and changes, so that a judge can settle its ideas before it is measured.
import { unique } from '../base/collections.js';
import {
  diagnosticsOfPaths,
  diagnosticsOfRun,
  diagnosticsUnder,
  withDiagnostics,
  type Diagnostics,
} from '../base/diagnosed.js';
import { refuse } from '../base/diagnostics.js';
import type { Changes } from '../changes/own-work.js';
import type { SavedWork, WorksFile } from '../formats.js';
import { createIdeaIndex, type Pending } from '../ideas/index.js';
import type { Agenda } from '../round/agenda.js';
import type { AgentFiles } from '../round/read/authorship.js';
import { areOtherRounds, type LoadedPlan } from '../round/read/plan.js';
import { readReports } from '../round/read/reports.js';
import { limitsOf, measureExitCode, withMissingGate, type Gates, type Measured } from './gates.js';
import { measureCohort, measuredTexts } from './measure.js';
import { membersOf, type Member } from './members.js';
import { aboutMeasurement } from './messages.js';

export interface RoundInputs {
  readonly plan: LoadedPlan;
  readonly reports: AgentFiles;
  /** Called after the reports are read, since those name the agents and are no part of their work. */
  readonly readChanges: (agents: readonly string[], reportFiles: readonly string[]) => Changes | undefined;
  readonly saved: readonly SavedWork[] | undefined;
}

export interface ReadRound {
  readonly plan: LoadedPlan;
  readonly members: readonly Member[];
  readonly changes: Changes | undefined;
  readonly diagnostics: readonly Diagnostics[];
}

export function readRound({ plan, reports, readChanges, saved }: RoundInputs): ReadRound {
  const { agenda, intents, writtenRound } = plan;
  const { root, sources, folders, isUnmatched } = reports;
  const read = readReports(sources, agenda, intents);
  const named = [...(intents?.keys() ?? unique([...folders, ...read.reports.map(({ agent }) => agent)]))];
  const changes = readChanges(
    named,
    read.files.map((name) => `${root}/${name}`),
  );
  const agents = intents ? named : unique([...named, ...(changes?.agents ?? [])]);
  const isUnassigned = (agent: string): boolean => intents?.get(agent)?.outcome === 'unassigned';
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
    plan,
    members: membersOf(agents, isUnassigned, read.reports, changes?.byAgent, saved),
    changes,
    diagnostics,
  };
}

export interface MeasureSettings {
  readonly baseline: number | undefined;
  readonly gates: Gates;
  /** In a round of next, this is what cohort saved, checked and kept. */
  readonly works: WorksFile | null;
}

export function prepareMeasurement(
  { plan, members, changes, diagnostics }: ReadRound,
  { baseline, gates, works }: MeasureSettings,
): Pending<Measured> {
  const { agenda } = plan;
  return {
    ideaIndex: { ...createIdeaIndex(agenda.threshold, ...measuredTexts(plan, members)), pooled: plan.pooled },
    finish(ideaIndex) {
      const settings = { limits: limitsOf(gates), baseline, works };
      const measurement = measureCohort(plan, members, changes?.byAgent, settings, ideaIndex);
      return {
        ...withDiagnostics(withMissingGate(measurement, agenda, gates), diagnostics),
        exitCode: measureExitCode(measurement, agenda, gates),
      };
    },
  };
}

export function checkBaseline(
  baseline: number | undefined,
  { metric }: Agenda,
  isBenchmarked: boolean,
): void {
  if (baseline !== undefined && !metric) refuse(aboutMeasurement.needs_metric());
  if (baseline !== undefined && isBenchmarked) refuse(aboutMeasurement.baseline_is_measured());
}
