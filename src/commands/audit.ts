import { auditOf, worksIn } from '../audit/audit.js';
import { aboutAudit } from '../audit/messages.js';
import { AUDIT_AGENDA } from '../audit/rounds.js';
import { landedIn } from '../audit/states.js';
import { diagnosed, type Diagnosed } from '../base/diagnosed.js';
import { InputError, located, refuse } from '../base/diagnostics.js';
import type { Audit } from '../formats.js';
import { aboutHistory } from '../history/messages.js';
import type { Pending } from '../ideas/judge/pending.js';
import { samenessOf } from '../ideas/sameness.js';
import { verdictExitCode } from '../measure/gates.js';
import { DEFAULT_THRESHOLD } from '../round/agenda.js';
import { BETTER } from '../round/metric.js';
import { command, option } from './command.js';
import { delivered } from './door/outputs.js';
import { settled } from './door/settling.js';
import { loadExperiments, logArgument, SOURCES } from './experiments.js';
import { oneOfThese } from './holdings.js';
import { nameOfInput } from './inputs.js';
import { formatsOf } from './render.js';
import { ASKING, formatOption, outputOption, VERDICT_GATES } from './shared-options.js';

export const auditCommand = command({
  summary: 'find the repeated ideas in branches, commits or a log',
  description: 'Say how many of your experiments were the same one. It needs no agenda and no labels.',
  examples: ['cohort audit', 'cohort audit results.tsv --field agent=member'],
  arguments: { log: logArgument },
  options: {
    ...SOURCES,
    better: option(
      '<way>',
      oneOfThese(BETTER),
      'lower or higher: with --field metric=COLUMN, gives each idea its best',
    ),
  },
  flags: {
    output: outputOption('also write the audit to this file'),
    format: formatOption(formatsOf('audit')),
    ...VERDICT_GATES,
    ...ASKING,
  },

  start(values, door): Pending<Diagnosed<Audit>> {
    const { better, threshold = DEFAULT_THRESHOLD } = values;
    const { log, diagnostics } = loadExperiments(values, door, AUDIT_AGENDA);
    const name = values.log ? nameOfInput(values.log) : (values.commits ?? 'branches');
    if (log.experiments.length === 0 && log.read_from !== 'open_branches')
      throw new InputError([...diagnostics.printed, located(aboutHistory.empty_log(), name)]);
    // Measurements, and a folder's logs, hold values under no one column.
    const hasValues = log.experiments.some(({ value }) => value != null);
    if (log.columns.metric ? !better : better && !hasValues) refuse(aboutAudit.needs_metric_column());
    return {
      sameness: samenessOf(threshold, [...worksIn(log.experiments), ...landedIn(log)]),
      finish: (sameness) => diagnosed(auditOf(log, sameness, better), [diagnostics]),
    };
  },

  run: (start, flags) =>
    settled(start, flags, (done) => delivered(done, flags, verdictExitCode(done.result, flags))),
});
