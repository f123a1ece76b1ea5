import { unique } from '../base/collections.js';
import type { Assignment, Blocker, TargetResult } from '../formats.js';
import { countToward, matches, type Target } from '../round/agenda.js';
import type { Candidate } from '../round/pool.js';
import { barrier, type Cohort } from './cohort.js';
import { misses } from './reasons.js';

/** `assigned` and `assignments` have one entry for each agent that has a candidate. */
export function targetResults(
  cohort: Cohort,
  assigned: readonly Candidate[],
  assignments: readonly Assignment[],
  searched: boolean,
): TargetResult[] {
  const rows = assigned.map(({ labels }) => labels);
  return cohort.agenda.targets.map((target) => {
    const { name, min } = target;
    const count = countToward(target, rows);
    if (count >= min) return { name, min, count, met: true, reason: null };
    if (!searched) return { name, min, count, met: false, reason: misses.not_tried(count, min) };
    const reachable = reach(cohort, target);
    const reason =
      reachable < min
        ? misses.no_candidate(reachable, min, 'distinct' in target)
        : misses.conflict(min, reachable, blockers(cohort, target, assigned, assignments));
    return { name, min, count, met: false, reason };
  });
}

/** The highest count that rule 1 alone allows. */
function reach(cohort: Cohort, target: Target): number {
  const allowed = cohort.agents.map((member) =>
    member.candidates.filter((candidate) => !barrier(cohort, member, candidate)),
  );
  if ('match' in target)
    return allowed.filter((candidates) => candidates.some(({ labels }) => matches(target, labels))).length;
  return largestMatching(
    allowed.map((candidates) => unique(candidates.flatMap(({ labels }) => labels[target.distinct] ?? []))),
  );
}

/** The most agents that can each have a category of their own, by augmenting paths. */
function largestMatching(offers: readonly (readonly string[])[]): number {
  const holder = new Map<string, number>();
  const held = new Map<number, string>();
  // A category that led nowhere stays a dead end until the matching changes, so this outlives a failed search.
  let reachedFrom = new Map<string, number>();
  offers.forEach((_, start) => {
    const queue = [start];
    for (const agent of queue) {
      for (const category of offers[agent]!) {
        if (reachedFrom.has(category)) continue;
        reachedFrom.set(category, agent);
        if (holder.has(category)) {
          queue.push(holder.get(category)!);
          continue;
        }
        for (let free: string | undefined = category; free !== undefined;) {
          const taker: number = reachedFrom.get(free)!;
          const released = held.get(taker);
          holder.set(free, taker);
          held.set(taker, free);
          free = released;
        }
        reachedFrom = new Map();
        return;
      }
    }
  });
  return holder.size;
}

/** The candidates that would add to the count, each with what stands in its way. */
function blockers(
  { agents }: Cohort,
  target: Target,
  assigned: readonly Candidate[],
  assignments: readonly Assignment[],
): Blocker[] {
  const inUse = new Set(
    'distinct' in target ? assigned.map(({ labels }) => labels[target.distinct]) : [],
  ).add(null);
  return agents.flatMap(({ agent, candidates }, index) => {
    const current = assigned[index]!;
    const adds = ({ labels }: Candidate): boolean =>
      'match' in target
        ? matches(target, labels) && !matches(target, current.labels)
        : !inUse.has(labels[target.distinct]);
    const ids = new Set(candidates.filter(adds).map(({ id }) => id));
    return assignments[index]!.alternatives.filter(({ candidate }) => ids.has(candidate)).map(
      ({ candidate, why_not }) => ({ agent, candidate, why_not }),
    );
  });
}
