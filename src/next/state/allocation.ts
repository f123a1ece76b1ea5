// A round's allocation, and the rules that it takes from the agenda as that changes.
import { isDeepStrictEqual } from 'node:util';
import { own } from '../../base/collections.js';
import { isPresent } from '../../base/system/files.js';
import type { AgendaFile, Allocation } from '../../formats.js';
import { loadDocument } from '../../inputs/load.js';
import { json } from '../../output/data.js';
import { readOrRefuse, type Loaded } from '../../round/read/stored.js';
import { TESTS } from '../../round/tests.js';
import type { RoundContext } from '../context.js';
import { isOpen, updateStart, writeMasked } from './files.js';

export const readAllocation = (path: string): Loaded<'allocation'> | null =>
  isPresent(path) ? loadDocument({ path }, ['allocation']) : null;

/** For the steps after the allocation. Where its file is gone, this refuses the round. */
export function allocationOf({ allocation, folder }: RoundContext): Loaded<'allocation'> {
  return allocation ?? loadDocument({ path: folder.allocation }, ['allocation']);
}

export const buildersOf = (round: RoundContext): string[] =>
  allocationOf(round).allocation.assignments.flatMap(({ agent, candidate }) =>
    candidate === null ? [] : agent,
  );

export async function storeAllocation(round: RoundContext, allocation: Allocation): Promise<void> {
  await writeMasked(round, round.folder.allocation, json(allocation));
  round.allocation = readAllocation(round.folder.allocation);
}

const AXIS_GATES = ['gate', ...TESTS] as const;

/** A round goes by the gates that the agenda has now. While it is open, that holds for how its works are checked and kept too. */
function withCurrentRules(applied: AgendaFile, now: AgendaFile, isOpenRound: boolean): AgendaFile {
  const axes = Object.entries(applied.axes).map(([name, axis]): [string, AgendaFile['axes'][string]] => {
    const current = own(now.axes, name);
    if (current === undefined) return [name, axis];
    return [name, { ...axis, ...Object.fromEntries(AXIS_GATES.map((key) => [key, current?.[key]])) }];
  });
  const { gates, metric, commands, protect } = now;
  const { works } = applied.split === undefined ? now : applied;
  const updated = {
    ...applied,
    axes: Object.fromEntries(axes),
    gates,
    ...(isOpenRound && { metric, commands, protect, works }),
  };
  // This drops the keys that are now undefined.
  return JSON.parse(JSON.stringify(updated)) as AgendaFile;
}

/** The allocation keeps the rules, so that CI, which measures against it, gets the same exit code. */
export async function followAgenda(round: RoundContext): Promise<void> {
  const { allocation, agenda: stored } = allocationOf(round);
  const written = withCurrentRules(stored.written, round.agenda.written, isOpen(round.folder));
  if (isDeepStrictEqual(written, JSON.parse(JSON.stringify(stored.written)))) return;
  const updated = { ...allocation, agenda: { ...written } };
  const { agenda } = readOrRefuse({ name: round.folder.allocation, data: updated }, ['allocation']);
  if (stored.metric && stored.metric.key !== agenda.metric?.key) await updateStart(round, { baseline: null });
  await storeAllocation(round, updated);
}
