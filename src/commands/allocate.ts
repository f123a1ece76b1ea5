import { isFlawless } from '../allocate/allocate.js';
import { withDiagnostics } from '../base/diagnosed.js';
import { statOf } from '../base/system/files.js';
import { withLock } from '../base/system/lock.js';
import { mapPending } from '../ideas/index.js';
import { nameOfInput } from '../inputs/input.js';
import { EXIT } from '../measure/gates.js';
import { defineCommand } from './command.js';
import { checkOutput, deliver, fileOf } from './frontends/outputs.js';
import { settleAndContinue } from './frontends/settling.js';
import { printNotice, type Outcome } from './frontends/streams.js';
import { switchOption } from './option-types.js';
import { formatsOf } from './render.js';
import { ROUND_ARGUMENTS, ROUND_OPTIONS, startRound } from './round.js';
import { ASK_FLAGS, formatOption, outputOption } from './shared-options.js';

const DEFAULT_ALLOCATION = 'allocation.json';

export const allocateCommand = defineCommand({
  summary: "pick one of each agent's own candidates",
  description:
    "Pick one of each agent's own candidates under the agenda's caps and targets, and write the allocation with a reason for every outcome.",
  examples: [
    'cohort allocate agenda.yaml pools -o allocation.json',
    'cohort allocate agenda.yaml pools --keep allocation.json --only ada --pin ada=c2',
  ],
  arguments: ROUND_ARGUMENTS,
  options: {
    ...ROUND_OPTIONS,
    disable: switchOption('give every agent its best candidate, and only report on caps', {
      heading: 'Tuning',
    }),
  },
  flags: {
    output: outputOption(
      `the allocation file; .yaml gives YAML, and - is standard output (default: the file of --keep, or ${DEFAULT_ALLOCATION})`,
    ),
    format: formatOption(formatsOf('allocation')),
    strict: switchOption('exit 1 on any fallback, unassigned agent, excess, missed target or warning', {
      heading: 'Gates',
    }),
    ...ASK_FLAGS,
  },

  start: (values, frontend) =>
    mapPending(startRound(values, frontend, frontend.ownsProcess), async (round) =>
      withDiagnostics(await round.allocate(round.agenda), round.diagnostics),
    ),

  run(start, given) {
    const flags = {
      ...given,
      output: given.output ?? nameOfInput(given.keep ?? { path: DEFAULT_ALLOCATION }),
    };
    if (given.output === undefined) checkOutput(flags, formatsOf('allocation'));
    const run = (): Promise<Outcome> =>
      settleAndContinue(start, flags, async (pending) => {
        const done = await pending;
        return deliver(done, flags, flags.strict && !isFlawless(done.result) ? EXIT.gateFailed : EXIT.done);
      });
    // The lock is held from reading the file to replacing it, so that no two runs start from the same seats.
    const file = fileOf(flags);
    if (!flags.keep || file === undefined || statOf(file)?.isFile() === false) return run();
    return withLock(file, run, printNotice);
  },
});
