// Judges one axis on the best and the worst that its unknown labels could turn out to be.
import type { Axis, StatedLimits } from '../model/agenda.js';
import { largest, sum, tally, unique } from '../model/collections.js';
import {
  defaultMaxGap,
  defaultMaxHhi,
  hhi,
  isOver,
  limitOf,
  spreadEvenly,
  topShare,
} from '../model/concentration.js';
import type { AxisMeasurement, Cause, Test, Verdict } from '../model/formats.js';
import { isUnlisted, type Label } from '../model/labels.js';
import { minus, toNumber, type Ratio } from '../model/ratio.js';

/** One agent on one axis. */
export interface Row {
  readonly agent: string;
  readonly idle: boolean;
  readonly planned: Label;
  readonly actual: Label;
}

type Judgement = Pick<
  AxisMeasurement,
  'range' | 'limits' | 'failed' | 'at_risk' | 'verdict' | 'cause' | 'causes'
>;

const TESTS: readonly Test[] = ['max_hhi', 'max_gap', 'max_share'];

export function judge(axis: Axis, stated: StatedLimits, rows: readonly Row[]): Judgement {
  const working = rows.filter((row) => !row.idle);
  const compared = working.filter((row) => row.planned !== null);
  const plannedCounts = (among: readonly Row[]): number[] => [
    ...tally(among.map((row) => row.planned)).values(),
  ];
  const planned = plannedCounts(compared);
  const limitsFor = (agents: number): Record<Test, Ratio | null> => ({
    max_hhi: limitOf(stated.max_hhi, defaultMaxHhi(axis, agents)),
    max_gap: limitOf(stated.max_gap, defaultMaxGap(planned)),
    max_share: limitOf(stated.max_share, null),
  });
  const limits = limitsFor(working.length);

  const known = working.flatMap((row) => row.actual ?? []);
  const [best, worst] = [bestCase(axis, known), worstCase(axis)].map((complete) => {
    const counts = complete(working.map((row) => row.actual));
    const [now, then] = [hhi(complete(compared.map((row) => row.actual))), hhi(planned)];
    const values = {
      max_hhi: hhi(counts),
      max_gap: now && then && minus(now, then),
      max_share: topShare(counts),
    };
    return { hhi: values.max_hhi, fails: TESTS.filter((test) => isOver(values[test], limits[test])) };
  }) as [Case, Case];

  const verdict: Verdict =
    known.length < 2
      ? 'inconclusive'
      : best.fails.length > 0
        ? 'collapsed'
        : worst.fails.length === 0 && 2 * working.length >= rows.length
          ? 'healthy'
          : 'inconclusive';

  // A default limit depends on the number of agents, so each set of planned labels is held to its own.
  const isConcentrated = (counts: readonly number[]): boolean => {
    const { max_hhi, max_share } = limitsFor(sum(counts));
    return isOver(hhi(counts), max_hhi) || isOver(topShare(counts), max_share);
  };
  const causes =
    verdict !== 'collapsed'
      ? []
      : causesOf({
          gap: best.fails.includes('max_gap'),
          plan: isConcentrated(plannedCounts(rows)),
          survivors: isConcentrated(planned),
          drifted: compared.some((row) => row.actual !== null && row.actual !== row.planned),
        });

  const numberOf = (limit: Ratio | null): number | null => limit && toNumber(limit);
  return {
    range: best.hhi && worst.hhi && [toNumber(best.hhi), toNumber(worst.hhi)],
    limits: {
      max_hhi: numberOf(limits.max_hhi),
      max_gap: numberOf(limits.max_gap),
      max_share: numberOf(limits.max_share),
    },
    failed: best.fails,
    at_risk: worst.fails.filter((test) => !best.fails.includes(test)),
    verdict,
    cause: causes[0] ?? null,
    causes,
  };
}

interface Case {
  readonly hhi: Ratio | null;
  readonly fails: Test[];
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

/** Gives the counts once every unknown label has turned out some way. */
type Completion = (labels: readonly Label[]) => number[];

/** The unknown spread over the listed and reported categories, or each take a new one where none are listed. */
function bestCase({ categories }: Axis, reported: readonly string[]): Completion {
  return (labels) => {
    const counts = tally(labels);
    const unknown = labels.length - sum(counts.values());
    if (!categories) return [...counts.values(), ...new Array<number>(unknown).fill(1)];
    return spreadEvenly(
      unique([...categories, ...reported]).map((category) => counts.get(category) ?? 0),
      unknown,
    );
  };
}

/** The unknown join the largest listed category, and so do unlisted labels, which may be other names for it. */
function worstCase(axis: Axis): Completion {
  return (labels) => {
    const counts = [...tally(labels.filter((label) => label !== null && !isUnlisted(axis, label))).values()];
    const top = largest(counts);
    return [top + labels.length - sum(counts), ...counts.toSpliced(counts.indexOf(top), 1)];
  };
}
