import type { Command } from 'commander';
import { triedExitCode } from '../../measure/gates.js';
import { FORMATS } from '../uses/formats.js';
import { triedBefore } from '../uses/tried.js';
import { loadExperiments, withSources, type SourceFlags } from './experiments.js';
import { example, formatFlag, positiveCount } from './flags.js';
import { settled, withJudge, type JudgeFlags } from './judge.js';
import { delivered, type OutputFlags } from './outputs.js';
import { finishing, type Outcome } from './streams.js';

interface TriedFlags extends SourceFlags, JudgeFlags, OutputFlags {
  readonly tries?: number;
}

export function add(program: Command): void {
  const command = withSources(
    program.command('tried').argument('<text>', 'the change that you mean to make, in a sentence'),
  )
    .summary('say whether an idea was tried before')
    .description(
      'Print the nearest earlier work, with its outcome and lesson. Exits 1 where the idea is closed, or in progress on a branch.',
    )
    .option('--tries <n>', 'how often an idea must not have helped, to be closed (default: 1)', positiveCount)
    .addOption(formatFlag(FORMATS.tried));
  withJudge(command)
    .addHelpText('after', example('cohort tried "Cache query results in memory" results.tsv'))
    .action(finishing(runTried));
}

async function runTried(text: string, path: string | undefined, flags: TriedFlags): Promise<Outcome> {
  const loaded = await loadExperiments(path, flags, null);
  return settled(triedBefore({ ...flags, ...loaded, text }), flags, (tried) =>
    delivered(tried, flags, triedExitCode(tried.result)),
  );
}
