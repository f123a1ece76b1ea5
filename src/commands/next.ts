import { callNext } from '../next/next.js';
import { defineCommand, option } from './command.js';
import { deliver } from './frontends/outputs.js';
import { switchOption, TEXT } from './option-types.js';
import { formatsOf } from './render.js';
import { formatOption, JUDGE_OPTIONS, MEASURE_OPTIONS, VERDICT_GATES } from './shared-options.js';

export const nextCommand = defineCommand({
  summary: 'run a round: print what is now wanted from whom',
  description:
    "Take the agenda's round as far as it goes without a model, and print the tasks that are now open. Call it again once they are answered. At the end it shows the measurement, and exits as measure would.",
  examples: ['cohort next', 'cohort next --format tsv', 'cohort next --new'],
  arguments: {
    agenda: option('[agenda]', TEXT, 'the agenda, beside which all state is kept (default: agenda.yaml)'),
  },
  options: {
    new: switchOption('start the next round, from the current commit'),
    ...MEASURE_OPTIONS,
    ...JUDGE_OPTIONS,
  },
  flags: { format: formatOption(formatsOf('next')), ...VERDICT_GATES },

  start: (values, frontend) => callNext(values, frontend),

  async run(start, flags) {
    const { exitCode, settlingArguments, ...done } = await start();
    return deliver(done, { ...flags, settles: settlingArguments }, exitCode);
  },
});
