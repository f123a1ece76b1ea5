import type { Command } from 'commander';
import type { AuditFlags } from '../app/audit.js';
import { FORMATS } from '../uses/formats.js';
import { baseFlag, branchesFlag, example, fieldFlag, formatFlag, similarity, withJudge } from './flags.js';
import { display, finish } from './streams.js';

export function addAudit(program: Command): void {
  const command = program
    .command('audit')
    .summary('find the repeated ideas in a log, or in branches')
    .description('Say how many of your experiments were the same one. It needs no agenda and no labels.')
    .argument('[log]', 'an experiment log, oldest row first: CSV, TSV, JSON Lines, or a JSON or YAML list')
    .addOption(fieldFlag())
    .addOption(branchesFlag())
    .addOption(baseFlag())
    .option('-o, --output <file>', 'also write the audit to this file')
    .addOption(formatFlag(FORMATS.audit))
    .option(
      '--threshold <similarity>',
      'from which words make two texts one idea; higher joins fewer',
      similarity,
    )
    .option('--fail-on-collapse', 'exit 1 where a round collapsed, and 3 where that cannot be told')
    .option('--allow-inconclusive', 'exit 0 in place of 3');
  withJudge(command)
    .addHelpText(
      'after',
      example(
        'cohort audit results.tsv --field agent=member',
        "cohort audit --branches 'try/{agent}' --base main",
      ),
    )
    .action(async (path: string | undefined, flags: AuditFlags) =>
      finish(await (await import('../app/audit.js')).runAudit(path, flags, display())),
    );
}
