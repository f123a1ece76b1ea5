import { isPattern } from '../io/discover.js';
import { finding, located } from '../messages/diagnostics.js';
import { planOf } from '../read/plan.js';
import type { AgentFiles } from '../uses/given.js';
import { refuse } from '../uses/input-error.js';
import { measureRound } from '../uses/measure.js';
import type { Display } from '../uses/render.js';
import type { ChangeFlags } from './change-places.js';
import { measureExitCode, passedMaxMissing, type GateFlags } from './exit-codes.js';
import { filesOfAgents, load } from './inputs.js';
import { judgeOf, type JudgeFlags } from './judge.js';
import { checkOutput, delivered, type Outcome, type OutputFlags } from './outputs.js';

export interface MeasureFlags extends GateFlags, JudgeFlags, ChangeFlags, OutputFlags {
  readonly round?: string;
}

export async function runMeasure(
  planPath: string,
  reportsPath: string | undefined,
  flags: MeasureFlags,
  display: Display,
): Promise<Outcome> {
  checkOutput(flags);
  const wantsChanges = (flags.changes ?? flags.branches) !== undefined;
  if (flags.base !== undefined && !wantsChanges) refuse(finding('needs_changes'));
  if (reportsPath === undefined && !wantsChanges) refuse(finding('needs_reports'));
  const plan = load(planPath, ['allocation', 'agenda']);
  const { agenda, intents } = planOf(plan, flags);
  if (wantsChanges && agenda.axes.every((axis) => axis.paths.size === 0 && axis.from === 'labels'))
    refuse(finding('needs_paths'));

  const loadChanges = wantsChanges ? (await import('./changes.js')).loadChanges : undefined;
  const measured = measureRound({
    ...flags,
    plan,
    judge: judgeOf(flags),
    reports: reportsAt(reportsPath, intents?.keys()),
    changes:
      loadChanges &&
      ((agents, files) => loadChanges(flags, agenda, { agents, intents }, [planPath, ...files])),
  });

  const limit = passedMaxMissing(measured.result, plan.agenda, flags);
  const idle = measured.result.missing_reports.filter(({ reason }) => reason === 'not_built').length;
  const gate =
    limit === null
      ? []
      : [located(finding('too_many_missing', measured.result.missing_reports.length - idle, idle, limit))];
  const result = { ...measured.result, diagnostics: [...measured.result.diagnostics, ...gate] };
  const all = {
    result,
    diagnostics: [...measured.diagnostics, ...gate],
    inputs: [planPath, ...measured.inputs],
  };
  return delivered(all, flags, display, measureExitCode(result, agenda, flags));
}

function reportsAt(path: string | undefined, roster: Iterable<string> | undefined): AgentFiles {
  if (path === undefined) return { name: '', root: '', sources: [], folders: [] };
  const files = filesOfAgents(path, roster);
  return {
    ...files,
    diagnostics: isPattern(path) && files.entries.length === 0 ? [located(finding('no_match'))] : [],
  };
}
