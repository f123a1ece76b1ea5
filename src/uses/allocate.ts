import { allocateCohort } from '../allocate/allocate.js';
import { withIdeas } from '../allocate/ideas.js';
import { withRepeats } from '../allocate/repeats.js';
import { finding } from '../messages/diagnostics.js';
import { overridden } from '../model/agenda.js';
import type { Allocation } from '../model/formats.js';
import type { Judge } from '../model/ideas.js';
import type { Solver } from '../model/problem.js';
import { readPools } from '../read/pools.js';
import { done, ofFound, ofNamed, ofRun, type AgentFiles, type Done, type Loaded } from './given.js';
import { remembered, saidOf, type Past } from './history.js';
import { refuse } from './input-error.js';

export interface AllocateRequest {
  readonly agenda: Loaded<'agenda'>;
  readonly pools: AgentFiles;
  readonly agents?: readonly string[] | undefined;
  readonly round?: string | undefined;
  readonly disable?: boolean | undefined;
  readonly history?: readonly Past[] | undefined;
  readonly judge?: Judge | undefined;
  readonly solver: Solver;
  /** The deadline: how many seconds the search may take, asked as it starts. */
  readonly secondsLeft: () => number;
}

export async function allocateRound(request: AllocateRequest): Promise<Done<Allocation>> {
  const { pools, solver, secondsLeft } = request;
  const agenda = overridden(request.agenda.agenda, request);
  const read = readPools(pools.sources, agenda, agenda.roster?.keys() ?? pools.folders);
  // A roster with no pools is a round in which nobody planned. An empty folder is more likely a wrong path.
  if (pools.root === '' ? read.pools.length === 0 : read.files.length === 0)
    refuse(finding('no_pools'), pools.name);
  const marked = withRepeats(
    agenda,
    read.pools,
    request.history && remembered(request.history, agenda.round),
    request.judge,
  );
  const grouped = withIdeas(agenda, marked.pools, request.judge);
  return done(
    await allocateCohort(agenda, { ...marked, ...grouped }, (problem) => solver(problem, secondsLeft())),
    [
      ofNamed(request.agenda.diagnostics),
      ofFound(pools.root, read.diagnostics),
      saidOf(request.history),
      ofRun([...marked.findings, ...grouped.findings]),
    ],
    read.files.map((name) => `${pools.root}/${name}`),
  );
}
