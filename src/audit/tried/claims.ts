// An agent's word that it is at work on an idea, which holds before it has a commit to show.
import { basename, isAbsolute } from 'node:path';
import { clip } from '../../base/words.js';
import type { Tried } from '../../formats.js';
import type { ClaimedIdea } from '../../history/experiment.js';
import { sameTextKey, STORED_TEXT } from '../../ideas/index.js';

export interface Claim {
  /** An agent's name, or the path of a worktree. */
  readonly owner: string;
  readonly text: string;
  /** Both times are in ISO 8601. */
  readonly since: string;
  readonly expires: string;
}

/**
 * A claim lasts long enough for most tasks to reach a commit, and not so long that a crashed agent blocks
 * others for long.
 */
export const DEFAULT_CLAIM_MINUTES = 120;

/** No claim holds for more than a year. */
export const MAX_CLAIM_MINUTES = 365 * 24 * 60;

export const unexpiredClaims = (claims: readonly Claim[], now: number): Claim[] =>
  claims.filter(({ expires }) => Date.parse(expires) > now);

/** Results hold no path of this machine. */
export const ownerName = (owner: string): string => (isAbsolute(owner) ? basename(owner) : owner);

export function experimentOfClaim({ owner, text, since }: Claim, caller: string): ClaimedIdea {
  const name = ownerName(owner);
  return {
    source: 'claim',
    sourceName: name,
    id: name,
    agent: name,
    round: null,
    outcome: 'in_progress',
    lesson: null,
    text,
    date: since,
    isOwn: owner === caller,
    isQuestion: true,
  };
}

/** The claims after an owner has claimed a text for some minutes, or with none, has released it. */
export function applyClaim(
  claims: readonly Claim[],
  owner: string,
  text: string,
  now: number,
  minutes: number | null,
): { claims: Claim[]; claim: NonNullable<Tried['claim']> } {
  const held = claims.find((claim) => claim.owner === owner && sameTextKey(claim.text) === sameTextKey(text));
  const others = claims.filter((claim) => claim !== held);
  if (minutes === null) return { claims: others, claim: held ? 'released' : 'not_held' };
  const times = {
    since: held?.since ?? new Date(now).toISOString(),
    expires: new Date(now + 60_000 * minutes).toISOString(),
  };
  return {
    claims: [...others, { owner, text: clip(text, STORED_TEXT), ...times }],
    claim: held ? 'renewed' : 'claimed',
  };
}
