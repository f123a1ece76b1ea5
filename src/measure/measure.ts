import { located } from '../messages/diagnostics.js';
import { axesOf, countToward, type Axis, type StatedLimits } from '../model/agenda.js';
import type { AxisMeasurement, Measurement, Verdict } from '../model/formats.js';
import { byText } from '../model/order.js';
import type { Report } from '../model/report.js';
import { findTwins } from '../twins/twins.js';
import { measureAxis } from './axis.js';
import { conflicts, membersOf, observed, reported, type Observation } from './members.js';
import type { Plan } from './plan.js';

export interface Evidence {
  /** The cohort. */
  readonly agents: Iterable<string>;
  readonly reports: readonly Report[];
  /** What the changes say, where they were asked for. */
  readonly observe?: ((axis: Axis) => (agent: string) => Observation | null) | undefined;
}

const NO_DEFAULTS: StatedLimits = { max_hhi: null, max_gap: null, max_share: null };

/** Any limit in `flags` applies to every axis, and drops the default limits. */
export function measureCohort(
  { agenda, intents }: Plan,
  { agents, reports, observe }: Evidence,
  flags: StatedLimits,
): Measurement {
  const members = membersOf(
    [...agents].sort(byText),
    (agent) => intents?.get(agent)?.unassigned ?? false,
    reports,
  );
  const limitsOn = (axis: Axis): StatedLimits =>
    Object.keys(flags).length > 0 ? { ...NO_DEFAULTS, ...axis.limits, ...flags } : axis.limits;

  const axes = agenda.axes.map((axis, index) => {
    const seen = axis.paths.size > 0 ? observe?.(axis) : undefined;
    return measureAxis(axis, limitsOn(axis), {
      members,
      planned: members.map(({ agent }) => intents?.get(agent)?.labels[index] ?? null),
      actuals: members.map((member) =>
        seen ? observed(member, index, seen(member.agent)) : reported(member, index),
      ),
      source: seen ? 'changes' : 'reports',
    });
  });

  const rowsOf = (side: 'planned' | 'actual'): (string | null)[][] =>
    members.map((_, index) => axes.map(({ labels }) => labels[index]![side]));
  const [planned, actual] = [rowsOf('planned'), rowsOf('actual')];
  const texts = members.map(({ agent, built }) => ({
    agent,
    text: built
      .map(({ text }) => text)
      .sort()
      .join('\n')
      .trim(),
  }));
  const { twins, findings } = findTwins(texts, agenda.twinThreshold);

  return {
    format: 'cohort/measurement',
    version: 1,
    round: agenda.round,
    agents: members.length,
    working: members.filter(({ idle }) => !idle).length,
    verdict: overall(axes),
    missing_reports: members.flatMap(({ agent, absence }) => (absence ? { agent, reason: absence } : [])),
    axes,
    targets: agenda.targets.map((target) => ({
      name: target.name,
      min: target.min,
      planned: countToward(target, planned),
      actual: countToward(target, actual),
      unknown: actual.filter(
        (row, index) => !members[index]!.idle && axesOf(target).some((axis) => row[axis] === null),
      ).length,
    })),
    twins,
    diagnostics: [...conflicts(members, agenda.axes), ...findings].map((found) => located(found)),
  };
}

function overall(axes: readonly AxisMeasurement[]): Verdict {
  const verdicts = axes.filter(({ gated }) => gated).map(({ verdict }) => verdict);
  if (verdicts.includes('collapsed')) return 'collapsed';
  return verdicts.length === 0 || verdicts.includes('inconclusive') ? 'inconclusive' : 'healthy';
}
