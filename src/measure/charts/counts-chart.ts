import { scaleLinear } from 'd3-scale';
import { largest, own, sum } from '../../base/collections.js';
import type { AxisMeasurement, Measurement } from '../../formats.js';
import {
  chart,
  keyOfLabels,
  LINE_HEIGHT,
  linesOfLabel,
  MAX_CATEGORIES,
  WIDTH,
  wrappedLabel,
} from '../../output/html/chart.js';
import { html, type Markup } from '../../output/html/markup.js';
import { axisSummary } from '../wording.js';
import { categoriesOf, flowChart } from './flow-chart.js';

const [LEFT, RIGHT, ROW, BAR] = [128, 78, 32, 10];

/** Planned beside actual agents in each category, with its cap. */
function countsChart(axis: AxisMeasurement): Markup {
  const all = categoriesOf(axis).map((name) => ({
    name,
    planned: own(axis.planned.counts, name) ?? 0,
    actual: own(axis.actual.counts, name) ?? 0,
    cap: own(axis.caps, name) ?? null,
  }));
  const rest = all.slice(MAX_CATEGORIES);
  const others = {
    name: `${rest.length} others`,
    planned: sum(rest.map((row) => row.planned)),
    actual: sum(rest.map((row) => row.actual)),
    cap: null,
  };
  const rows = rest.length > 1 ? [...all.slice(0, MAX_CATEGORIES), others] : all;
  const x = scaleLinear(
    [
      0,
      largest(
        rows.flatMap(({ planned, actual, cap }) => [planned, actual, cap ?? 0]),
        1,
      ),
    ],
    [0, WIDTH - LEFT - RIGHT],
  );

  let height = 0;
  const body = rows.map(({ name, planned, actual, cap }) => {
    const lines = linesOfLabel(name);
    const room = Math.max(ROW, (lines.length + 0.5) * LINE_HEIGHT);
    const top = height + (room - ROW) / 2;
    height += room;
    // With no label known on a side, a count of 0 would be a guess.
    const bar = (kind: string, value: number, known: number, y: number): Markup =>
      html`<rect class="${kind}" y="${y}" width="${x(value)}" height="${BAR}"></rect
        ><text class="count" x="${WIDTH - LEFT - RIGHT + 26}" y="${y + 9}" text-anchor="end"
          >${known > 0 ? value : '?'}</text
        >`;
    const isOver = cap !== null && actual > cap;
    return html`<g data-category="${name}" transform="translate(${LEFT} ${top + 4})">
      <text x="-8" y="15" text-anchor="end">${wrappedLabel(lines, -8)}</text>
      ${bar('planned', planned, axis.planned.n, 0)}${bar(isOver ? 'actual over' : 'actual', actual, axis.actual.n, BAR + 2)}
      ${
        cap !== null &&
        html`<line class="cap" x1="${x(cap)}" x2="${x(cap)}" y1="-2" y2="${2 * BAR + 4}"></line>
          <text class="faint" x="${WIDTH - LEFT}" y="9" text-anchor="end">cap ${cap}</text>`
      }
      ${isOver && html`<text x="${WIDTH - LEFT}" y="21" text-anchor="end">over</text>`}
    </g>`;
  });
  return chart(
    'counts',
    'Agents per category: planned (outline) and actual (solid). A tick marks the cap.',
    Math.max(ROW, height),
    body,
    WIDTH,
    keyOfLabels(rows.map(({ name }) => name)),
  );
}

export function axisCharts(axis: AxisMeasurement, measurement: Measurement): Markup {
  const absent = new Map(measurement.missing_reports.map(({ agent, reason }) => [agent, reason]));
  return html`<section data-axis="${axis.axis}">
    <h2>${axis.axis}</h2>
    <p>${axisSummary(axis, measurement)}</p>
    <div class="cards">${countsChart(axis)}${flowChart(axis, absent)}</div>
  </section>`;
}
