// What a metric says to merge.
import type { Measurement } from '../model/formats.js';
import { conflictLine } from './unsure.js';
import { series } from './words.js';

/** The conclusion names so many, and a list has the rest. */
export const NAMED_CONFLICTS = 3;

export function mergeAdvice({ metric, best = [], best_conflicts = [], work = [] }: Measurement): string[] {
  if (!metric) return [];
  const { key, baseline } = metric;
  const unmeasured = work.filter(({ helped, value }) => helped && value === null).map(({ agent }) => agent);
  const values = series(
    best.map(({ agent, value }) => `${agent} (${value})`),
    6,
  );
  const ground =
    baseline === null
      ? "on the agents' own word, for lack of --baseline"
      : `against a baseline of ${baseline}`;
  return [
    best.length === 0
      ? `Nothing to merge: no work with a known ${key} helped, ${ground}.`
      : `Merge${best.length > 1 ? ', best first' : ''}: ${values}, by ${key} ${ground}.`,
    ...(best.length > 0
      ? ['Each was measured alone, and gains may not add up, so measure again after each merge.']
      : []),
    ...(best_conflicts.length > 0
      ? [`Likely to conflict: ${best_conflicts.slice(0, NAMED_CONFLICTS).map(conflictLine).join(' ')}`]
      : []),
    ...(unmeasured.length > 0 ? [`${series(unmeasured, 6)} claimed a gain, but gave no ${key}.`] : []),
  ];
}
