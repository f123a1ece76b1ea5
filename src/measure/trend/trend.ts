import { groupBy, tally } from '../../base/collections.js';
import { byText, rankCounts } from '../../base/order.js';
import { keyOf } from '../../base/spelling.js';
import type { AxisMeasurement, AxisTrend, Measurement, Trend, TrendPoint } from '../../formats.js';
import type { Campaign, Round } from '../../history/campaign.js';
import { createIdeaIndex, withIdeasFile, type SettledIdea } from '../../ideas/index.js';
import { DEFAULT_THRESHOLD } from '../../round/agenda.js';
import { oneSpelling } from '../../round/labels.js';
import { bestFirst } from '../../round/metric.js';
import { helpedByOutcome, ideasByRound } from './across-rounds.js';

/** To recur is to happen in this many rounds. */
const RECURRING = 2;

export function trendOf({ rounds }: Campaign, ideas: readonly SettledIdea[] | undefined): Trend {
  const verdicts = rounds.map(({ measurement }) => measurement.verdict);
  const axes = groupBy(
    rounds.flatMap(({ measurement }) => measurement.axes),
    ({ axis }) => keyOf(axis),
  );

  // An agent that was given nothing owes no report, and one that reported a failure did send one.
  const silences = rounds.flatMap(({ round, measurement }) =>
    measurement.missing_reports
      .filter(({ reason }) => reason !== 'not_assigned' && reason !== 'not_built')
      .map(({ agent }) => ({ agent, round })),
  );
  return {
    format: 'cohort/trend',
    version: 1,
    rounds: rounds.map(({ round }) => round),
    verdicts,
    collapsed_streak: verdicts
      .slice(verdicts.lastIndexOf('healthy') + 1)
      .filter((verdict) => verdict === 'collapsed').length,
    axes: [...axes].map(([key, measured]) => ({
      axis: measured.at(-1)!.axis,
      series: rounds.map(({ round, measurement }) =>
        pointOf(
          round,
          measurement,
          measurement.axes.find(({ axis }) => keyOf(axis) === key),
        ),
      ),
      ...recurrences(measured),
    })),
    ideas: ideasByRound(
      withIdeasFile(
        createIdeaIndex(
          DEFAULT_THRESHOLD,
          rounds.flatMap(({ experiments }) => experiments),
        ),
        ideas,
      ),
      rounds,
    ),
    helped: helpedByOutcome(rounds.map(({ measurement }) => measurement)),
    ...metricByRound(rounds),
    ...(rounds.some(({ measurement }) => measurement.cost) && {
      cost: rounds.map(({ round, measurement }) => ({ round, cost: measurement.cost?.total ?? null })),
    }),
    recurring_missing: [...groupBy(silences, ({ agent }) => agent)]
      .map(([agent, times]) => ({ agent, count: times.length, rounds: times.map(({ round }) => round) }))
      .filter(({ count }) => count >= RECURRING)
      .sort((a, b) => b.count - a.count || byText(a.agent, b.agent)),
  };
}

/** Values of another metric than the latest cannot be compared with it. */
function metricByRound(rounds: readonly Round[]): Pick<Trend, 'metric' | 'metric_key'> {
  const key = rounds.findLast(({ measurement }) => measurement.metric)?.measurement.metric!.key;
  if (key === undefined) return {};
  return {
    metric_key: key,
    metric: rounds.map(({ round, measurement: { metric, work = [] } }) =>
      metric?.key === key
        ? {
            round,
            baseline: metric.baseline,
            best: bestFirst(work.filter(isSound), metric.better)[0]?.value ?? null,
          }
        : { round, baseline: null, best: null },
    ),
  };
}

/** A good value of work that its agent disowned may come from breaking something. */
const isSound = ({ helped, effect }: NonNullable<Measurement['work']>[number]): boolean =>
  helped !== false || (effect ?? 'better') !== 'better';

function pointOf(round: string, { agents }: Measurement, axis: AxisMeasurement | undefined): TrendPoint {
  return {
    round,
    planned_hhi: axis?.planned.hhi ?? null,
    actual_hhi: axis?.actual.hhi ?? null,
    gap: axis?.gap ?? null,
    range: axis?.range ?? null,
    max_hhi: axis?.limits.max_hhi ?? null,
    reported: axis?.actual.n ?? null,
    agents: axis ? agents : null,
    attractor: axis?.attractor ?? null,
    verdict: axis?.verdict ?? null,
  };
}

function recurrences(
  measured: readonly AxisMeasurement[],
): Pick<AxisTrend, 'attractors' | 'recurring_drift'> {
  const drifts = measured.flatMap(({ drift }) => drift);
  const spell = oneSpelling(drifts.map(({ to }) => to));
  return {
    attractors: rankCounts(tally(measured.map(({ attractor }) => spell(attractor))))
      .filter(([, count]) => count >= RECURRING)
      .map(([category, count]) => ({ category, count })),
    recurring_drift: [...groupBy(drifts, ({ agent, to }) => JSON.stringify([agent, spell(to)])).values()]
      .filter((times) => times.length >= RECURRING)
      .map((times) => ({ agent: times[0]!.agent, to: spell(times[0]!.to)!, count: times.length }))
      .sort((a, b) => b.count - a.count || byText(a.agent, b.agent) || byText(a.to, b.to)),
  };
}
