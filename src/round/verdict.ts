// The verdict on one axis. It is healthy only where a test could have failed, and none does in the worst case.
import { unique } from '../base/collections.js';
import { roundedUp, toNumber } from '../base/ratio.js';
import type { AxisMeasurement, Cause, Test, Verdict } from '../formats.js';
import type { Axis, StatedLimits } from './agenda.js';
import { bestCase, worstCase } from './cases.js';
import { asPlanned, runTests, type Labelled } from './tests.js';

/** One agent on one axis. */
export interface AgentRow extends Labelled {
  readonly agent: string;
  readonly idle: boolean;
  readonly drifted: boolean;
}

export type Ruling = Pick<
  AxisMeasurement,
  'range' | 'limits' | 'failed' | 'at_risk' | 'verdict' | 'doubt' | 'would_allow' | 'cause' | 'causes'
>;

export function verdictOn(axis: Axis, stated: StatedLimits, rows: readonly AgentRow[]): Ruling {
  const rules = { axis, stated, size: rows.length };
  const working = rows.filter((row) => !row.idle);
  const known = working.flatMap((row) => row.actual ?? []);
  const [luckiest, unluckiest] = [bestCase(axis, known), worstCase(axis)];
  const [best, worst] = [runTests(rules, luckiest, working), runTests(rules, unluckiest, working)];

  // With no label known, the two cases are the best and the worst that any round of these agents could be.
  const blank = working.map(({ planned }) => ({ planned, actual: null }));
  const canFail = worst.failed.length > 0 || runTests(rules, unluckiest, blank).failed.length > 0;
  const unreachable = best.failed.filter(
    (test) => stated[test] != null && runTests(rules, luckiest, blank).failed.includes(test),
  );
  const isCollapsed =
    known.length >= 2 &&
    (best.failed.some((test) => !unreachable.includes(test)) ||
      (unreachable.length > 0 && runTests({ ...rules, stated: {} }, luckiest, working).failed.length > 0));

  const doubts = [
    ['few_labels', known.length < 2],
    ['unreachable_limit', unreachable.length > 0],
    ['no_test', !canFail],
    ['unknown_labels', worst.failed.length > 0],
    ['few_working', 2 * working.length < rows.length],
  ] as const;
  const doubt = isCollapsed ? null : (doubts.find(([, holds]) => holds)?.[0] ?? null);

  // A default limit depends on the number of agents, so each set of planned labels is held to its own.
  const planRules = unreachable.length > 0 ? { ...rules, stated: {} } : rules;
  const isConcentrated = (among: readonly AgentRow[]): boolean =>
    runTests(planRules, bestCase(axis), asPlanned(among.map((row) => row.planned))).failed.length > 0;
  const causes = !isCollapsed
    ? []
    : causesOf({
        gap: best.failed.includes('max_gap'),
        plan: isConcentrated(rows),
        survivors: isConcentrated(working),
        drifted: working.some((row) => row.drifted),
      });

  const numberOf = (test: Test): number | null => best.limits[test] && toNumber(best.limits[test]);
  const defaults = isCollapsed ? worst.failed.filter((test) => stated[test] === undefined) : [];
  return {
    range: best.values.max_hhi &&
      worst.values.max_hhi && [toNumber(best.values.max_hhi), toNumber(worst.values.max_hhi)],
    limits: { max_hhi: numberOf('max_hhi'), max_gap: numberOf('max_gap'), max_share: numberOf('max_share') },
    failed: best.failed,
    at_risk: worst.failed.filter((test) => !best.failed.includes(test)),
    verdict: isCollapsed ? 'collapsed' : doubt ? 'inconclusive' : 'healthy',
    doubt,
    would_allow: Object.fromEntries(defaults.map((test) => [test, roundedUp(worst.values[test]!)])),
    cause: causes[0] ?? null,
    causes,
  };
}

/** In the order in which they explain a collapse. Attrition is a cause only where the whole plan was sound. */
function causesOf({
  gap,
  plan,
  survivors,
  drifted,
}: Record<'gap' | 'plan' | 'survivors' | 'drifted', boolean>): Cause[] {
  const holds: [Cause, boolean][] = [
    ['drift', gap],
    ['plan', plan],
    ['attrition', survivors && !plan],
    ['drift', drifted],
  ];
  return unique(holds.filter(([, held]) => held).map(([cause]) => cause));
}

export function overallVerdict(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes('collapsed')) return 'collapsed';
  return verdicts.length === 0 || verdicts.includes('inconclusive') ? 'inconclusive' : 'healthy';
}
