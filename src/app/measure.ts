import { isPattern } from '../io/discover.js';
import { planOf } from '../measure/plan.js';
import { finding, located } from '../messages/diagnostics.js';
import { refuse } from '../uses/input-error.js';
import { measureRound } from '../uses/measure.js';
import { measureExitCode, passedMaxMissing, type GateFlags } from './exit-codes.js';
import type { Format } from './formats.js';
import { filesIn, listed, load } from './inputs.js';
import { judgeOf, type JudgeFlags } from './judge.js';
import { formatFor, protectInputs, save, type Outcome } from './outputs.js';
import { present, type Display } from './present.js';

export interface MeasureFlags extends GateFlags, JudgeFlags {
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
  const plan = load(planPath, ['allocation', 'agenda']);
  const listing = listed(reportsPath);
  const unmatched =
    isPattern(reportsPath) && listing.entries.length === 0 ? [located(finding('no_match'))] : [];
  const { changes: pattern, base } = flags;
  const loadChanges = pattern === undefined ? undefined : (await import('./changes.js')).loadChanges;
  const measured = measureRound({
    ...flags,
    plan,
    judge: judgeOf(flags),
    reports: { ...filesIn(reportsPath, listing), diagnostics: unmatched },
    changes:
      loadChanges && ((named, files) => loadChanges(pattern!, base, planOf(plan, flags), named, files)),
  });
  protectInputs(flags.output, [planPath, ...measured.inputs]);

  const limit = passedMaxMissing(measured.result, plan.agenda, flags);
  const idle = measured.result.missing_reports.filter(({ reason }) => reason === 'not_built').length;
  const gate =
    limit === null
      ? []
      : [located(finding('too_many_missing', measured.result.missing_reports.length - idle, idle, limit))];
  const measurement = { ...measured.result, diagnostics: [...measured.result.diagnostics, ...gate] };
  const diagnostics = [...measured.diagnostics, ...gate];
  const printout = await present(measurement, format, display, diagnostics);
  save(flags.output, measurement);
  return { ...printout, diagnostics, exitCode: measureExitCode(measurement, plan.agenda, flags) };
}
