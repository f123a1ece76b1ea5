// The lines under a measurement's table: who is missing, who drifted, and what was broken.
import { groupBy } from '../base/collections.js';
import { agentsIn, capitalised, index, series } from '../base/words.js';
import type { AxisMeasurement, Dispute, Measurement, MissingLabel, MissingReport } from '../formats.js';
import { heldOverCap } from '../round/wording.js';
import { FATES } from './result-view.js';

export const ABSENCES: Readonly<Record<MissingLabel['reason'], string>> = {
  no_report: 'no report',
  unreadable: 'unreadable',
  stale: 'stale, from another round',
  unfinished: 'unfinished',
  not_built: 'built nothing',
  not_assigned: 'not assigned',
  no_label: 'no label',
  conflict: 'conflicting evidence',
};

export function absenceLines(missing: readonly MissingLabel[]): string[] {
  return [...groupBy(missing, ({ reason }) => reason)].map(
    ([reason, group]) => `${capitalised(ABSENCES[reason])}: ${agentsIn(group, 50)}.`,
  );
}

export function idleLines(idle: readonly MissingReport[]): string[] {
  return [...groupBy(idle, ({ found }) => found ?? 'not_built')].map(
    ([why, group]) => `${capitalised(FATES[why])}: ${agentsIn(group, 50)}.`,
  );
}

/** The unknown labels that no missing report accounts for. */
export function unlabelledLines({ axis, missing, source }: AxisMeasurement): string[] {
  const unexplained = missing.filter(({ reason }) => reason === 'no_label' || reason === 'conflict');
  return [...groupBy(unexplained, ({ reason }) => reason)].map(([reason, group]) => {
    const why =
      source !== 'changes'
        ? source === 'text'
          ? 'no title or summary'
          : ABSENCES[reason]
        : reason === 'conflict'
          ? 'the changes are tied'
          : 'too few matching changes';
    return `${axis}: ${agentsIn(group, 50)} (${why}).`;
  });
}

export function driftLines({ axis, drift }: AxisMeasurement): string[] {
  return [...groupBy(drift, ({ to }) => to)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(
      ([to, group]) =>
        `To ${to} (${axis}): ${series(
          group.map(({ agent, from }) => `${agent} from ${from}`),
          group.length > 12 ? 3 : 12,
        )}.`,
    );
}

export function disputeLine(axis: string, { agent, reported, observed, files }: Dispute): string {
  return `${agent} reported ${reported} (${axis}), but its changes are ${observed}: ${files.join(', ')}.`;
}

export function overCapLines({ axis, over_cap }: AxisMeasurement): string[] {
  return over_cap.map((over) => heldOverCap({ axis, ...over }));
}

export function targetLine({ name, min, planned, actual, unknown }: Measurement['targets'][number]): string {
  const state = actual >= min ? 'met' : actual + unknown >= min ? 'open' : 'missed';
  return `${name}: ${state}. Needs ${min}; ${planned} planned, ${actual} built${unknown > 0 ? `, ${unknown} unknown` : ''}.`;
}

export function rangeLine({ axis, range }: AxisMeasurement): string[] {
  const [low = 0, high = 0] = range ?? [];
  return low < high
    ? [`${axis}: with the unknown ones, HHI could be from ${index(low)} to ${index(high)}.`]
    : [];
}
