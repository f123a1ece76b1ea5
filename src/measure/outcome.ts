// Whether a work helped. A measured number beats a reported one, and no number overrules an agent's no.
import type { Difference, WorksFile } from '../formats.js';
import type { Agenda } from '../round/agenda.js';
import { differenceOf } from '../round/in-turns.js';
import { medianOf, type Metric } from '../round/metric.js';
import type { Member } from './members.js';

/** A work is judged by these. */
export interface Yardstick {
  readonly metric: Metric | null;
  /** The runs of the baseline. A baseline that the user gave is one run. */
  readonly baseline: readonly number[];
  readonly isBenchmarked: boolean;
}

export function yardstickOf(
  { metric }: Agenda,
  given: number | undefined,
  works: WorksFile | null,
): Yardstick {
  const measured = works?.baseline?.runs;
  return {
    metric,
    baseline: measured ?? (given === undefined ? [] : [given]),
    isBenchmarked: measured !== undefined,
  };
}

export interface WorkOutcome {
  readonly value: number | null;
  readonly difference: Difference | null;
  readonly helped: boolean | null;
}

/** Work may be faster because it is broken, so an agent that says no is believed. */
export function outcomeOfWork(member: Member, yardstick: Yardstick): WorkOutcome {
  const { metric, baseline, isBenchmarked } = yardstick;
  const { helped: said } = member.account;
  const runs = runsOf(member, yardstick);
  const difference = metric && differenceOf({ runs, rival: member.saved?.check?.rival }, baseline, metric);
  const isUnproven = isBenchmarked || Boolean(member.saved?.check?.failed);
  const helped =
    said === false ? false : difference ? difference.effect === 'better' : isUnproven ? null : said;
  return { value: medianOf(runs), difference, helped };
}

function runsOf(
  { idle, account: { value, helped }, saved }: Member,
  { baseline, isBenchmarked }: Yardstick,
): readonly number[] {
  if (saved?.check?.failed) return [];
  if (isBenchmarked) return idle ? [] : (saved?.check?.runs ?? []);
  // A benchmark that did not run is often reported as 0.
  const isPlaceholder = value !== null && value <= 0 && (medianOf(baseline) ?? 0) > 0 && helped !== true;
  return value === null || isPlaceholder ? [] : [value];
}

/** With no metric, the user's choice is all that shows a gain. */
export function helpedByChoice(
  agent: string,
  said: boolean | null,
  chosen: readonly string[],
): boolean | null {
  if (chosen.includes(agent)) return true;
  return said === true ? null : said;
}
