// The agents' pools, and the allocation of those.
import { prepareRound, type PreparedRound } from '../../allocate/round.js';
import { DEFAULT_TIME_LIMIT } from '../../allocate/solver/deadline.js';
import { solverWithStatus } from '../../allocate/solver/status.js';
import { withDiagnostics, type Diagnosed } from '../../base/diagnosed.js';
import { isPresent, readDiscoveredFile } from '../../base/system/files.js';
import { earlierAnswer } from '../../briefs/tasks.js';
import type { Allocation } from '../../formats.js';
import type { HistorySource } from '../../history/campaign.js';
import type { Pending } from '../../ideas/index.js';
import { historyAt } from '../../inputs/history.js';
import { filesOfAgents } from '../../inputs/load.js';
import type { Agenda } from '../../round/agenda.js';
import { candidatesOf, flawOf, isSetback, type Pool } from '../../round/pool.js';
import type { AgentSource } from '../../round/read/authorship.js';
import { readPools } from '../../round/read/pools.js';
import type { RoundContext } from '../context.js';
import { settledSoFar } from '../prompts/judge.js';
import { bytesAt } from './files.js';
import type { RoundFolder } from './folder.js';

/** The first pools count until there is an allocation, even one after which some agents replan. */
export const needsFirstPools = ({ allocation, folder }: RoundContext): boolean =>
  !allocation && !isPresent(folder.firstAllocation);

export const rosterOf = ({ agenda }: RoundContext): string[] => [...agenda.roster!.keys()];

export const historyOf = ({ folder }: RoundContext): HistorySource[] => historyAt([{ path: folder.rounds }]);

export function preparePools(round: RoundContext): Pending<PreparedRound> {
  const { folder, agendaFile, reporter } = round;
  const solver = solverWithStatus(reporter, DEFAULT_TIME_LIMIT);
  return prepareRound({
    agenda: agendaFile,
    round: folder.round,
    pools: filesOfAgents({ path: folder.pools }),
    mayBeEmpty: true,
    history: historyOf(round),
    solve: (problem) => solver(problem, DEFAULT_TIME_LIMIT),
  });
}

/** Allocates the pools as they stand, by the judge's answers so far. */
export async function allocatePools(round: RoundContext): Promise<Diagnosed<Allocation>> {
  const pending = preparePools(round);
  const { ideaIndex } = await settledSoFar(round, pending.ideaIndex);
  const { agenda, allocate, diagnostics } = pending.finish(ideaIndex);
  return withDiagnostics(await allocate(agenda), diagnostics);
}

/** An empty answer is how a task is given up, so its agent is asked no more. */
export function hasGivenUp(answer: string): boolean {
  return bytesAt(answer)?.toString().trim() === '';
}

/** Where the code is split, nobody plans again. */
export function agentsToReplan(folder: RoundFolder, { assignments, parts }: Allocation): string[] {
  return (parts ? [] : assignments)
    .filter(isSetback)
    .map(({ agent }) => agent)
    .filter(
      (agent) => !hasGivenUp(folder.answer('plan', agent)) && !hasGivenUp(folder.answer('mend', agent)),
    );
}

export const answerOf = (agent: string, path: string): AgentSource => ({
  agent,
  pathDecides: true,
  name: path,
  ...readDiscoveredFile(path),
});

function poolAt(agent: string, path: string, agenda: Agenda): Pool {
  return readPools([answerOf(agent, path)], agenda, [agent]).pools.find((pool) => pool.agent === agent)!;
}

/** A mended or replanned pool replaces the earlier one only if it has a usable candidate. */
export function hasUsableCandidate(agent: string, path: string, agenda: Agenda): boolean {
  return candidatesOf(poolAt(agent, path, agenda)).some((candidate) => flawOf(candidate, agenda) === null);
}

export function quoteAnswer(agent: string, path: string, agenda: Agenda): string[] {
  return earlierAnswer(poolAt(agent, path, agenda), String(bytesAt(path) ?? ''));
}
