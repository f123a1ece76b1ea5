// What can be said about a measurement as a whole.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { quote, series } from '../base/words.js';
import type { MetricEffect } from '../round/metric.js';

export const aboutMeasurement = {
  ...notes({
    claim_overruled: (agent: string, key: string, value: number, effect: MetricEffect, baseline: number) =>
      `${agent} said that its work helped, but ${key} ${value} is ${effect === 'within_noise' ? 'within noise of' : `${effect} than`} the baseline ${baseline}. The number decides.`,
  }),
  ...warnings({
    conflicting_reports: (agent: string, axis: string, labels: readonly string[]) =>
      `The reports of ${quote(agent)} disagree on ${quote(axis)} (${series(labels)}), so that label is unknown.`,
    other_round: (given: string, planned: string) =>
      `This run is of round ${quote(given)}, but the plan is of round ${quote(planned)}. Check that it is the right plan.`,
    inputs_lost: (paths: readonly string[]) =>
      `This round cannot be measured again, so no gate passes it. Restore ${series(paths, 4)}.`,
    no_match: () => 'No file matches the pattern for reports.',
    too_many_missing: (missing: number, idle: number, limit: number) =>
      `The gate on missing reports failed: ${missing} missing${idle > 0 ? ` and ${idle} with nothing built` : ''}, and max_missing is ${limit}.`,
    mostly_unmatched: (agent: string, axis: string, most: number, total: number, rest: readonly string[]) =>
      `The label of ${quote(agent)} on ${quote(axis)} is unknown: no category has more than ${most} of its ${total} changed lines. The rest went to ${series(rest, 4)}. Add those to "paths", or to "changes.ignore".`,
  }),
  ...errors({
    needs_metric: () =>
      '--baseline needs a metric in the agenda, as in metric: { key: p95_ms, better: lower }. An allocation keeps the agenda that it was made with.',
    baseline_is_measured: () =>
      'This round has a benchmark, so cohort measures the baseline itself. Drop --baseline.',
    needs_reports: () =>
      'Name the reports, as in cohort measure allocation.json reports, or give --changes or --branches.',
  }),
};
