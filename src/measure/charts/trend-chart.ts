import { scaleBand, scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import { largest } from '../../base/collections.js';
import { figure } from '../../base/words.js';
import type { AxisTrend, Trend } from '../../formats.js';
import { chart, label, WIDTH } from '../../output/html/chart.js';
import { html, type Markup } from '../../output/html/markup.js';

const TOP = 8;
const BOTTOM = 150;
const HEIGHT = 168;
const MAX_TICKS = 8;

interface Frame {
  /** The grid and the names of the rounds. */
  readonly marks: Markup[];
  readonly left: (round: number) => number;
  readonly width: number;
  readonly y: (value: number) => number;
  /** A line stops at an unknown, and starts again after it. */
  readonly plot: (kind: 'planned' | 'actual', name: string, values: readonly (number | null)[]) => Markup;
}

/** `ticks` rise, and span the values. */
function frameOf(rounds: readonly string[], ticks: readonly number[]): Frame {
  const margin = 6 + 5.5 * largest(ticks.map((tick) => String(tick).length));
  const band = scaleBand([...rounds.keys()], [margin, WIDTH]);
  const width = band.bandwidth();
  const x = (round: number): number => band(round)! + width / 2;
  const y = scaleLinear([ticks[0]!, ticks.at(-1)!], [BOTTOM, TOP]);
  const every = Math.ceil(rounds.length / MAX_TICKS);

  const grid = ticks.map(
    (value) =>
      html`<line class="grid" x1="${margin}" x2="${WIDTH}" y1="${y(value)}" y2="${y(value)}"></line
        ><text class="faint" x="${margin - 4}" y="${y(value) + 3}" text-anchor="end">${String(value)}</text>`,
  );
  const names = rounds.map(
    (round, at) =>
      html`${at % every === 0 && html`<text class="faint" x="${x(at)}" y="${HEIGHT - 4}" text-anchor="middle">${label(round, Math.max(3, Math.floor((width * every) / 6)))}</text>`}`,
  );
  const plot: Frame['plot'] = (kind, name, values) => {
    const path = line<number | null>(
      (_, at) => x(at),
      (value) => y(value!),
    ).defined((value) => value !== null);
    const dots = values.map(
      (value, at) =>
        value !== null &&
        html`<circle
          class="${kind}"
          cx="${x(at)}"
          cy="${y(value)}"
          r="${Math.min(3, width / 3)}"
          data-round="${rounds[at]!}"
          data-value="${String(value)}"
          ><title>Round ${rounds[at]!}: ${name} ${figure(value)}</title></circle
        >`,
    );
    return html`<path class="${kind}" d="${path(values) ?? ''}"></path>${dots}`;
  };
  return { marks: [...grid, ...names], left: (round) => band(round)!, width, y, plot };
}

/** Both HHI lines, the limit, and the range as a band. */
function trendChart({ axis, series }: AxisTrend): Markup {
  const { marks, left, width, y, plot } = frameOf(
    series.map(({ round }) => round),
    [0, 0.25, 0.5, 0.75, 1],
  );
  const backdrop = series.map(({ range, max_hhi }, at) => {
    const [low = 0, high = 0] = range ?? [];
    return html`${high > low && html`<rect class="band" x="${left(at)}" y="${y(high)}" width="${width}" height="${y(low) - y(high)}"></rect>`}
    ${max_hhi !== null && html`<line class="limit" x1="${left(at)}" x2="${left(at) + width}" y1="${y(max_hhi)}" y2="${y(max_hhi)}"></line>`}`;
  });
  return chart(
    'trend',
    `HHI of ${axis} by round: actual (solid), planned (dashed), the limit (dotted), and the range that unknown labels leave open (band).`,
    HEIGHT,
    [
      ...marks,
      ...backdrop,
      plot(
        'planned',
        'planned HHI',
        series.map((point) => point.planned_hhi),
      ),
      plot(
        'actual',
        'actual HHI',
        series.map((point) => point.actual_hhi),
      ),
    ],
  );
}

function metricChart({ metric = [], metric_key }: Pick<Trend, 'metric' | 'metric_key'>): Markup {
  const values = metric
    .flatMap(({ baseline, best }) => [baseline ?? [], best ?? []].flat())
    .sort((a, b) => a - b);
  if (values.length === 0) return html``;
  const [low, high] = [values[0]!, values.at(-1)!];
  const ticks = scaleLinear(low < high ? [low, high] : [low - 1, high + 1], [0, 1])
    .nice(4)
    .ticks(4);
  const { marks, plot } = frameOf(
    metric.map(({ round }) => round),
    ticks,
  );
  return chart(
    'trend',
    `${metric_key} by round: the best value (solid), and the baseline (dashed).`,
    HEIGHT,
    [
      ...marks,
      plot(
        'planned',
        'baseline',
        metric.map(({ baseline }) => baseline),
      ),
      plot(
        'actual',
        'best',
        metric.map(({ best }) => best),
      ),
    ],
  );
}

export function trendCharts(axis: AxisTrend, beside: Pick<Trend, 'metric' | 'metric_key'>): Markup {
  return beside.metric
    ? html`<div class="cards">${trendChart(axis)}${metricChart(beside)}</div>`
    : trendChart(axis);
}
