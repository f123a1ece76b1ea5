import { count, figure, index, signed } from '../../base/words.js';
import type { Trend, TrendPoint } from '../../formats.js';
import { figureColumn, figureOf, list, type Block, type Cell, type View } from '../../output/blocks.js';
import { valueText } from '../../round/metric.js';
import { VERDICT_TONES } from '../../round/wording.js';
import type { trendCharts } from '../charts/trend-chart.js';
import { costText, sumOfCosts } from '../cost.js';
import {
  attractorLines,
  helpedLines,
  ideasLine,
  recurringDriftLines,
  recurringMissingLines,
  trendNextStep,
  trendVerdict,
} from './wording.js';

const BAR_WIDTH = 10;

/** Past `maxRounds`, the tables keep the latest rounds. With no `charts`, each row has a small bar. */
export function trendView(trend: Trend, maxRounds: number, charts?: typeof trendCharts): View {
  const bars = !charts;
  const verdict = trendVerdict(trend);
  const next = trendNextStep(trend);
  const last = trend.verdicts.at(-1) ?? 'inconclusive';
  const earlier = trend.rounds.length - maxRounds;
  return {
    title: `Trend over ${count(trend.rounds.length, 'round')}`,
    verdict,
    tone: VERDICT_TONES[last],
    advice: ideasLine(trend),
    next: [next],
    blocks: [
      ...(earlier > 0
        ? [
            {
              kind: 'text',
              text: `The ${count(earlier, 'round')} before these are in --format json.`,
            } as const,
          ]
        : []),
      ...trend.axes.flatMap((axis, at): Block[] => [
        { kind: 'heading', text: axis.axis },
        figureOf(charts?.(axis, at === 0 ? trend : {})),
        {
          kind: 'table',
          columns: [
            { title: 'round' },
            ...['planned', 'actual', 'gap', 'reported'].map(figureColumn),
            { title: 'verdict' },
            ...(bars ? [{ title: 'actual HHI' }] : []),
          ],
          rows: axis.series
            .slice(-maxRounds)
            .map((point) => [point.round, ...cellsOf(point), ...(bars ? [bar(point.actual_hhi)] : [])]),
        },
      ]),
      ...metricValues(trend, maxRounds),
      ...costsByRound(trend, maxRounds),
      ...ideaCounts(trend.ideas.slice(-maxRounds)),
      ...list('Did the work help?', helpedLines(trend)),
      ...list('Recurring attractors', attractorLines(trend)),
      ...list('Recurring drift', recurringDriftLines(trend)),
      ...list('Often no report', recurringMissingLines(trend)),
    ],
    annotations: [
      {
        level: last === 'collapsed' ? 'error' : 'notice',
        title: 'Trend',
        message: `${verdict} ${next}`,
      },
    ],
  };
}

function metricValues({ metric, metric_key = '' }: Trend, maxRounds: number): Block[] {
  if (!metric) return [];
  return [
    { kind: 'heading', text: metric_key },
    {
      kind: 'table',
      columns: [{ title: 'round' }, figureColumn('baseline'), figureColumn('best')],
      rows: metric
        .slice(-maxRounds)
        .map(({ round, baseline, best }) => [round, valueText(baseline), valueText(best)]),
    },
  ];
}

function costsByRound({ cost = [] }: Trend, maxRounds: number): Block[] {
  const total = sumOfCosts(cost.map((round) => round.cost ?? { dollars: null, tokens: null, unknown: 1 }));
  if ((total.dollars ?? total.tokens) === null) return [];
  return [
    { kind: 'heading', text: `Cost: ${costText(total)}` },
    {
      kind: 'table',
      columns: [{ title: 'round' }, figureColumn('cost')],
      rows: cost.slice(-maxRounds).map((one) => [one.round, costText(one.cost)]),
    },
  ];
}

function ideaCounts(ideas: Trend['ideas']): Block[] {
  if (ideas.every((round) => round.new === null)) return [];
  return [
    { kind: 'heading', text: 'New and repeated ideas' },
    {
      kind: 'table',
      columns: [{ title: 'round' }, figureColumn('new'), figureColumn('repeated')],
      rows: ideas.map((round) => [round.round, figure(round.new), figure(round.repeated)]),
    },
  ];
}

function cellsOf({ planned_hhi, actual_hhi, gap, reported, agents, verdict }: TrendPoint): Cell[] {
  if (verdict === null) return ['-', '-', '-', '-', 'not measured'];
  return [
    index(planned_hhi),
    index(actual_hhi),
    signed(gap),
    `${reported}/${agents}`,
    { text: verdict, tone: VERDICT_TONES[verdict] },
  ];
}

/** From 0 to 1, in eighths of a character. An unknown has no bar, and no track either. */
function bar(value: number | null): string {
  if (value === null) return '';
  const eighths = Math.min(BAR_WIDTH * 8, Math.max(1, Math.round(value * BAR_WIDTH * 8)));
  return ('█'.repeat(Math.floor(eighths / 8)) + ' ▏▎▍▌▋▊▉'[eighths % 8]!.trim()).padEnd(BAR_WIDTH, '·');
}
