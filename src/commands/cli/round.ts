// What allocate and sweep both take, and the files that it names.
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Solver } from '../../allocate/problem.js';
import type { AllocateRequest } from '../../allocate/round.js';
import { defaultSolver } from '../../allocate/solver/solver.js';
import type { SteeringRequest } from '../../allocate/steering.js';
import { isPresent } from '../../base/system/files.js';
import type { Allocation } from '../../formats.js';
import type { Amount } from '../../round/agenda.js';
import {
  agentList,
  agentsFlag,
  amount,
  fieldFlag,
  historyFlag,
  pair,
  roundFlag,
  type HistoryFlags,
} from './flags.js';
import { filesOfAgents, load } from './inputs.js';
import { withJudge, type JudgeFlags } from './judge.js';
import type { OutputFlags } from './outputs.js';
import { withProgress } from './progress.js';

export interface RoundFlags extends JudgeFlags, HistoryFlags, OutputFlags, Omit<SteeringRequest, 'keep'> {
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly keep?: string;
  readonly timeLimit: number;
}

const choice = (value: string, earlier: [string, string][] = []): [string, string][] => [
  ...earlier,
  pair(value, 'AGENT=CANDIDATE, as in ada=c2'),
];

function cap(value: string, earlier: [string, Amount][] = []): [string, Amount][] {
  const [axis, written] = pair(value, 'AXIS=N, as in idea=2');
  return [...earlier, [axis, amount(written)]];
}

export function withRound(command: Command): Command {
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

function solverFor(limit: number): Solver {
  let working = 'excess';
  const solver = defaultSolver({
    ownsProcess: true,
    onProgress: (progress) => (working = progress.working ?? working),
  });
  return withProgress(solver, limit, () => working);
}

export async function requestFrom(
  agendaPath: string,
  poolsPath: string,
  flags: RoundFlags,
  secondsLeft: () => number,
): Promise<{ request: AllocateRequest; named: string[] }> {
  const agenda = load(agendaPath, ['agenda']);
  const pools = filesOfAgents(poolsPath, [
    ...(flags.agents ?? agenda.agenda.roster?.keys() ?? []),
    ...(flags.only ?? []),
  ]);
  const history = flags.history && (await import('./history.js')).loadSources(flags.history, flags.field);
  return {
    request: {
      ...flags,
      solver: solverFor(flags.timeLimit),
      secondsLeft,
      agenda,
      pools,
      history: history?.sources,
      keep: keptBy(flags),
    },
    named: [agendaPath, ...(history?.files ?? [])],
  };
}

/** The file that is both kept and written need not be there yet, so that the first agent to finish needs no special call. */
function keptBy({ keep, output }: RoundFlags): Allocation | null | undefined {
  if (keep === undefined) return undefined;
  const isFirst = output !== undefined && resolve(keep) === resolve(output) && !isPresent(keep);
  return isFirst ? null : load(keep, ['allocation']).allocation;
}
