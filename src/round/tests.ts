// The three tests of an axis, with their default limits.
import { tally } from '../base/collections.js';
import { rankCounts } from '../base/order.js';
import { minus, ratio, type Ratio } from '../base/ratio.js';
import type { Test } from '../formats.js';
import { capOf, seats, type Axis, type StatedLimits } from './agenda.js';
import type { Case, Room } from './cases.js';
import {
  defaultMaxGap,
  defaultMaxHhi,
  hhi,
  isOver,
  limitOf,
  seatsBeforeCollapse,
  topShare,
} from './concentration.js';
import type { Label } from './labels.js';

export const TESTS: readonly Test[] = ['max_hhi', 'max_gap', 'max_share'];

export interface Rules {
  readonly axis: Axis;
  readonly stated: StatedLimits;
  /** N, of which a cap may be a share. */
  readonly size: number;
}

/** One working agent on one axis. */
export interface Labelled {
  readonly planned: Label;
  readonly actual: Label;
}

export interface Tested {
  readonly values: Record<Test, Ratio | null>;
  readonly limits: Record<Test, Ratio | null>;
  readonly failed: Test[];
}

/** A plan, as if it had been built and nobody had planned it. */
export function asPlanned(labels: readonly Label[]): Labelled[] {
  return labels.flatMap((label) => (label === null ? [] : { planned: null, actual: label }));
}

export function runTests({ axis, stated, size }: Rules, outcome: Case, working: readonly Labelled[]): Tested {
  const labels = working.map(({ actual }) => actual);
  const compared = working.filter(({ planned }) => planned !== null);
  const planned = [...tally(compared.map((row) => row.planned)).values()];
  const counts = outcome.counts(labels);
  const [now, then] = [hhi(outcome.counts(compared.map(({ actual }) => actual))), hhi(planned)];
  const values = {
    max_hhi: hhi(counts),
    max_gap: now && then && minus(now, then),
    max_share: topShare(counts),
  };

  const capOn = (category: Label): number | null =>
    category === null ? seats(axis.cap, size) : capOf(axis, category, size);
  const room: Room = (category) => {
    const isFreed = axis.categories !== null || (category !== null && axis.caps.has(category));
    return capOn(category) === null && isFreed
      ? Infinity
      : seatsBeforeCollapse(capOn(category), labels.length);
  };
  const fullest = room(rankCounts(tally(labels))[0]?.[0] ?? null);
  const isOfLabels = axis.from !== 'text';
  const limits = {
    max_hhi: limitOf(stated.max_hhi, isOfLabels ? defaultMaxHhi(axis, labels.length) : null),
    max_gap: limitOf(stated.max_gap, isOfLabels ? defaultMaxGap(planned) : null),
    max_share: limitOf(stated.max_share, fullest < labels.length ? ratio(fullest, labels.length) : null),
  };

  // Pairs happen by chance, so no default holds them against a round that keeps its caps.
  const isSpread =
    labels.length >= 3 && outcome.fits(labels, (category) => Math.min(2, capOn(category) ?? 2));
  const fails = (test: Test): boolean =>
    stated[test] !== undefined
      ? isOver(values[test], limits[test])
      : test === 'max_share'
        ? !outcome.fits(labels, room)
        : !isSpread && isOver(values[test], limits[test]);
  return { values, limits, failed: TESTS.filter(fails) };
}
