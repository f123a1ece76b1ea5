// What a person has decided for an agent. The search works around it.
import { groupBy } from '../base/collections.js';
import { refuse, type Finding } from '../base/diagnostics.js';
import { keyOf, nearest, suggestion } from '../base/spelling.js';
import type { Allocation, Assignment } from '../formats.js';
import type { Agenda, Amount, Axis } from '../round/agenda.js';
import { candidatesOf, flawClause, flawOf, type Candidate, type Pool } from '../round/pool.js';
import { aboutAgenda } from '../round/read/agenda-messages.js';
import { noSuchAgent } from '../round/read/plan.js';
import { aboutAllocation } from './messages.js';

export type Steer =
  | { readonly kind: 'pin'; readonly candidate: string }
  | { readonly kind: 'forbid'; readonly candidates: readonly string[] }
  | { readonly kind: 'keep'; readonly assignment: Assignment };

/** By agent. */
export type Steering = ReadonlyMap<string, Steer>;

/** The only candidate that the agent may have, or undefined where the search may choose. */
export function fixedBy(steer: Steer | undefined): string | null | undefined {
  return steer?.kind === 'pin'
    ? steer.candidate
    : steer?.kind === 'keep'
      ? steer.assignment.candidate
      : undefined;
}

export const forbids = (steer: Steer | undefined, { id }: Candidate): boolean =>
  steer?.kind === 'forbid' && steer.candidates.includes(id);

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
    refuse(aboutAgenda.no_such_axis(name, suggestion(name, names), names))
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
    if (steering.has(agent)) refuse(aboutAllocation.steers_kept(agent));
    const pool =
      pools.find((one) => one.agent === agent) ??
      noSuchAgent(
        agent,
        pools.map((one) => one.agent),
      );
    const ids = candidatesOf(pool).map(({ id }) => id);
    if (!ids.includes(candidate))
      refuse(aboutAllocation.no_such_candidate(agent, candidate, nearest(candidate, ids), ids));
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
      refuse(aboutAllocation.pins_disagree(agent, candidate));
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
    return flaw ? aboutAllocation.pinned_flaw(agent, id, flawClause(flaw, candidate.quality, agenda)) : [];
  });
}
