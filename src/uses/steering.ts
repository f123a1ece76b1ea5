// A person's decisions, checked against the agenda and the pools.
import type { Steer, Steering } from '../allocate/steering.js';
import { finding, type Finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import { flawClause } from '../messages/reasons.js';
import type { Agenda, Amount, Axis } from '../model/agenda.js';
import { groupBy } from '../model/collections.js';
import type { Allocation, Assignment } from '../model/formats.js';
import { keyOf, nearest, suggestion } from '../model/labels.js';
import { candidatesOf, flawOf, type Pool } from '../model/pool.js';
import { noSuchAgent } from './given.js';

type Choices = readonly (readonly [agent: string, candidate: string])[];

export interface SteeringRequest {
  readonly pin?: Choices | undefined;
  readonly forbid?: Choices | undefined;
  readonly cap?: readonly (readonly [axis: string, cap: Amount])[] | undefined;
  /** Everyone in it who is not named by `only` keeps their assignment. null stands for one that is yet to be written. */
  readonly keep?: Allocation | null | undefined;
  readonly only?: readonly string[] | undefined;
}

export function axisCalled({ axes }: Agenda, name: string): Axis {
  const names = axes.map((axis) => axis.name);
  return (
    axes.find((axis) => keyOf(axis.name) === keyOf(name)) ??
    refuse(finding('no_such_axis', name, suggestion(name, names), names))
  );
}

export function withCaps(agenda: Agenda, caps: SteeringRequest['cap'] = []): Agenda {
  const byAxis = new Map(caps.map(([name, cap]) => [axisCalled(agenda, name), cap]));
  return {
    ...agenda,
    axes: agenda.axes.map((axis) =>
      byAxis.has(axis) ? { ...axis, cap: byAxis.get(axis)!, steering: true } : axis,
    ),
  };
}

/** `pools` are those of the agents that are being allocated. */
export function steeringOf(
  { pin = [], forbid = [] }: SteeringRequest,
  pools: readonly Pool[],
  kept: readonly Assignment[],
): Steering {
  const steering = new Map<string, Steer>(
    kept.map((assignment) => [assignment.agent, { kind: 'keep', assignment }]),
  );
  for (const [agent, candidate] of [...pin, ...forbid]) {
    if (steering.has(agent)) refuse(finding('steers_kept', agent));
    const pool =
      pools.find((one) => one.agent === agent) ??
      noSuchAgent(
        agent,
        pools.map((one) => one.agent),
      );
    const ids = candidatesOf(pool).map(({ id }) => id);
    if (!ids.includes(candidate))
      refuse(finding('no_such_candidate', agent, candidate, nearest(candidate, ids), ids));
  }
  for (const [agent, choices] of groupBy(forbid, ([one]) => one))
    steering.set(agent, { kind: 'forbid', candidates: choices.map(([, candidate]) => candidate) });
  for (const [agent, candidate] of pin) {
    const steer = steering.get(agent);
    if (
      steer?.kind === 'pin'
        ? steer.candidate !== candidate
        : steer?.kind === 'forbid' && steer.candidates.includes(candidate)
    )
      refuse(finding('pins_disagree', agent, candidate));
    steering.set(agent, { kind: 'pin', candidate });
  }
  return steering;
}

/** A person may pin what review would not let through, and should know. */
export function pinnedFlaws(
  { pin = [] }: SteeringRequest,
  pools: readonly Pool[],
  agenda: Agenda,
): Finding[] {
  return pin.flatMap(([agent, id]) => {
    const candidate = candidatesOf(pools.find((pool) => pool.agent === agent)!).find((one) => one.id === id)!;
    const flaw = flawOf(candidate, agenda);
    return flaw ? finding('pinned_flaw', agent, id, flawClause(flaw, candidate.quality, agenda)) : [];
  });
}
