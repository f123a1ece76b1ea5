import { auditOf, worksIn } from '../audit/audit.js';
import { aboutAudit } from '../audit/messages.js';
import { AUDIT_AGENDA } from '../audit/rounds.js';
import { landedCommitsOf } from '../audit/states.js';
import { withDiagnostics, type Diagnosed } from '../base/diagnosed.js';
import { InputError, refuse, toDiagnostic } from '../base/diagnostics.js';
import { findRepositoryHere } from '../changes/git/branches.js';
import type { Audit } from '../formats.js';
import { metricValueOf } from '../history/experiment.js';
import { aboutHistory } from '../history/messages.js';
import { createIdeaIndex, type Pending } from '../ideas/index.js';
import { nameOfInput } from '../inputs/input.js';
import { verdictExitCode } from '../measure/gates.js';
import { DEFAULT_THRESHOLD } from '../round/agenda.js';
import { BETTER } from '../round/metric.js';
import { defineCommand, option } from './command.js';
import { loadExperiments, logArgument, SOURCE_OPTIONS } from './experiments.js';
import { deliver } from './frontends/outputs.js';
import { settleAndContinue } from './frontends/settling.js';
import { choiceOf } from './option-types.js';
import { formatsOf } from './render.js';
import { ASK_FLAGS, formatOption, outputOption, VERDICT_GATES } from './shared-options.js';

export const auditCommand = defineCommand({
  summary: 'find the repeated ideas in branches, commits or a log',
  description: 'Say how many of your experiments were the same one. It needs no agenda and no labels.',
  examples: ['cohort audit', 'cohort audit results.tsv --field agent=member'],
  arguments: { log: logArgument },
  options: {
    ...SOURCE_OPTIONS,
    better: option(
      '<way>',
      choiceOf(BETTER),
      'lower or higher: with --field metric=COLUMN, gives each idea its best',
    ),
  },
  flags: {
    output: outputOption('also write the audit to this file'),
    format: formatOption(formatsOf('audit')),
    ...VERDICT_GATES,
    ...ASK_FLAGS,
  },

  start(values, frontend): Pending<Diagnosed<Audit>> {
    const { better, threshold = DEFAULT_THRESHOLD } = values;
    const { log, diagnostics } = loadExperiments(values, frontend, AUDIT_AGENDA, findRepositoryHere);
    const name = values.log ? nameOfInput(values.log) : (values.commits ?? 'branches');
    if (log.experiments.length === 0 && log.read_from !== 'open_branches')
      throw new InputError([...diagnostics.printed, toDiagnostic(aboutHistory.empty_log(), name)]);
    // Measurements, and a folder's logs, hold values under no one column.
    const hasValues = log.experiments.some((one) => metricValueOf(one) !== null);
    if (log.columns.metric ? !better : better && !hasValues) refuse(aboutAudit.needs_metric_column());
    return {
      ideaIndex: createIdeaIndex(threshold, [...worksIn(log.experiments), ...landedCommitsOf(log)]),
      finish: (ideaIndex) => withDiagnostics(auditOf(log, ideaIndex, better), [diagnostics]),
    };
  },

  run: (start, flags) =>
    settleAndContinue(start, flags, (done) => deliver(done, flags, verdictExitCode(done.result, flags))),
});
