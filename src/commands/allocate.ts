import { resolve } from 'node:path';
import { isFlawless } from '../allocate/allocate.js';
import { aboutAllocation } from '../allocate/messages.js';
import { diagnosed, ofRun } from '../base/diagnosed.js';
import type { Finding } from '../base/diagnostics.js';
import { statOf } from '../base/system/files.js';
import { withLock } from '../base/system/lock.js';
import { andThen } from '../ideas/judge/pending.js';
import { EXIT } from '../measure/gates.js';
import { command } from './command.js';
import { checkOutput, delivered, fileOf } from './door/outputs.js';
import { settled } from './door/settling.js';
import { printDiagnostics, type Outcome } from './door/streams.js';
import { toggle, type Input } from './holdings.js';
import { formatsOf } from './render.js';
import { DEFAULT_ALLOCATION, ROUND_ARGUMENTS, ROUND_OPTIONS, roundFrom } from './round.js';
import { ASKING, formatOption, outputOption } from './shared-options.js';

export const allocateCommand = command({
  summary: "pick one of each agent's own candidates",
  description:
    "Pick one of each agent's own candidates under the agenda's caps and targets, and write the allocation with a reason for every outcome.",
  examples: [
    'cohort allocate agenda.yaml candidates -o allocation.json',
    'cohort allocate agenda.yaml candidates --keep allocation.json --only ada --pin ada=c2',
  ],
  arguments: ROUND_ARGUMENTS,
  options: {
    ...ROUND_OPTIONS,
    disable: toggle('give every agent its best candidate, and only report on caps'),
  },
  flags: {
    output: outputOption(
      `the allocation file; .yaml gives YAML, and - is standard output (default: ${DEFAULT_ALLOCATION})`,
    ),
    format: formatOption(formatsOf('allocation')),
    strict: toggle('exit 1 on any fallback, unassigned agent, excess, missed target or warning'),
    ...ASKING,
  },

  start: (values, door) =>
    andThen(roundFrom(values, door, door.ownsProcess ? timeToSearch : undefined), async (round) =>
      diagnosed(await round.allocate(round.agenda), [...round.diagnostics, ofRun(unwritten(values))]),
    ),

  run(start, given) {
    const flags = { ...given, output: given.output ?? DEFAULT_ALLOCATION };
    const run = (): Promise<Outcome> =>
      settled(start, flags, async (pending) => {
        const done = await pending;
        return delivered(done, flags, flags.strict && !isFlawless(done.result) ? EXIT.gateFailed : EXIT.done);
      });
    // The lock is held from reading the file to replacing it, so that no two runs start from the same seats.
    const file = fileOf(flags);
    if (!flags.keep || file === undefined || statOf(file)?.isFile() === false) return run();
    checkOutput(flags);
    return withLock(file, run, (notice) => printDiagnostics([notice]));
  },
});

/**
 * The limit is for the whole run, and writing takes about as long as reading did. But the search
 * always gets half of it, so that slow files cannot leave it none.
 */
function timeToSearch(limit: number): number {
  return Math.max(limit / 2, limit - 2 * process.uptime());
}

function unwritten({ keep, output }: { keep?: Input; output?: string }): Finding[] {
  const isAstray =
    keep && 'path' in keep && output === undefined && resolve(keep.path) !== resolve(DEFAULT_ALLOCATION);
  return isAstray ? [aboutAllocation.kept_file_not_written(keep.path, DEFAULT_ALLOCATION)] : [];
}
