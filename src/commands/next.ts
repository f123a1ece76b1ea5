import { allocationVerdict } from '../allocate/wording.js';
import { toDiagnostic } from '../base/diagnostics.js';
import type { NextOutcome } from '../next/outcome.js';
import { aboutRounds } from '../next/messages.js';
import { callNext } from '../next/next.js';
import { defineCommand, option } from './command.js';
import { deliver, type OutputFlags } from './frontends/outputs.js';
import type { Outcome } from './frontends/streams.js';
import { REPEATED_AGENTS, switchOption, TEXT } from './option-types.js';
import { formatsOf } from './render.js';
import { formatOption, JUDGE_OPTIONS, MEASURE_OPTIONS, VERDICT_GATES } from './shared-options.js';

export const agendaArgument = option(
  '[agenda]',
  TEXT,
  'the agenda, beside which all state is kept (default: agenda.yaml)',
);

export const nextCommand = defineCommand({
  summary: 'run a round step by step, and start the agents yourself',
  description:
    "Take the agenda's round as far as it goes without a model, and print the tasks that are now open. Call it again once they are answered. At the end it says what to merge, and whether the round was varied.",
  examples: ['cohort next', 'cohort next --format tsv', 'cohort next --new'],
  arguments: { agenda: agendaArgument },
  options: {
    new: switchOption('start the next round, from the current commit'),
    choose: option(
      '<agent>',
      REPEATED_AGENTS,
      "make the round's result of this agent's work; may be repeated",
      { conflicts: ['new'] },
    ),
    ...MEASURE_OPTIONS,
    ...JUDGE_OPTIONS,
  },
  flags: { format: formatOption(formatsOf('next')), ...VERDICT_GATES },

  start: (values, frontend) => callNext(values, frontend),

  run: async (start, flags) => deliverRound(await start(), flags),
});

export function deliverRound(
  { result, diagnostics, exitCode, settlingCommand }: NextOutcome,
  flags: OutputFlags,
): Promise<Outcome> {
  // A script reads only the tasks, so its user hears of the allocation on standard error.
  const note =
    result.allocation && flags.format === 'tsv'
      ? [toDiagnostic(aboutRounds.allocated(allocationVerdict(result.allocation)))]
      : [];
  return deliver(
    { result, diagnostics: [...diagnostics, ...note] },
    { ...flags, settles: settlingCommand },
    exitCode,
  );
}
