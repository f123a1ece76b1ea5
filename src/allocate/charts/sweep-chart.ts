import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import { groupBy, largest } from '../../base/collections.js';
import { figure } from '../../base/words.js';
import type { Sweep } from '../../formats.js';
import { chart, WIDTH } from '../../output/html/chart.js';
import { html, type Markup } from '../../output/html/markup.js';

const [LEFT, RIGHT, TOP, BOTTOM, HEIGHT, MAX_NAMED] = [36, 24, 22, 170, 202, 12];

/** What variety costs: each cap is a point, by its HHI and its quality loss. */
export function sweepChart({ steps, axis, agenda_cap }: Sweep): Markup {
  const points = steps.flatMap(({ hhi, ...step }) => (hhi === null ? [] : { ...step, hhi }));
  const x = scaleLinear(
    [
      0,
      largest(
        points.map(({ hhi }) => hhi),
        0.1,
      ),
    ],
    [LEFT, WIDTH - RIGHT],
  ).nice(5);
  const y = scaleLinear(
    [0, largest(points.map(({ quality_loss }) => quality_loss)) || 1],
    [BOTTOM, TOP],
  ).nice(4);
  const path = line<(typeof points)[number]>(
    ({ hhi }) => x(hhi),
    ({ quality_loss }) => y(quality_loss),
  );

  const grid = y
    .ticks(4)
    .map(
      (loss) =>
        html`<line class="grid" x1="${LEFT}" x2="${WIDTH}" y1="${y(loss)}" y2="${y(loss)}"></line>
          <text class="faint" x="${LEFT - 4}" y="${y(loss) + 3}" text-anchor="end">${figure(loss)}</text>`,
    );
  const ticks = x
    .ticks(5)
    .map(
      (hhi) => html`<text class="faint" x="${x(hhi)}" y="${BOTTOM + 14}" text-anchor="middle">${hhi}</text>`,
    );
  // Several caps may give one plan.
  const spots = [...groupBy(points, ({ hhi, quality_loss }) => `${hhi} ${quality_loss}`).values()];
  const dots = spots.map((same, position) => {
    const [{ hhi, quality_loss }, caps] = [same[0]!, same.map(({ cap }) => cap)];
    const isNamed = position % Math.ceil(spots.length / MAX_NAMED) === 0;
    const isOver = same.every(({ excess }) => excess > points.at(-1)!.excess);
    return html`${caps.includes(agenda_cap ?? 0) && html`<circle class="planned" cx="${x(hhi)}" cy="${y(quality_loss)}" r="7"></circle>`}
      <circle
        class="actual ${isOver && 'over'}"
        cx="${x(hhi)}"
        cy="${y(quality_loss)}"
        r="3.5"
        data-caps="${caps.join(' ')}"
      ></circle>
      ${isNamed && html`<text x="${x(hhi) + 7}" y="${y(quality_loss) - 6}">${caps.length > 2 ? `${caps[0]} to ${caps.at(-1)}` : caps.join(', ')}</text>`}`;
  });
  return chart(
    'trend',
    `Quality loss against the HHI of ${axis}, with each point's cap. The agenda's cap is ringed, and one that cannot be met is orange.`,
    HEIGHT,
    [
      ...grid,
      ...ticks,
      html`<text class="faint" x="0" y="9">quality loss</text
        ><text class="faint" x="${WIDTH}" y="${HEIGHT - 3}" text-anchor="end">HHI</text>
        <path class="actual" d="${path(points) ?? ''}"></path>`,
      ...dots,
    ],
  );
}
