import {
  diagnosticsOfPaths,
  diagnosticsOfRun,
  diagnosticsUnder,
  type Diagnostics,
} from '../base/diagnosed.js';
import { refuse, toDiagnostic } from '../base/diagnostics.js';
import { byText } from '../base/order.js';
import type { Allocation, Diagnostic, Part } from '../formats.js';
import { closedExperimentsOf, historyBefore, type HistorySource } from '../history/campaign.js';
import { closeIdeas, historyTexts, type ClosedIdeas } from '../history/closing.js';
import type { Experiment } from '../history/experiment.js';
import { createIdeaIndex, type IdeaIndex, type Pending } from '../ideas/index.js';
import { ideaAxis, withOverrides, type Agenda } from '../round/agenda.js';
import { withPartLabels, withParts } from '../round/parts.js';
import { candidatesOf, withCandidates, type Candidate, type Pool } from '../round/pool.js';
import type { AgentFiles } from '../round/read/authorship.js';
import { areOtherRounds, keptPool, noSuchAgent } from '../round/read/plan.js';
import { readPools, type Pools } from '../round/read/pools.js';
import type { Loaded } from '../round/read/stored.js';
import { allocateCohort } from './allocate.js';
import type { Solve } from './decide.js';
import { withIdeas } from './ideas.js';
import { aboutAllocation } from './messages.js';
import { pinnedFlaws, steeringOf, withCaps, type SteeringRequest } from './steering.js';

export interface AllocateRequest extends SteeringRequest {
  readonly agenda: Loaded<'agenda'>;
  readonly pools: AgentFiles;
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly disable?: boolean;
  readonly history?: readonly HistorySource[];
  /** The pools' folder is known to be the right one, so with no pool in it, nobody planned. */
  readonly mayBeEmpty?: boolean;
  readonly solve: Solve;
}

/** A round whose pools are read and grouped, and which can be allocated under any caps. */
export interface PreparedRound {
  readonly agenda: Agenda;
  readonly allocate: (agenda: Agenda) => Promise<Allocation>;
  readonly diagnostics: readonly Diagnostics[];
}

export function prepareRound(request: AllocateRequest): Pending<PreparedRound> {
  const { pools: files, only, solve } = request;
  const written = withCaps(
    withOverrides(withParts(request.agenda.agenda, request.keep?.parts), request),
    request.cap,
  );
  const agenda = { ...written, round: written.round ?? request.keep?.round ?? null };
  const isStale = areOtherRounds(agenda.round, request.keep?.round ?? null);
  const keep = isStale ? null : request.keep;

  const read = only
    ? readOnly(only, files, agenda, keep)
    : readPools(files.sources, agenda, agenda.roster?.keys() ?? files.folders);
  // A roster with no pools is a round in which nobody planned. An empty folder is more likely a wrong path.
  if (files.root === '' || request.mayBeEmpty ? read.pools.length === 0 : read.files.length === 0)
    refuse(aboutAllocation.no_pools(), files.name);
  const kept = keep?.assignments.filter(({ agent }) => !only!.includes(agent)) ?? [];
  const steering = steeringOf(request, read.pools, kept);
  const pools = [...read.pools, ...kept.map((assignment) => keptPool(assignment, agenda))].sort((a, b) =>
    byText(a.agent, b.agent),
  );

  const memory = memoryOf({ ...request, keep }, agenda);
  const compares = ideaAxis(agenda) >= 0 || agenda.twinThreshold !== null || memory !== null;
  const texts = [compares ? pools.flatMap(candidatesOf) : [], historyTexts(memory?.earlier ?? [], agenda)];

  const finish = (ideaIndex: IdeaIndex): PreparedRound => {
    const closedIn = (part?: Part): ClosedIdeas | null =>
      memory && closeIdeas(ideaIndex, memory.earlier, { ...agenda, tries: memory.tries }, part?.paths);
    const closed = closedIn();
    const closedFor = new Map(agenda.parts?.map((part) => [part.agent, closedIn(part)]));
    const parts = agenda.parts?.map((part) => ({
      ...part,
      closed: closedFor.get(part.agent)?.history.closed ?? [],
    }));
    const labelled = withPartLabels(agenda, pools);
    const marked = closed
      ? withCandidates(labelled, (candidate, agent) =>
          withPrecedent(candidate, closedFor.get(agent) ?? closed),
        )
      : labelled;
    const grouped = withIdeas(agenda, marked, ideaIndex);
    const history = request.history ? closed?.history : keep?.history;
    const findings = [
      ...(isStale ? [aboutAllocation.kept_other_round(request.keep!.round!, agenda.round!)] : []),
      ...pinnedFlaws(request, pools, agenda),
      ...ideaIndex.findings,
      ...grouped.findings,
    ];
    return {
      agenda,
      allocate: (applied) => allocateCohort(applied, { ...grouped, history, parts }, steering, solve, !only),
      diagnostics: [
        diagnosticsOfPaths(request.agenda.diagnostics),
        diagnosticsUnder(files.root, read.diagnostics),
        diagnosticsOfPaths(memory?.diagnostics ?? []),
        diagnosticsOfRun(findings),
      ],
    };
  };
  return { ideaIndex: createIdeaIndex(agenda.threshold, ...texts), finish };
}

/** A kept candidate goes on repeating what it repeated. */
function withPrecedent(candidate: Candidate, { precedentOf }: ClosedIdeas): Candidate {
  const precedent = precedentOf(candidate);
  return candidate.repeats && !precedent.repeats ? candidate : { ...candidate, ...precedent };
}

/** What may close ideas: --history, or else what the kept file records of one, and `avoid`. null where nothing may. */
function memoryOf(
  { history, keep }: AllocateRequest,
  { round, tries, avoid }: Agenda,
): { earlier: Experiment[]; tries: number; diagnostics: Diagnostic[] } | null {
  if (history) return { ...historyBefore(history, round), tries };
  if (!keep?.history) return avoid.length > 0 ? { earlier: [], tries, diagnostics: [] } : null;
  const { closed, closed_ideas: all } = keep.history;
  const diagnostics =
    all > closed.length ? [toDiagnostic(aboutAllocation.partial_history(closed.length, all))] : [];
  // Each of these has had its tries already.
  return { earlier: closedExperimentsOf(keep), tries: 1, diagnostics };
}

/** The pools of just these agents, who may be newcomers. Those of the roster who have not been allocated yet get nothing. */
function readOnly(
  only: readonly string[],
  files: AgentFiles,
  agenda: Agenda,
  keep: Allocation | null | undefined,
): Pools {
  const allocated = new Set(keep?.assignments.map(({ agent }) => agent));
  const known = new Set([...allocated, ...(agenda.roster?.keys() ?? files.folders)]);
  const read = readPools(files.sources, { ...agenda, roster: null }, only, new Set(only));
  for (const { agent, state } of read.pools)
    if (state === 'missing' && !known.has(agent)) noSuchAgent(agent, [...known]);
  const waiting = [...(agenda.roster?.keys() ?? [])].filter(
    (agent) => !allocated.has(agent) && !only.includes(agent),
  );
  return { ...read, pools: [...read.pools, ...waiting.map((agent): Pool => ({ agent, state: 'missing' }))] };
}
