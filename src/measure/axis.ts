import { sum, tally, unique } from '../base/collections.js';
import { byText, rankCounts, soleLeader } from '../base/order.js';
import { minus, toNumber } from '../base/ratio.js';
import type { AxisMeasurement, Spread } from '../formats.js';
import type { Tests } from '../ideas/index.js';
import { capOf, type Axis, type StatedLimits } from '../round/agenda.js';
import { hhi, hhiOf } from '../round/concentration.js';
import { isUnlisted, oneSpelling, type Label } from '../round/labels.js';
import { verdictOn, type AgentRow, type Ruling } from '../round/verdict.js';
import type { Actual, Member } from './members.js';

/** `planned` and `actuals` have one entry for each member. */
export interface AxisEvidence {
  readonly members: readonly Member[];
  readonly planned: readonly Label[];
  readonly actuals: readonly Actual[];
  readonly source: AxisMeasurement['source'];
  /** The members that built what they planned, though it goes by another name. */
  readonly stayed?: ReadonlySet<number>;
  /** In place of the plain tests, where the labels are only a guess. */
  readonly rule?: (tests: Tests) => Ruling;
}

export function measureAxis(
  axis: Axis,
  stated: StatedLimits,
  { members, planned, actuals, source, stayed, rule }: AxisEvidence,
): AxisMeasurement {
  const spell = oneSpelling(
    planned,
    actuals.map(({ label }) => label),
  );
  const rows = members
    .map(({ agent, idle }, index) => ({
      agent,
      idle,
      planned: spell(planned[index] ?? null),
      actual: spell(actuals[index]!.label),
    }))
    .map((row, index): AgentRow => ({
      ...row,
      drifted:
        row.planned !== null && row.actual !== null && row.planned !== row.actual && !stayed?.has(index),
    }));
  const matched = rows.filter((row) => row.planned !== null && row.actual !== null);
  const [then, now] = (['planned', 'actual'] as const).map((side) =>
    hhi([...tally(matched.map((row) => row[side])).values()]),
  );
  const drift = matched
    .filter((row) => row.drifted)
    .map((row) => ({ agent: row.agent, from: row.planned!, to: row.actual! }));

  const built = rankCounts(tally(rows.map((row) => row.actual)));
  const seen = unique(rows.flatMap((row) => [row.planned ?? [], row.actual ?? []].flat())).sort(byText);
  const caps = new Map(
    seen.flatMap((category): [string, number][] => {
      const cap = capOf(axis, category, rows.length);
      return cap === null ? [] : [[category, cap]];
    }),
  );
  const tests: Tests = (labels) =>
    verdictOn(
      axis,
      stated,
      rows.map((row, at) => ({ ...row, actual: labels[at] ?? null })),
    );
  const { range, limits, ...judgement } = rule?.(tests) ?? verdictOn(axis, stated, rows);

  return {
    axis: axis.name,
    gated: axis.gated,
    source,
    planned: spreadOf(rows.map((row) => row.planned)),
    actual: spreadOf(rows.map((row) => row.actual)),
    matched: {
      n: matched.length,
      planned_hhi: then ? toNumber(then) : null,
      actual_hhi: now ? toNumber(now) : null,
    },
    gap: now && then ? toNumber(minus(now, then)) : null,
    range,
    limits,
    missing: actuals.flatMap((actual, index) =>
      actual.label === null ? { agent: members[index]!.agent, reason: actual.reason } : [],
    ),
    unlisted: built
      .map(([category]) => category)
      .filter((category) => isUnlisted(axis, category))
      .sort(byText),
    caps: Object.fromEntries(caps),
    over_cap: built
      .filter(([category, count]) => count > (caps.get(category) ?? Infinity))
      .map(([category, count]) => ({ category, cap: caps.get(category)!, count })),
    drift,
    attractor: soleLeader(tally(drift.map(({ to }) => to))),
    disputed: actuals.flatMap((actual) => (actual.label !== null && actual.dispute) || []),
    ...judgement,
    labels: rows.map((row) => ({ agent: row.agent, planned: row.planned, actual: row.actual })),
  };
}

function spreadOf(labels: readonly Label[]): Spread {
  const counts = tally(labels);
  return { hhi: hhiOf(labels), n: sum(counts.values()), counts: Object.fromEntries(rankCounts(counts)) };
}
