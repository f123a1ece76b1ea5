// allocate and sweep, which read the same files.
import { resolve } from 'node:path';
import { isPresent, statOf } from '../io/files.js';
import { withLock } from '../io/lock.js';
import type { Allocation } from '../model/formats.js';
import { allocateRound, type AllocateRequest } from '../uses/allocate.js';
import { refuse } from '../uses/input-error.js';
import type { Display } from '../uses/render.js';
import type { SteeringRequest } from '../uses/steering.js';
import { sweepCaps } from '../uses/sweep.js';
import { EXIT, isFlawless } from './exit-codes.js';
import { filesOfAgents, load } from './inputs.js';
import { judgeOf, type JudgeFlags } from './judge.js';
import { checkOutput, delivered, fileOf, type Outcome, type OutputFlags } from './outputs.js';
import { loadHistory, type HistoryFlags } from './pasts.js';

export interface RoundFlags extends JudgeFlags, HistoryFlags, OutputFlags, Omit<SteeringRequest, 'keep'> {
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly keep?: string;
  readonly timeLimit: number;
}

export interface AllocateFlags extends RoundFlags {
  readonly disable?: boolean;
  readonly strict?: boolean;
}

export interface SweepFlags extends RoundFlags {
  readonly axis: string;
}

export type Search = Pick<AllocateRequest, 'solver' | 'secondsLeft'>;

export async function runAllocate(
  agenda: string,
  pools: string,
  flags: AllocateFlags,
  search: Search,
  display: Display,
): Promise<Outcome> {
  checkOutput(flags);
  const run = async (): Promise<Outcome> => {
    const { request, named } = requestFrom(agenda, pools, flags, search);
    const allocated = await allocateRound(request);
    const exitCode = flags.strict && !isFlawless(allocated.result) ? EXIT.gateFailed : EXIT.done;
    return delivered({ ...allocated, inputs: [...named, ...allocated.inputs] }, flags, display, exitCode);
  };
  // The lock is held from reading the file to replacing it, so that no two runs start from the same seats.
  const file = fileOf(flags);
  if (flags.keep === undefined || file === undefined || statOf(file)?.isFile() === false) return run();
  const locked = await withLock(file, run);
  return 'failure' in locked ? refuse(locked.failure, locked.path) : locked.result;
}

export async function runSweep(
  agenda: string,
  pools: string,
  flags: SweepFlags,
  search: Search,
  display: Display,
): Promise<Outcome> {
  checkOutput(flags);
  const { request, named } = requestFrom(agenda, pools, flags, search);
  const swept = await sweepCaps({ ...request, axis: flags.axis });
  return delivered(
    { ...swept, inputs: [...named, ...swept.inputs, ...(flags.keep ? [flags.keep] : [])] },
    flags,
    display,
  );
}

function requestFrom(
  agendaPath: string,
  poolsPath: string,
  flags: RoundFlags,
  search: Search,
): { request: AllocateRequest; named: string[] } {
  const agenda = load(agendaPath, ['agenda']);
  const pools = filesOfAgents(poolsPath, [
    ...(flags.agents ?? agenda.agenda.roster?.keys() ?? []),
    ...(flags.only ?? []),
  ]);
  const history = loadHistory(flags);
  return {
    request: { ...flags, ...search, agenda, pools, history, keep: keptBy(flags), judge: judgeOf(flags) },
    named: [agendaPath, ...(history ?? []).map(({ name }) => name)],
  };
}

/** The file that is both kept and written need not be there yet, so that the first agent to finish needs no special call. */
function keptBy({ keep, output }: RoundFlags): Allocation | null | undefined {
  if (keep === undefined) return undefined;
  const isFirst = output !== undefined && resolve(keep) === resolve(output) && !isPresent(keep);
  return isFirst ? null : load(keep, ['allocation']).allocation;
}
