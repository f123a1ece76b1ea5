import { join } from 'node:path';
import { statOf } from '../base/system/files.js';
import { measureExitCode } from '../measure/gates.js';
import { defineCommand, option } from './command.js';
import { deliver } from './frontends/outputs.js';
import { MEASURE_OPTIONS } from './measure.js';
import { stepOf } from './next/step.js';
import { switchOption, TEXT } from './option-types.js';
import { formatsOf } from './render.js';
import { formatOption, JUDGE_OPTIONS, VERDICT_GATES } from './shared-options.js';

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

  start: ({ agenda = 'agenda.yaml', ...values }, frontend) =>
    stepOf(statOf(agenda)?.isDirectory() ? join(agenda, 'agenda.yaml') : agenda, values, frontend),

  async run(start, flags) {
    const step = await start();
    const { measurement } = step.result;
    if (!measurement) return deliver(step, flags);
    const { allocation, reports, ideas, patch } = step.folder;
    const changes = measurement.changes ? ['--changes', patch('{agent}')] : [];
    const settles = ['measure', allocation, reports, ...changes, '--ideas', ideas];
    const failOnCollapse = flags.failOnCollapse === true || step.statesLimit;
    return deliver(step, { ...flags, settles }, measureExitCode(measurement, { ...flags, failOnCollapse }));
  },
});
