import { Option, type Command } from 'commander';
import { verdictExitCode, type VerdictGates } from '../../measure/gates.js';
import { BETTER, type Better } from '../../round/metric.js';
import { auditAgenda, auditLog } from '../uses/audit.js';
import { FORMATS } from '../uses/formats.js';
import { loadExperiments, withSources, type SourceFlags } from './experiments.js';
import { example, formatFlag } from './flags.js';
import { settled, withJudge, type JudgeFlags } from './judge.js';
import { checkOutput, delivered, type OutputFlags } from './outputs.js';
import { finishing, type Outcome } from './streams.js';

interface AuditFlags extends SourceFlags, JudgeFlags, OutputFlags, VerdictGates {
  readonly better?: Better;
}

export function add(program: Command): void {
  const command = withSources(program.command('audit'))
    .summary('find the repeated ideas in branches, commits or a log')
    .description('Say how many of your experiments were the same one. It needs no agenda and no labels.')
    .addOption(
      new Option('--better <way>', 'with --field metric=COLUMN, gives each idea its best').choices(BETTER),
    )
    .option('-o, --output <file>', 'also write the audit to this file')
    .addOption(formatFlag(FORMATS.audit))
    .option('--fail-on-collapse', 'exit 1 where a round collapsed, and 3 where that cannot be told')
    .option('--fail-if-unsure', 'exit 3 where the verdict rests on a guess, green or red')
    .option('--allow-inconclusive', 'exit 0 on an inconclusive verdict');
  withJudge(command)
    .addHelpText('after', example('cohort audit', 'cohort audit results.tsv --field agent=member'))
    .action(finishing(runAudit));
}

async function runAudit(path: string | undefined, flags: AuditFlags): Promise<Outcome> {
  checkOutput(flags);
  const loaded = await loadExperiments(path, flags, auditAgenda());
  return settled(auditLog({ ...flags, ...loaded }), flags, (audit) =>
    delivered(audit, flags, verdictExitCode(audit.result, flags), loaded.files),
  );
}
