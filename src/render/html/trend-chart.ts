import { scaleBand, scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import { index } from '../../messages/words.js';
import type { AxisTrend, TrendPoint } from '../../model/formats.js';
import { chart, label, WIDTH } from './chart.js';
import { html, type Markup } from './markup.js';

const [LEFT, TOP, BOTTOM, HEIGHT, MAX_TICKS] = [28, 8, 150, 168, 8];

/** Both HHI lines, the limit, and the range as a band. A line stops at an unknown, and starts again after it. */
export function trendChart({ axis, series }: AxisTrend): Markup {
  const band = scaleBand([...series.keys()], [LEFT, WIDTH]);
  const width = band.bandwidth();
  const x = (round: number): number => band(round)! + width / 2;
  const y = scaleLinear([0, 1], [BOTTOM, TOP]);
  const every = Math.ceil(series.length / MAX_TICKS);
  const radius = Math.min(3, width / 3);

  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (value) =>
      html`<line class="grid" x1="${LEFT}" x2="${WIDTH}" y1="${y(value)}" y2="${y(value)}"></line
        ><text class="faint" x="${LEFT - 4}" y="${y(value) + 3}" text-anchor="end">${value}</text>`,
  );
  const backdrop = series.map(({ round, range, max_hhi }, at) => {
    const [low = 0, high = 0] = range ?? [];
    return html`${high > low && html`<rect class="band" x="${band(at)!}" y="${y(high)}" width="${width}" height="${y(low) - y(high)}"></rect>`}
    ${max_hhi !== null && html`<line class="limit" x1="${band(at)!}" x2="${band(at)! + width}" y1="${y(max_hhi)}" y2="${y(max_hhi)}"></line>`}
    ${at % every === 0 && html`<text class="faint" x="${x(at)}" y="${HEIGHT - 4}" text-anchor="middle">${label(round, Math.max(3, Math.floor((width * every) / 6)))}</text>`}`;
  });
  const plot = (kind: string, valueOf: (point: TrendPoint) => number | null): Markup => {
    const path = line<TrendPoint>(
      (_, at) => x(at),
      (point) => y(valueOf(point)!),
    ).defined((point) => valueOf(point) !== null);
    const dots = series.map((point, at) => {
      const value = valueOf(point);
      return (
        value !== null &&
        html`<circle
          class="${kind}"
          cx="${x(at)}"
          cy="${y(value)}"
          r="${radius}"
          data-round="${point.round}"
          data-hhi="${String(value)}"
          ><title>Round ${point.round}: ${kind} HHI ${index(value)}</title></circle
        >`
      );
    });
    return html`<path class="${kind}" d="${path(series) ?? ''}"></path>${dots}`;
  };

  return chart(
    'trend',
    `HHI of ${axis} by round: actual (solid), planned (dashed), the limit (dotted), and the range that unknown labels leave open (band).`,
    HEIGHT,
    [
      ...grid,
      ...backdrop,
      plot('planned', (point) => point.planned_hhi),
      plot('actual', (point) => point.actual_hhi),
    ],
  );
}
