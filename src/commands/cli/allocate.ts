import { resolve } from 'node:path';
import type { Command } from 'commander';
import { aboutAllocation } from '../../allocate/messages.js';
import { allocateRound, prepared } from '../../allocate/round.js';
import { DEFAULT_TIME_LIMIT } from '../../allocate/solver/deadline.js';
import { ofRun } from '../../base/diagnosed.js';
import { statOf } from '../../base/system/files.js';
import { withLock } from '../../base/system/lock.js';
import { EXIT, isFlawless } from '../../measure/gates.js';
import { FORMATS } from '../uses/formats.js';
import { example, formatFlag, seconds } from './flags.js';
import { settled } from './judge.js';
import { checkOutput, delivered, fileOf } from './outputs.js';
import { requestFrom, withRound, type RoundFlags } from './round.js';
import { finishing, printDiagnostics, type Outcome } from './streams.js';

interface AllocateFlags extends RoundFlags {
  readonly disable?: boolean;
  readonly strict?: boolean;
}

export function add(program: Command): void {
  withRound(program.command('allocate'))
    .summary("pick one of each agent's own candidates")
    .description(
      "Pick one of each agent's own candidates under the agenda's caps and targets, and write the allocation with a reason for every outcome.",
    )
    .option(
      '-o, --output <file>',
      'the allocation file; .yaml gives YAML, and - is standard output',
      'allocation.json',
    )
    .addOption(formatFlag(FORMATS.allocation))
    .option('--disable', 'give every agent its best candidate, and only report on caps')
    .option(
      '--time-limit <seconds>',
      'stop the search in time to finish in about this long',
      seconds,
      DEFAULT_TIME_LIMIT,
    )
    .option('--strict', 'exit 1 on any fallback, unassigned agent, excess, missed target or warning')
    .addHelpText(
      'after',
      example(
        'cohort allocate agenda.yaml candidates -o allocation.json',
        'cohort allocate agenda.yaml candidates --keep allocation.json --only ada --pin ada=c2',
      ),
    )
    .action(finishing(runAllocate));
}

/**
 * The limit is for the whole run, and writing takes about as long as reading did. But the search
 * always gets half of it, so that slow files cannot leave it none.
 */
function timeToSearch(limit: number): number {
  return Math.max(limit / 2, limit - 2 * process.uptime());
}

async function runAllocate(
  agenda: string,
  pools: string,
  flags: AllocateFlags,
  command: Command,
): Promise<Outcome> {
  checkOutput(flags);
  const { keep, output = '' } = flags;
  const isAstray =
    keep && command.getOptionValueSource('output') === 'default' && resolve(keep) !== resolve(output);
  const unwritten = isAstray ? [aboutAllocation.kept_file_not_written(keep, output)] : [];
  const run = async (): Promise<Outcome> => {
    const { request, named } = await requestFrom(agenda, pools, flags, () => timeToSearch(flags.timeLimit));
    return settled(prepared(request), flags, async (round) => {
      const allocated = await allocateRound({
        ...round,
        diagnostics: [...round.diagnostics, ofRun(unwritten)],
      });
      const exitCode = flags.strict && !isFlawless(allocated.result) ? EXIT.gateFailed : EXIT.done;
      return delivered(allocated, flags, exitCode, named);
    });
  };
  // The lock is held from reading the file to replacing it, so that no two runs start from the same seats.
  const file = fileOf(flags);
  if (flags.keep === undefined || file === undefined || statOf(file)?.isFile() === false) return run();
  return withLock(file, run, (notice) => printDiagnostics([notice]));
}
