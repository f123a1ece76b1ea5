// What the steps before the build share: the briefs, the agents' pools, and the allocation of those.
import { dirname } from 'node:path';
import { prepareRound, type PreparedRound } from '../allocate/round.js';
import { DEFAULT_TIME_LIMIT } from '../allocate/solver/deadline.js';
import { solverWithStatus } from '../allocate/solver/status.js';
import { withDiagnostics, type Diagnosed } from '../base/diagnosed.js';
import { withNotesOnce } from '../base/diagnostics.js';
import { isPresent, readDiscoveredFile } from '../base/system/files.js';
import { createBriefWriter, type BriefRequest } from '../briefs/brief.js';
import { earlierAnswer } from '../briefs/tasks.js';
import { SHOWN_LESSONS, type KeptWork } from '../briefs/tried.js';
import type { Allocation } from '../formats.js';
import { campaignOf, historyBefore } from '../history/campaign.js';
import type { Pending } from '../ideas/index.js';
import { readIdeasFile } from '../ideas/system/index.js';
import { historyAt } from '../inputs/history.js';
import { filesOfAgents } from '../inputs/load.js';
import { readStart, readWorks } from '../inputs/round-folder.js';
import { json } from '../output/data.js';
import type { Agenda } from '../round/agenda.js';
import { candidatesOf, flawOf, isSetback, type Pool } from '../round/pool.js';
import type { AgentSource } from '../round/read/authorship.js';
import { readPools } from '../round/read/pools.js';
import { gitOf, oncePerPass, type RoundContext } from './context.js';
import { bytesAt, writeIfChanged } from './files.js';
import type { RoundFolder } from './folder.js';
import { holdsResult } from './git/trees.js';
import { settledSoFar } from './judge.js';

export const isAllocated = ({ folder }: RoundContext): boolean => isPresent(folder.allocation);

/** The first pools count until there is an allocation, even one after which some agents replan. */
export const needsFirstPools = (round: RoundContext): boolean =>
  !isAllocated(round) && !isPresent(round.folder.firstAllocation);

export const rosterOf = ({ agenda }: RoundContext): string[] => [...agenda.agenda.roster!.keys()];

const historyOf = oncePerPass(({ folder }) => historyAt([{ path: folder.rounds }]));

export function briefWriterFor(round: RoundContext, from: BriefRequest['from']): (agent: string) => string {
  const { folder } = round;
  return createBriefWriter({
    from,
    replan: from.kind === 'allocation',
    round: folder.round,
    earlier: historyBefore(historyOf(round), folder.round).earlier,
    ideas: readIdeasFile(folder.ideas).entries,
    kept: keptLessons(round),
  });
}

/** Returns the lessons of the works that earlier rounds kept, latest first, where this round's start holds those works. */
function keptLessons(round: RoundContext): KeptWork[] {
  const git = gitOf(round);
  if (!git) return [];
  const lessons: KeptWork[] = [];
  for (const { name, measurement } of campaignOf(historyOf(round)).rounds.toReversed()) {
    const { work = [], result } = measurement;
    const kept = work.flatMap(({ agent, text, lesson }) =>
      lesson && result?.kept.includes(agent) ? { text: text ?? '', lesson } : [],
    );
    if (kept.length === 0 || lessons.length >= SHOWN_LESSONS) continue;
    const commit = readWorks(dirname(name))?.result?.commit;
    const start = readStart(dirname(name))?.git?.base;
    if (
      commit &&
      start &&
      git.repository.commit(commit) &&
      holdsResult(git.repository, git.base, start, commit)
    )
      lessons.push(...kept);
  }
  return lessons;
}

export const planningBriefs = oncePerPass((round) => briefWriterFor(round, round.agenda));

export function preparePools(round: RoundContext): Pending<PreparedRound> {
  const { folder, agenda, reporter } = round;
  const solver = solverWithStatus(reporter, DEFAULT_TIME_LIMIT);
  return prepareRound({
    agenda,
    round: folder.round,
    pools: filesOfAgents({ path: folder.pools }),
    mayBeEmpty: true,
    history: historyOf(round),
    solve: (problem) => solver(problem, DEFAULT_TIME_LIMIT),
  });
}

/** Allocates the pools as they stand, by the judge's answers so far. */
export async function allocatePools(
  round: RoundContext,
): Promise<Diagnosed<Allocation> & { hasJudgeFailed: boolean }> {
  const pending = preparePools(round);
  const ideaIndex = await settledSoFar(round, pending.ideaIndex);
  const { agenda, allocate, diagnostics } = pending.finish(ideaIndex);
  return {
    ...withDiagnostics(await allocate(agenda), diagnostics),
    hasJudgeFailed: ideaIndex.judge === 'failed',
  };
}

export async function saveAllocation(
  round: RoundContext,
  { result, diagnostics }: Diagnosed<Allocation>,
): Promise<void> {
  await writeIfChanged(round.folder.allocation, json(result));
  round.diagnostics.push(...withNotesOnce(diagnostics));
}

/** An empty answer is how a task is given up, so its agent is asked no more. */
export function hasGivenUp(answer: string): boolean {
  return bytesAt(answer)?.toString().trim() === '';
}

export function agentsToReplan(folder: RoundFolder, { assignments }: Allocation): string[] {
  return assignments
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
