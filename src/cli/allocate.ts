import type { Command } from 'commander';
import type { AllocateFlags } from '../app/allocate.js';
import { FORMATS } from '../app/formats.js';
import type { Solver } from '../model/problem.js';
import { DEFAULT_TIME_LIMIT, within } from '../solver/deadline.js';
import {
  agentsFlag,
  example,
  fieldFlag,
  formatFlag,
  historyFlag,
  roundFlag,
  seconds,
  withJudge,
} from './flags.js';
import { withProgress } from './progress.js';
import { display, finish } from './streams.js';

/**
 * The limit is for the whole run, and writing takes about as long as reading did. But the search
 * always gets half of it, so that slow files cannot leave it none.
 */
function timeToSearch(limit: number): number {
  return Math.max(limit / 2, limit - 2 * process.uptime());
}

export function addAllocate(program: Command): void {
  const command = program
    .command('allocate')
    .summary("pick one of each agent's own candidates")
    .description(
      "Pick one of each agent's own candidates under the agenda's caps and targets, and write the allocation with a reason for every outcome.",
    )
    .argument('<agenda>', 'the agenda file')
    .argument('<candidates>', "a folder of pools, or a pattern such as 'wt/{agent}/pool.yaml'")
    .option(
      '-o, --output <file>',
      'the allocation file; .yaml gives YAML, and - is standard output',
      'allocation.json',
    )
    .addOption(formatFlag(FORMATS.allocation))
    .addOption(agentsFlag())
    .addOption(roundFlag())
    .addOption(historyFlag())
    .addOption(fieldFlag())
    .option('--disable', 'give every agent its best candidate, and only report on caps')
    .option(
      '--time-limit <seconds>',
      'stop the search in time to finish in about this long',
      seconds,
      DEFAULT_TIME_LIMIT,
    )
    .option('--strict', 'exit 1 on any fallback, unassigned agent, excess, missed target or warning');
  withJudge(command)
    .addHelpText('after', example('cohort allocate agenda.yaml candidates -o allocation.json'))
    .action(async (agenda: string, candidates: string, flags: AllocateFlags) => {
      let working = 'excess';
      // The solver's thread starts first, so that HiGHS loads while the files are read.
      const thread = flags.disable
        ? null
        : (await import('../solver/thread.js')).startSolver({
            ownsProcess: true,
            onProgress: (progress) => (working = progress.working ?? working),
          });
      const solver: Solver = (problem, left) => within(left, (deadline) => thread!.solve(problem, deadline));
      try {
        const { runAllocate } = await import('../app/allocate.js');
        finish(
          await runAllocate(
            agenda,
            candidates,
            flags,
            {
              solver: withProgress(solver, flags.timeLimit, () => working),
              secondsLeft: () => timeToSearch(flags.timeLimit),
            },
            display(),
          ),
        );
      } finally {
        thread?.stop();
      }
    });
}
