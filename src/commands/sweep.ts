import { sweepCaps } from '../allocate/sweep.js';
import { mapPending } from '../ideas/index.js';
import { defineCommand, requiredOption } from './command.js';
import { deliver } from './frontends/outputs.js';
import { settleAndContinue } from './frontends/settling.js';
import { TEXT } from './option-types.js';
import { formatsOf } from './render.js';
import { ROUND_ARGUMENTS, ROUND_OPTIONS, startRound } from './round.js';
import { ASK_FLAGS, formatOption, outputOption } from './shared-options.js';

export const sweepCommand = defineCommand({
  summary: 'show what variety costs at each cap',
  description:
    'Allocate under each cap on one axis, from 1 up to where it stops binding. No allocation is written.',
  examples: ['cohort sweep agenda.yaml pools --axis idea'],
  arguments: ROUND_ARGUMENTS,
  options: { axis: requiredOption('<name>', TEXT, 'the axis whose cap is varied'), ...ROUND_OPTIONS },
  flags: {
    output: outputOption('also write the sweep to this file'),
    format: formatOption(formatsOf('sweep')),
    ...ASK_FLAGS,
  },
  start: (values, frontend) =>
    mapPending(startRound(values, frontend), (round) => sweepCaps(round, values.axis)),
  run: (start, flags) => settleAndContinue(start, flags, async (sweep) => deliver(await sweep, flags)),
});
