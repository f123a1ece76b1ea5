import { sweepCaps } from '../allocate/sweep.js';
import { andThen } from '../ideas/judge/pending.js';
import { command, required } from './command.js';
import { delivered } from './door/outputs.js';
import { settled } from './door/settling.js';
import { TEXT } from './holdings.js';
import { formatsOf } from './render.js';
import { ROUND_ARGUMENTS, ROUND_OPTIONS, roundFrom } from './round.js';
import { ASKING, formatOption, outputOption } from './shared-options.js';

export const sweepCommand = command({
  summary: 'show what variety costs at each cap',
  description:
    'Allocate under each cap on one axis, from 1 up to where it stops binding. No allocation is written.',
  examples: ['cohort sweep agenda.yaml candidates --axis idea'],
  arguments: ROUND_ARGUMENTS,
  options: { axis: required('<name>', TEXT, 'the axis whose cap is varied'), ...ROUND_OPTIONS },
  flags: {
    output: outputOption('also write the sweep to this file'),
    format: formatOption(formatsOf('sweep')),
    ...ASKING,
  },
  start: (values, door) => andThen(roundFrom(values, door), (round) => sweepCaps(round, values.axis)),
  run: (start, flags) => settled(start, flags, async (sweep) => delivered(await sweep, flags)),
});
