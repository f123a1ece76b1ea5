import type { Command } from 'commander';
import { verdictExitCode, type VerdictGates } from '../gate/exit-codes.js';
import type { ChangeFlags } from '../git/places.js';
import { readNamed } from '../io/files.js';
import { finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import { MAX_LOG_BYTES } from '../read/limits.js';
import type { Overrides } from '../read/log/columns.js';
import { auditAgenda, auditLog, loadedLog } from '../uses/audit.js';
import { FORMATS } from '../uses/formats.js';
import { logSource } from '../uses/sources.js';
import { baseFlag, branchesFlag, example, fieldFlag, formatFlag, similarity } from './flags.js';
import { settled, withJudge, type JudgeFlags } from './judge.js';
import { checkOutput, delivered, type OutputFlags } from './outputs.js';
import { finishing, type Outcome } from './streams.js';

interface AuditFlags extends JudgeFlags, OutputFlags, Pick<ChangeFlags, 'branches' | 'base'>, VerdictGates {
  readonly field?: Overrides;
  readonly threshold?: number;
}

export function add(program: Command): void {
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
    .option('--fail-if-unsure', 'exit 3 where the verdict rests on a guess, green or red')
    .option('--allow-inconclusive', 'exit 0 on an inconclusive verdict');
  withJudge(command)
    .addHelpText(
      'after',
      example(
        'cohort audit results.tsv --field agent=member',
        "cohort audit --branches 'try/{agent}' --base main",
      ),
    )
    .action(finishing(runAudit));
}

async function runAudit(path: string | undefined, flags: AuditFlags): Promise<Outcome> {
  checkOutput(flags);
  if ((path === undefined) === (flags.branches === undefined)) refuse(finding('needs_log'));
  if (flags.base !== undefined && path !== undefined) refuse(finding('needs_changes'));
  const loaded =
    path === undefined
      ? (await import('../git/branch-log.js')).logOfBranches(flags, auditAgenda())
      : loadedLog(logSource({ name: path, ...readNamed(path, MAX_LOG_BYTES) }, flags.field));

  return settled(auditLog({ ...flags, ...loaded, name: path ?? flags.branches! }), flags, (audit) =>
    delivered(audit, flags, verdictExitCode(audit.result, flags), path === undefined ? [] : [path]),
  );
}
