import type { Command } from 'commander';
import type { MeasureFlags } from '../app/measure.js';
import { statedLimits } from '../model/agenda.js';
import { FORMATS } from '../uses/formats.js';
import {
  amount,
  baseFlag,
  branchesFlag,
  example,
  formatFlag,
  fraction,
  roundFlag,
  withJudge,
} from './flags.js';
import { display, finish } from './streams.js';

type Flags = Omit<MeasureFlags, 'limits'> & { maxHhi?: number; maxGap?: number; maxShare?: number };

export function addMeasure(program: Command): void {
  const command = program
    .command('measure')
    .summary('compare concentration as planned and as built')
    .description(
      'Compare concentration (HHI) as planned and as built, and name the cause of a collapse. Any --max-hhi, --max-gap or --max-share turns the collapse gate on, and drops the default limits.',
    )
    .argument('<plan>', 'an allocation, or an agenda whose agents have planned labels')
    .argument(
      '[reports]',
      "a folder of reports, or a pattern such as 'wt/{agent}/report.yaml'; optional with --changes or --branches",
    )
    .option('-o, --output <file>', 'also write the measurement to this file')
    .addOption(formatFlag(FORMATS.measurement))
    .addOption(roundFlag())
    .option(
      '--changes <pattern>',
      "take evidence from worktrees or diffs, as in 'wt/{agent}' or 'diffs/{agent}.patch'",
    )
    .addOption(branchesFlag().conflicts('changes'))
    .addOption(baseFlag())
    .option('--fail-on-collapse', 'exit 1 on a collapse, and 3 where that cannot be told')
    .option('--max-hhi <limit>', 'the highest HHI that passes', fraction)
    .option('--max-gap <limit>', 'the most that actual HHI may exceed planned HHI', fraction)
    .option('--max-share <share>', 'the largest share of agents in one category', fraction)
    .option('--max-missing <amount>', 'exit 1 on more missing reports than this count or share', amount)
    .option('--allow-inconclusive', 'exit 0 in place of 3')
    .option('--no-fail', 'turn every gate off');
  withJudge(command)
    .addHelpText('after', example('cohort measure allocation.json reports --fail-on-collapse'))
    .action(
      async (plan: string, reports: string | undefined, { maxHhi, maxGap, maxShare, ...flags }: Flags) => {
        const limits = statedLimits({ max_hhi: maxHhi, max_gap: maxGap, max_share: maxShare });
        const { runMeasure } = await import('../app/measure.js');
        finish(await runMeasure(plan, reports, { ...flags, limits }, display()));
      },
    );
}
