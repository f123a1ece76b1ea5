import type { Command } from 'commander';
import { prepared } from '../../allocate/round.js';
import { DEFAULT_TIME_LIMIT } from '../../allocate/solver/deadline.js';
import { sweepCaps } from '../../allocate/sweep.js';
import { EXIT } from '../../measure/gates.js';
import { FORMATS } from '../uses/formats.js';
import { example, formatFlag, seconds } from './flags.js';
import { settled } from './judge.js';
import { checkOutput, delivered } from './outputs.js';
import { requestFrom, withRound, type RoundFlags } from './round.js';
import { finishing, type Outcome } from './streams.js';

interface SweepFlags extends RoundFlags {
  readonly axis: string;
}

export function add(program: Command): void {
  withRound(program.command('sweep'))
    .summary('show what variety costs at each cap')
    .description(
      'Allocate under each cap on one axis, from 1 up to where it stops binding. No allocation is written.',
    )
    .requiredOption('--axis <name>', 'the axis whose cap is varied')
    .option('-o, --output <file>', 'also write the sweep to this file')
    .addOption(formatFlag(FORMATS.sweep))
    .option('--time-limit <seconds>', 'for the search at each cap', seconds, DEFAULT_TIME_LIMIT)
    .addHelpText('after', example('cohort sweep agenda.yaml candidates --axis idea'))
    .action(finishing(runSweep));
}

async function runSweep(agenda: string, pools: string, flags: SweepFlags): Promise<Outcome> {
  checkOutput(flags);
  const { request, named } = await requestFrom(agenda, pools, flags, () => flags.timeLimit);
  const inputs = flags.keep ? [...named, flags.keep] : named;
  return settled(prepared(request), flags, async (round) =>
    delivered(await sweepCaps(round, flags.axis), flags, EXIT.done, inputs),
  );
}
