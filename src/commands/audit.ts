import { auditOf, repeatsAmong } from '../audit/audit.js';
import { sameWorkLine } from '../audit/branches-view.js';
import { aboutAudit } from '../audit/messages.js';
import { indexOfLog } from '../audit/picked.js';
import { AUDIT_AGENDA } from '../audit/rounds.js';
import { isText } from '../base/collections.js';
import { withDiagnostics, type Diagnosed } from '../base/diagnosed.js';
import { InputError, refuse, toDiagnostic } from '../base/diagnostics.js';
import { MAX_WARNINGS } from '../base/limits.js';
import { findRepositoryHere } from '../changes/git/branches.js';
import type { Audit } from '../formats.js';
import { metricValueOf } from '../history/experiment.js';
import { aboutHistory } from '../history/messages.js';
import { withIdeasFile, type Pending } from '../ideas/index.js';
import { nameOfInput } from '../inputs/input.js';
import { campaignIdeasFor } from '../inputs/round-folder.js';
import { EXIT, verdictExitCode } from '../measure/gates.js';
import { DEFAULT_THRESHOLD } from '../round/agenda.js';
import { isPattern } from '../round/discover.js';
import { BETTER } from '../round/metric.js';
import { defineCommand, option } from './command.js';
import { loadExperiments, logArgument, SOURCE_OPTIONS } from './experiments.js';
import { deliver } from './frontends/outputs.js';
import { settleAndContinue } from './frontends/settling.js';
import { choiceOf, switchOption } from './option-types.js';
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
    failOnRepeat: switchOption(
      'exit 1 where a picked branch is the same work as another open branch or a landed commit',
      { conflicts: ['log', 'commits'], heading: 'Gates' },
    ),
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
      ideaIndex: withIdeasFile(
        indexOfLog(threshold, log),
        values.ideas ? undefined : campaignIdeasFor([values.log]),
      ),
      finish: (ideaIndex) => withDiagnostics(auditOf(log, ideaIndex, better), [diagnostics]),
    };
  },

  run(start, flags) {
    if (flags.failOnRepeat && isText(flags.branches) && isPattern(flags.branches))
      refuse(aboutAudit.repeats_need_branches());
    return settleAndContinue(start, flags, ({ result, diagnostics }) => {
      const repeats = flags.failOnRepeat ? repeatsAmong(result) : [];
      const failures = repeats
        .slice(0, MAX_WARNINGS)
        .map((branch) => toDiagnostic(aboutAudit.repeat_found(sameWorkLine(branch))));
      const exitCode = repeats.length > 0 ? EXIT.gateFailed : verdictExitCode(result, flags);
      return deliver({ result, diagnostics: [...diagnostics, ...failures] }, flags, exitCode);
    });
  },
});
