import { largest, own, tally, unique } from '../base/collections.js';
import { withDiagnostics, diagnosticsOfRun, type Diagnosed } from '../base/diagnosed.js';
import type { Allocation, Sweep } from '../formats.js';
import { seats } from '../round/agenda.js';
import { aboutAllocation } from './messages.js';
import type { PreparedRound } from './round.js';
import { axisCalled, withCaps } from './steering.js';

/** Each step is a whole allocation. Past this many, they are spread evenly. */
const MAX_STEPS = 100;

export async function sweepCaps(
  { agenda, allocate, diagnostics }: PreparedRound,
  name: string,
): Promise<Diagnosed<Sweep>> {
  const axis = axisCalled(agenda, name);
  const under = (cap: number): Promise<Allocation> => allocate(withCaps(agenda, [[axis.name, cap]]));

  // A cap stops binding once it has room for the best plan under one that never could.
  const free = await under(Number.MAX_SAFE_INTEGER);
  const counts = tally(free.assignments.map(({ labels }) => own(labels, axis.name) ?? null));
  const last = largest(
    [...counts].filter(([category]) => !axis.caps.has(category)).map(([, count]) => count),
    1,
  );
  const agendaCap = seats(axis.cap, free.assignments.length);
  const length = Math.min(last, MAX_STEPS);
  const spread = Array.from(
    { length },
    (_, step) => 1 + Math.round((step * (last - 1)) / Math.max(1, length - 1)),
  );

  const steps: Sweep['steps'] = [];
  for (const cap of unique([...spread, ...(agendaCap && agendaCap <= last ? [agendaCap] : [])]).sort(
    (a, b) => a - b,
  )) {
    const { status, objective, concentration } = await under(cap);
    const { quality_loss, excess, shortfall, moves } = objective;
    steps.push({
      cap,
      hhi: concentration.find((entry) => entry.axis === axis.name)!.planned_hhi,
      quality_loss,
      excess,
      shortfall,
      moves,
      status,
    });
  }
  const thinned = diagnosticsOfRun(
    last > MAX_STEPS ? [aboutAllocation.sweep_thinned(last, steps.length)] : [],
  );
  const sweep: Sweep = {
    format: 'cohort/sweep',
    version: 1,
    round: agenda.round,
    axis: axis.name,
    agenda_cap: agendaCap,
    steps,
    diagnostics: [],
  };
  return withDiagnostics(sweep, [...diagnostics, thinned]);
}
