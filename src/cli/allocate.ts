import type { Command } from 'commander';
import type { AllocateFlags, SweepFlags } from '../app/allocate.js';
import type { Amount } from '../model/agenda.js';
import type { Solver } from '../model/problem.js';
import { DEFAULT_TIME_LIMIT } from '../solver/deadline.js';
import { defaultSolver } from '../solver/solver.js';
import { FORMATS } from '../uses/formats.js';
import {
  agentList,
  agentsFlag,
  amount,
  example,
  fieldFlag,
  formatFlag,
  historyFlag,
  pair,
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

function solverFor(limit: number): Solver {
  let working = 'excess';
  const solver = defaultSolver({
    ownsProcess: true,
    onProgress: (progress) => (working = progress.working ?? working),
  });
  return withProgress(solver, limit, () => working);
}

const choice = (value: string, earlier: [string, string][] = []): [string, string][] => [
  ...earlier,
  pair(value, 'AGENT=CANDIDATE, as in ada=c2'),
];

function cap(value: string, earlier: [string, Amount][] = []): [string, Amount][] {
  const [axis, written] = pair(value, 'AXIS=N, as in idea=2');
  return [...earlier, [axis, amount(written)]];
}

/** What allocate and sweep both take. */
function withRound(command: Command): Command {
  return withJudge(
    command
      .argument('<agenda>', 'the agenda file')
      .argument('<candidates>', "a folder of pools, or a pattern such as 'wt/{agent}/pool.yaml'")
      .addOption(agentsFlag())
      .addOption(roundFlag())
      .option('--pin <agent=candidate>', 'give an agent this candidate; may be repeated', choice)
      .option('--forbid <agent=candidate>', 'never give an agent this candidate; may be repeated', choice)
      .option('--cap <axis=n>', "in place of the agenda's cap on an axis; may be repeated", cap)
      .option('--keep <allocation>', 'keep the assignments in this file, but for those of --only')
      .option('--only <a,b>', 'with --keep, the agents to allocate anew', agentList)
      .addOption(historyFlag())
      .addOption(fieldFlag()),
  );
}

export function addAllocate(program: Command): void {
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
    .action(async (agenda: string, candidates: string, flags: AllocateFlags) => {
      const search = { solver: solverFor(flags.timeLimit), secondsLeft: () => timeToSearch(flags.timeLimit) };
      finish(
        await (await import('../app/allocate.js')).runAllocate(agenda, candidates, flags, search, display()),
      );
    });
}

export function addSweep(program: Command): void {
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
    .action(async (agenda: string, candidates: string, flags: SweepFlags) => {
      const search = { solver: solverFor(flags.timeLimit), secondsLeft: () => flags.timeLimit };
      finish(
        await (await import('../app/allocate.js')).runSweep(agenda, candidates, flags, search, display()),
      );
    });
}
