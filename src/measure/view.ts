import { index, series, signed, UNKNOWN } from '../base/words.js';
import type { AxisMeasurement, Measurement, RoundResult } from '../formats.js';
import {
  addIdeaAxis,
  collapsedTwins,
  conflictBlocks,
  hedgeIfUnsure,
  howToSettle,
  ideaBlocks,
  twinsLine,
  unsureBlocks,
} from '../ideas/view.js';
import {
  figureColumn,
  figureOf,
  list,
  titled,
  type Annotation,
  type Block,
  type Cell,
  type View,
} from '../output/blocks.js';
import { VERDICT_TONES } from '../round/wording.js';
import type { axisCharts } from './charts/counts-chart.js';
import {
  absenceLines,
  disputeLine,
  driftLines,
  idleLines,
  overCapLines,
  rangeLine,
  targetLine,
  unlabelledLines,
} from './details.js';
import { mergeAdvice, metricBlocks } from './merging.js';
import { partsLeftOver, resultSentence, workBlocks } from './result-view.js';
import {
  allowance,
  axisVerdict,
  failedLimits,
  largestCategory,
  measurementAdvice,
  measurementNextSteps,
  measurementVerdict,
  missingGate,
} from './wording.js';

export function measurementView(measurement: Measurement, charts?: typeof axisCharts): View {
  const { result } = measurement;
  const variety = varietyView(measurement, charts);
  if (!result)
    return {
      ...variety,
      next: [...variety.next, ...mergeAdvice(measurement)],
      blocks: [...metricBlocks(measurement), ...variety.blocks],
    };
  return {
    ...ledByResult(variety, result, measurement),
    advice: [...partsLeftOver(measurement), variety.verdict, ...variety.advice],
    blocks: [...workBlocks(result, measurement), ...variety.blocks],
  };
}

/** A round that has a result leads with what it kept. */
export function ledByResult(variety: View, result: RoundResult, measurement: Measurement): View {
  return {
    ...variety,
    title: measurement.round === null ? 'Round' : `Round ${measurement.round}`,
    verdict: resultSentence(result, measurement),
    tone: variety.tone === 'good' && result.kept.length === 0 ? 'plain' : variety.tone,
  };
}

export function varietyView(measurement: Measurement, charts?: typeof axisCharts): View {
  const { axes, missing_reports, targets, result } = measurement;
  const idle = missing_reports.filter(({ reason }) => reason === 'not_built');
  const missing = absenceLines(missing_reports.filter(({ reason }) => reason !== 'not_built'));
  const twins = collapsedTwins(measurement, measurement.working);
  const disputes = axes.flatMap(({ axis, disputed }) =>
    disputed.map((dispute) => disputeLine(axis, dispute)),
  );

  return {
    title: titled('Measurement', measurement.round),
    verdict: hedgeIfUnsure(measurementVerdict(measurement), measurement),
    tone:
      measurement.verdict === 'healthy' && (twins || measurement.sure === false)
        ? 'warn'
        : VERDICT_TONES[measurement.verdict],
    advice: [...measurementAdvice(measurement), ...howToSettle(measurement)],
    next: measurementNextSteps(measurement),
    blocks: [
      axisTable(measurement),
      ...axes.map((axis) => figureOf(charts?.(axis, measurement))),
      ...list('Missing reports', missing),
      ...list('Built nothing', result ? [] : idleLines(idle)),
      ...list('Unknown labels', [...axes.flatMap(unlabelledLines), ...axes.flatMap(rangeLine)]),
      ...list('Reports that the changes dispute', disputes),
      ...list('Drift', axes.flatMap(driftLines)),
      ...list(
        'Over a limit',
        axes
          .filter(({ verdict }) => verdict === 'collapsed')
          .map((axis) => [`${axis.axis} is over ${failedLimits(axis)}.`, ...allowance(axis)].join(' ')),
      ),
      ...list('Over a cap', axes.flatMap(overCapLines)),
      ...list(
        'Unlisted categories',
        axes.flatMap(({ axis, unlisted }) => (unlisted.length > 0 ? `${axis}: ${series(unlisted)}.` : [])),
      ),
      ...list('Targets', targets.map(targetLine)),
      ...ideaBlocks(measurement),
      ...unsureBlocks(
        measurement,
        (name) => measurement.work?.find(({ agent }) => agent === name)?.text ?? undefined,
      ),
      ...conflictBlocks(result?.by ? [] : measurement.conflicts),
    ],
    annotations: [
      ...axes.flatMap((axis) => annotationOn(axis, measurement)),
      ...(twins
        ? [{ level: 'warning', title: 'One idea', message: `${twinsLine(twins)} ${addIdeaAxis()}` } as const]
        : []),
      ...missingGate(measurement).map((message): Annotation => ({
        level: 'error',
        title: 'max_missing',
        message,
      })),
      ...missing.map((message): Annotation => ({ level: 'warning', title: 'Missing reports', message })),
      ...disputes.map((message): Annotation => ({ level: 'warning', title: 'Disputed report', message })),
    ],
  };
}

function axisTable({ axes, agents, extras }: Measurement): Block {
  return {
    kind: 'table',
    columns: [
      { title: 'axis' },
      { title: 'most agents', kind: 'prose' },
      ...['planned HHI', 'actual HHI', 'gap', 'reported'].map(figureColumn),
      { title: 'verdict' },
    ],
    rows: axes.map((axis) => [
      axis.axis,
      largestCell(axis, axis.source === 'text' && extras !== undefined),
      index(axis.planned.hhi),
      index(axis.actual.hhi),
      signed(axis.gap),
      `${axis.actual.n}/${agents}`,
      verdictCell(axis),
    ]),
  };
}

function verdictCell({ verdict, gated }: AxisMeasurement): Cell {
  return gated ? { text: verdict, tone: VERDICT_TONES[verdict] } : `${verdict} (watched)`;
}

function largestCell(axis: AxisMeasurement, hasExtras: boolean): string {
  const top = largestCategory(axis);
  return !top
    ? UNKNOWN
    : top[1] > 1
      ? `${top[0]} (${top[1]})`
      : axis.doubt === 'unsettled'
        ? 'none alike in words'
        : hasExtras
          ? 'main ideas differ'
          : 'all differ';
}

function annotationOn(axis: AxisMeasurement, measurement: Measurement): Annotation[] {
  if (axis.verdict === 'healthy') return [];
  const level = !axis.gated ? 'notice' : axis.verdict === 'collapsed' ? 'error' : 'warning';
  return [{ level, title: `${axis.axis}: ${axis.verdict}`, message: axisVerdict(axis, measurement) }];
}
