import { largest, sum, tally } from '../base/collections.js';
import { decimal, exceeds, ratio, toNumber, type Ratio } from '../base/ratio.js';
import type { Axis } from './agenda.js';
import type { Label } from './labels.js';

/** Σ count² / n². It runs from 1/n, where all differ, to 1, where all agree. null when n is 0. */
export function hhi(counts: readonly number[]): Ratio | null {
  const n = sum(counts);
  return n === 0 ? null : ratio(sum(counts.map((count) => count * count)), n * n);
}

/** The HHI of the labels that are known. */
export function hhiOf(labels: Iterable<Label>): number | null {
  const value = hhi([...tally(labels).values()]);
  return value && toNumber(value);
}

/** The largest category's share, from 1/n to 1. null when n is 0. */
export function topShare(counts: readonly number[]): Ratio | null {
  const n = sum(counts);
  return n === 0 ? null : ratio(largest(counts), n);
}

/** The counts after `extra` more agents have each joined the smallest category. */
export function spreadEvenly(counts: readonly number[], extra: number): number[] {
  const rising = counts.toSorted((a, b) => a - b);
  let pooled = extra;
  let levelled = 0;
  while (levelled < rising.length && rising[levelled]! * levelled <= pooled) pooled += rising[levelled++]!;
  return rising.map((count, index) => (index < levelled ? Math.floor((pooled + index) / levelled) : count));
}

/** A third of the way from the lowest HHI that n agents can have on this axis to 1. */
export function defaultMaxHhi(axis: Axis, n: number): Ratio | null {
  const lowest = hhi(spreadEvenly(new Array<number>(axis.categories?.size ?? n).fill(0), n));
  return lowest && { top: 2n * lowest.top + lowest.bottom, bottom: 3n * lowest.bottom };
}

/** 0.1, or more in a cohort so small that one agent's drift would pass 0.1. */
export function defaultMaxGap(planned: readonly number[]): Ratio {
  const usual = ratio(1, 10);
  const oneDrift = ratio(2 * largest(planned), Math.max(1, sum(planned) ** 2));
  return exceeds(oneDrift, usual) ? oneDrift : usual;
}

/**
 * By default a category fails with three agents or more, once it is over its cap with half of them, or has no
 * cap and over half.
 */
export function seatsBeforeCollapse(cap: number | null, working: number): number {
  return Math.max(2, cap === null ? Math.floor(working / 2) : Math.max(cap, Math.ceil(working / 2) - 1));
}

/** The limit that applies: the stated one, none where it is turned off, else the default. */
export function limitOf(stated: number | null | undefined, byDefault: Ratio | null): Ratio | null {
  return stated === undefined ? byDefault : stated === null ? null : decimal(stated);
}

/** A value equal to its limit passes, and so does an unknown one. */
export function isOver(value: Ratio | null, limit: Ratio | null): boolean {
  return value !== null && limit !== null && exceeds(value, limit);
}
