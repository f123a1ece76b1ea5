// The phrases that allocations and measurements share.
import { count } from '../base/words.js';
import type { Reason, Verdict } from '../formats.js';
import type { Tone } from '../output/blocks.js';

/** A cap with the count that it holds, or would hold. */
export type CapFacts = Required<Pick<Reason, 'axis' | 'category' | 'cap' | 'count'>>;

export function heldOverCap({ axis, category, cap, count: held }: CapFacts): string {
  return `${seatName(axis, category)} has ${count(held, 'agent')} and a cap of ${cap}.`;
}

/** A category with its axis, or a combination. */
export function seatName(axis: string | null, category: string | Readonly<Record<string, string>>): string {
  return typeof category === 'string'
    ? `${category} (${axis})`
    : `the combination ${Object.values(category).join(' + ')}`;
}

export const VERDICT_TONES: Readonly<Record<Verdict, Tone>> = {
  healthy: 'good',
  collapsed: 'bad',
  inconclusive: 'warn',
};
