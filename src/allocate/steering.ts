// What a person has decided for an agent. The search works around it.
import type { Assignment } from '../model/formats.js';
import type { Candidate } from '../model/pool.js';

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
