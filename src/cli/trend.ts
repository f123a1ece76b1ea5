import type { Command } from 'commander';
import type { TrendFlags } from '../app/trend.js';
import { FORMATS } from '../uses/formats.js';
import { example, formatFlag, positiveCount } from './flags.js';
import { display, finish } from './streams.js';

export function addTrend(program: Command): void {
  program
    .command('trend')
    .summary('follow concentration across rounds')
    .description('Show concentration round by round, and name the drift and the missing reports that recur.')
    .argument('<measurements...>', 'files written by measure -o, or a folder of them')
    .addOption(formatFlag(FORMATS.trend))
    .option(
      '--fail-after <k>',
      'exit 1 when the last k conclusive rounds all collapsed, and 3 when k or more rounds are all inconclusive',
      positiveCount,
    )
    .option('--allow-inconclusive', 'exit 0 in place of 3')
    .addHelpText('after', example('cohort trend measurements --fail-after 3'))
    .action(async (paths: string[], flags: TrendFlags) =>
      finish(await (await import('../app/trend.js')).runTrend(paths, flags, display())),
    );
}
