// What a run of rounds comes to, in sentences.
import { sum } from '../../base/collections.js';
import { count, series } from '../../base/words.js';
import type { Trend } from '../../formats.js';

export function trendVerdict({ rounds, verdicts, collapsed_streak }: Trend): string {
  const collapsed = verdicts.filter((verdict) => verdict === 'collapsed').length;
  const unsure = verdicts.filter((verdict) => verdict === 'inconclusive').length;
  const overall = `${collapsed} of ${count(rounds.length, 'round')} collapsed${unsure > 0 ? `, and ${unsure} ${unsure === 1 ? 'was' : 'were'} inconclusive` : ''}.`;
  const last = `The last, round ${rounds.at(-1)}, ${verdicts.at(-1) === 'collapsed' ? 'collapsed' : `was ${verdicts.at(-1)}`}.`;
  const isUnbroken = !verdicts.slice(-collapsed_streak).includes('inconclusive');
  return `${overall} ${collapsed_streak > 1 ? `The last ${collapsed_streak}${isUnbroken ? '' : ' conclusive ones'} all collapsed.` : last}`;
}

export function attractorLines({ axes, rounds }: Trend): string[] {
  return axes.flatMap(({ axis, attractors }) =>
    attractors.map(
      ({ category, count: times }) =>
        `${category} (${axis}) drew most of the drift in ${times} of ${rounds.length} rounds.`,
    ),
  );
}

export function recurringDriftLines({ axes }: Trend): string[] {
  return axes
    .flatMap(({ axis, recurring_drift }) => recurring_drift.map((drift) => ({ axis, ...drift })))
    .sort((a, b) => b.count - a.count)
    .map(({ axis, agent, to, count: times }) => `${agent} went to ${to} (${axis}) ${times} times.`);
}

export function recurringMissingLines({ recurring_missing }: Trend): string[] {
  return recurring_missing.map(
    ({ agent, count: times, rounds }) =>
      `${agent} sent no usable report ${times} times, in rounds ${series(rounds)}.`,
  );
}

export function ideasLine({ ideas }: Trend): string[] {
  const [fresh, again] = [
    sum(ideas.map((round) => round.new ?? 0)),
    sum(ideas.map(({ repeated }) => repeated ?? 0)),
  ];
  return fresh === 0
    ? []
    : [
        `The agents built ${count(fresh, 'idea')}, and came back to ${again === 0 ? 'none' : `one in a later round ${count(again, 'time')}`}.`,
      ];
}

export function trendNextStep(trend: Trend): string {
  const strongest = attractorLines(trend)[0] ?? recurringDriftLines(trend)[0];
  if (strongest !== undefined) return `Next: look for what pulls the agents. ${strongest}`;
  return trend.verdicts.at(-1) === 'healthy'
    ? 'Next: go on. No drift recurs.'
    : "Next: see why, with cohort show on the last round's measurement. No drift recurs.";
}

/** With fewer known outcomes than this on a side, chance alone makes large differences. */
const FEW = 30;

export function helpedLines({ helped: { kept, moved } }: Trend): string[] {
  const known = (counts: typeof kept): number => counts.helped + counts.not_helped;
  const line = (who: string, counts: typeof kept): string =>
    `${who}: ${counts.helped} of ${known(counts)} helped${counts.unknown > 0 ? `, and ${counts.unknown} more did not say` : ''}.`;
  if (known(kept) + known(moved) === 0) return [];
  return [
    line('Kept their own choice', kept),
    line('Were moved', moved),
    Math.min(known(kept), known(moved)) < FEW
      ? 'These counts are too small to compare.'
      : 'Agents are not moved at random, so a difference need not come from the move.',
  ];
}
