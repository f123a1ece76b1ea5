// A depth-first walk over the allocations in a space, one agent a level. It leaves a branch as soon as
// what has been chosen, and what is still within reach, has more regret than any of its bounds allows.
import { sum, unique } from '../../base/collections.js';
import { countersOf, type Picks } from '../problem.js';
import type { Pricing } from './prices.js';
import { NOISE } from './priorities.js';
import type { Space } from './space.js';

/** No allocation of interest has more regret than `gap` under these prices. */
export interface Bound extends Pick<Pricing, 'regret' | 'wanted'> {
  gap: number;
}

/**
 * Calls `found` for each allocation within the bounds, which it may tighten. The last orders the walk. False
 * where it gave up.
 */
export function walk(
  space: Space,
  given: readonly Bound[],
  found: (picks: Picks) => void,
  mayGoOn: () => boolean,
): boolean {
  const { problem, open, low, high } = space;
  const { firstOption, firstEntry, entries, counters } = problem;
  const size = firstOption.length - 1;
  const regrets = given.at(-1)!.regret.option;
  const agents = Array.from({ length: size }, (_, agent) => {
    const all = Array.from(
      { length: firstOption[agent + 1]! - firstOption[agent]! },
      (_, at) => firstOption[agent]! + at,
    );
    const options = all.filter((option) => open[option]).sort((a, b) => regrets[a]! - regrets[b]!);
    const direct = options.flatMap((option) => [...countersOf(problem, option)]);
    return { agent, options, touches: unique([...direct, ...direct.flatMap((r) => counters[r]!.feeds)]) };
  }).sort((a, b) => a.options.length - b.options.length);

  // The space's own limits are one more bound: a count outside them has regret, and none is allowed.
  const outside = (r: number, n: number): number => Math.max(0, low[r]! - n, n - high[r]!);
  const bounds = [
    { regret: { option: new Float64Array(open.length), counter: outside }, wanted: low, gap: 0 },
    ...given,
  ];
  const [counts, reach] = [new Int32Array(counters.length), new Int32Array(counters.length)];
  for (const { touches } of agents) for (const r of touches) reach[r]!++;
  const tables = bounds.map(({ regret }, b) =>
    counters.map((_, r) =>
      Float64Array.from({ length: reach[r]! + 1 }, (_, n) =>
        regret.counter(r, b === 0 ? n : Math.min(high[r]!, Math.max(low[r]!, n))),
      ),
    ),
  );
  const least = (b: number, r: number): number =>
    tables[b]![r]![Math.max(counts[r]!, Math.min(bounds[b]!.wanted[r]!, counts[r]! + reach[r]!))]!;

  /** Changes a count or a reach, and each bound's total with it. */
  function shift(totals: Float64Array, values: Int32Array, r: number, by: number): void {
    for (let b = 0; b < totals.length; b++) totals[b]! -= least(b, r);
    values[r]! += by;
    for (let b = 0; b < totals.length; b++) totals[b]! += least(b, r);
  }

  const picks = new Int32Array(size);
  const scratch = Array.from({ length: 2 * size }, () => new Float64Array(bounds.length));
  function visit(depth: number, above: Float64Array): boolean {
    if (depth === size) {
      found(picks.slice());
      return true;
    }
    const { agent, options, touches } = agents[depth]!;
    const [base, totals] = [scratch[2 * depth]!, scratch[2 * depth + 1]!];
    base.set(above);
    for (const r of touches) shift(base, reach, r, -1);
    for (const option of options) {
      if (!mayGoOn()) return false;
      const [first, end] = [firstEntry[option]!, firstEntry[option + 1]!];
      totals.set(base);
      for (let entry = first; entry < end; entry++) {
        const r = entries[entry]!;
        if (counts[r] === 0) for (const fed of counters[r]!.feeds) shift(totals, counts, fed, 1);
        shift(totals, counts, r, 1);
      }
      let isWithin = true;
      for (let b = 0; b < totals.length && isWithin; b++)
        isWithin = (totals[b]! += bounds[b]!.regret.option[option]!) <= bounds[b]!.gap + NOISE / 10;
      picks[agent] = option;
      if (isWithin && !visit(depth + 1, totals)) return false;
      for (let entry = first; entry < end; entry++)
        if (--counts[entries[entry]!]! === 0)
          for (const fed of counters[entries[entry]!]!.feeds) counts[fed]!--;
    }
    for (const r of touches) reach[r]!++;
    return true;
  }
  return visit(
    0,
    Float64Array.from(bounds, (_, b) => sum(counters.map((_, r) => least(b, r)))),
  );
}
