import { allocateCohort } from '../allocate/allocate.js';
import { finding } from '../messages/diagnostics.js';
import { overridden } from '../model/agenda.js';
import type { Solver } from '../model/problem.js';
import { readPools } from '../read/pools.js';
import { EXIT, isFlawless } from './exit-codes.js';
import type { Format } from './formats.js';
import { refuse } from './input-error.js';
import { listed, load, sourcesIn, under, withoutFolder } from './inputs.js';
import { formatFor, protectInputs, save, type Outcome } from './outputs.js';
import { present, type Display } from './present.js';

export interface AllocateFlags {
  readonly output: string;
  readonly format?: Format;
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly disable?: boolean;
  readonly timeLimit: number;
  readonly strict?: boolean;
}

export async function runAllocate(
  agendaPath: string,
  candidates: string,
  flags: AllocateFlags,
  solver: Solver,
  display: Display,
): Promise<Outcome> {
  const format = formatFor(flags.output, flags.format);
  const loaded = load(agendaPath, ['agenda']);
  const agenda = overridden(loaded.agenda, flags);
  const listing = listed(candidates);
  const read = readPools(sourcesIn(listing), agenda, agenda.roster?.keys() ?? listing.folders);
  if (read.files.length === 0) refuse(finding('no_pools'), candidates);
  protectInputs(flags.output, [agendaPath, ...read.files.map((name) => `${listing.root}/${name}`)]);

  const result = await allocateCohort(agenda, read.pools, solver, flags.timeLimit);
  const allocation = {
    ...result,
    diagnostics: [...withoutFolder(loaded.diagnostics), ...read.diagnostics, ...result.diagnostics],
  };
  const diagnostics = [
    ...loaded.diagnostics,
    ...under(listing.root, read.diagnostics),
    ...result.diagnostics,
  ];
  const printout = await present(allocation, format, display, diagnostics);
  save(flags.output, allocation);
  return {
    ...printout,
    diagnostics,
    exitCode: flags.strict && !isFlawless(allocation) ? EXIT.gateFailed : EXIT.done,
  };
}
