import { isPattern } from '../io/discover.js';
import { measureCohort } from '../measure/measure.js';
import { planOf } from '../measure/plan.js';
import { finding, located } from '../messages/diagnostics.js';
import { unique } from '../model/collections.js';
import { readReports } from '../read/reports.js';
import { measureExitCode, passedMaxMissing, type GateFlags } from './exit-codes.js';
import type { Format } from './formats.js';
import { refuse } from './input-error.js';
import { listed, load, sourcesIn, under, withoutFolder } from './inputs.js';
import { formatFor, protectInputs, save, type Outcome } from './outputs.js';
import { present, type Display } from './present.js';

export interface MeasureFlags extends GateFlags {
  readonly output?: string;
  readonly format?: Format;
  readonly round?: string;
  readonly changes?: string;
  readonly base?: string;
}

export async function runMeasure(
  planPath: string,
  reportsPath: string,
  flags: MeasureFlags,
  display: Display,
): Promise<Outcome> {
  const format = formatFor(flags.output, flags.format);
  if (flags.base !== undefined && flags.changes === undefined) refuse(finding('needs_changes'));
  const loaded = load(planPath, ['allocation', 'agenda']);
  const plan = planOf(loaded, flags);
  const { agenda } = plan;

  const listing = listed(reportsPath);
  const read = readReports(sourcesIn(listing), agenda, plan.intents);
  const reportFiles = read.files.map((name) => `${listing.root}/${name}`);
  const unmatched =
    isPattern(reportsPath) && listing.entries.length === 0 ? [located(finding('no_match'))] : [];
  const named = plan.intents
    ? [...plan.intents.keys()]
    : unique([...listing.folders, ...read.reports.map(({ agent }) => agent)]);
  const changes =
    flags.changes === undefined
      ? null
      : (await import('./changes.js')).loadChanges(flags.changes, flags.base, plan, named, reportFiles);
  protectInputs(flags.output, [planPath, ...reportFiles, ...(changes?.files ?? [])]);

  const result = measureCohort(
    plan,
    { agents: changes?.agents ?? named, reports: read.reports, observe: changes?.observe },
    flags.limits,
  );
  const limit = passedMaxMissing(result, agenda, flags);
  const general = [
    ...unmatched,
    ...result.diagnostics,
    ...(limit === null ? [] : [located(finding('too_many_missing', result.missing_reports.length, limit))]),
  ];
  const measurement = {
    ...result,
    diagnostics: [
      ...withoutFolder(loaded.diagnostics),
      ...read.diagnostics,
      ...(changes?.diagnostics ?? []),
      ...general,
    ],
  };
  const diagnostics = [
    ...loaded.diagnostics,
    ...under(listing.root, read.diagnostics),
    ...(changes ? under(changes.root, changes.diagnostics) : []),
    ...general,
  ];
  const printout = await present(measurement, format, display, diagnostics);
  save(flags.output, measurement);
  return { ...printout, diagnostics, exitCode: measureExitCode(measurement, agenda, flags) };
}
