// What allocate and sweep both take, and the round that they make of it.
import { resolve } from 'node:path';
import { aboutAllocation } from '../allocate/messages.js';
import type { Solver } from '../allocate/problem.js';
import { prepareRound, type PreparedRound } from '../allocate/round.js';
import { DEFAULT_TIME_LIMIT, withDeadline } from '../allocate/solver/deadline.js';
import { solverWithStatus } from '../allocate/solver/status.js';
import { refuse } from '../base/diagnostics.js';
import { isPresent, statOf } from '../base/system/files.js';
import type { AgendaFile, Allocation, PoolFile } from '../formats.js';
import type { Pending } from '../ideas/index.js';
import { nameOfInput } from '../inputs/input.js';
import { filesOfAgents, loadDocument } from '../inputs/load.js';
import { areOtherRounds } from '../round/read/plan.js';
import { option, requiredOption, type Frontend, type OptionValues } from './command.js';
import type { OutputFlags } from './frontends/outputs.js';
import {
  AGENTS,
  AMOUNT,
  documentsByAgent,
  inputOf,
  pairsOf,
  SECONDS,
  simpleType,
  TEXT,
} from './option-types.js';
import { agentsOption, HISTORY_OPTIONS, IDEAS_OPTIONS, roundOption } from './shared-options.js';

const CHOICES = pairsOf(
  TEXT,
  'a record from agent to a candidate, or a list of them',
  'AGENT=CANDIDATE, as in ada=c2',
);

export const ROUND_ARGUMENTS = {
  agenda: requiredOption('<agenda>', inputOf<AgendaFile>('an object'), 'the agenda file'),
  pools: requiredOption(
    '<pools>',
    documentsByAgent<PoolFile>(),
    "a folder of pools, or a pattern such as 'wt/{agent}/pool.yaml'",
  ),
};

export const ROUND_OPTIONS = {
  agents: agentsOption,
  round: roundOption,
  pin: option('<agent=candidate>', CHOICES, 'give an agent this candidate; may be repeated'),
  forbid: option('<agent=candidate>', CHOICES, 'never give an agent this candidate; may be repeated'),
  cap: option(
    '<axis=n>',
    pairsOf(AMOUNT, `a record from axis to ${AMOUNT.expected}`, `AXIS=N, where N is ${AMOUNT.expected}`),
    "in place of the agenda's cap on an axis; may be repeated",
  ),
  keep: option(
    '<allocation>',
    inputOf<Allocation>('an allocation'),
    'keep the assignments in this file, but for those of --only',
    { needs: ['only'] },
  ),
  only: option('<a,b>', AGENTS, 'with --keep, the agents to allocate anew', { needs: ['keep'] }),
  ...HISTORY_OPTIONS,
  ...IDEAS_OPTIONS,
  timeLimit: option(
    '<seconds>',
    SECONDS,
    `stop a search in time to finish in about this long (default: ${DEFAULT_TIME_LIMIT})`,
    { heading: 'Tuning' },
  ),
  solver: option(
    null,
    simpleType<Solver>('a function', (given) => typeof given === 'function'),
    'in place of our own',
  ),
};

type RoundValues = OptionValues<typeof ROUND_ARGUMENTS & typeof ROUND_OPTIONS> & Pick<OutputFlags, 'output'>;

/** `isAllocating` where the run is the command that writes one allocation. */
export function startRound(
  values: RoundValues,
  frontend: Frontend,
  isAllocating = false,
): Pending<PreparedRound> {
  const { agents, only = [], history, field, solver, timeLimit = DEFAULT_TIME_LIMIT } = values;
  const agenda = loadDocument(values.agenda, ['agenda']);
  const solve = solver ? withDeadline(solver) : solverWithStatus(frontend, timeLimit);
  return prepareRound({
    ...values,
    agenda,
    pools: filesOfAgents(values.pools, [...(agents ?? agenda.agenda.roster?.keys() ?? []), ...only]),
    history: history && frontend.readers!.historyAt(history, field),
    keep: keptAllocation(values, values.round ?? agenda.agenda.round, isAllocating),
    solve: (problem) => solve(problem, isAllocating ? timeToSearch(timeLimit) : timeLimit),
  });
}

/** The file that is both kept and written need not be there yet, so that the first agent to finish needs no special call. */
function keptAllocation(
  { keep, output }: RoundValues,
  round: string | null,
  isAllocating: boolean,
): Allocation | null | undefined {
  if (!keep) return undefined;
  const path = nameOfInput(keep);
  if (isAllocating && resolve(output ?? path) === resolve(path) && !isPresent(path)) return null;
  const { allocation } = loadDocument(keep, ['allocation']);
  const isWrittenBack = isAllocating && output === undefined;
  if (isWrittenBack && areOtherRounds(round, allocation.round))
    refuse(aboutAllocation.keeps_other_round(allocation.round!, round!), path);
  if (isWrittenBack && !statOf(path)?.isFile()) refuse(aboutAllocation.keeps_a_stream(), path);
  return allocation;
}

/**
 * The limit is for the whole run, and writing takes about as long as reading did. But the search
 * always gets half of it, so that slow files cannot leave it none.
 */
function timeToSearch(limit: number): number {
  return Math.max(limit / 2, limit - 2 * process.uptime());
}
