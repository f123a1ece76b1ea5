import { scaleBand, scaleSqrt } from 'd3-scale';
import { groupBy, largest, sum, tally } from '../base/collections.js';
import type { Audit } from '../formats.js';
import { chart, label } from '../output/html/chart.js';
import { html, type Markup } from '../output/html/markup.js';
import { isOfOpenBranches } from './wording.js';

const CHART_WIDTH = 800;
const LEFT = 270;
const TOP = 22;
const ROW = 22;
const MAX_IDEAS = 20;
const MAX_COLUMNS = 40;
const MAX_TICKS = 14;

type Audited = Audit['experiments'][number];

interface Step {
  readonly name: string;
  readonly entries: readonly Audited[];
  readonly collapsedOn: string | null;
}

function stepsOf(audit: Audit): { unit: string; steps: Step[] } {
  const { experiments, rounds } = audit;
  if (isOfOpenBranches(audit)) {
    const days = [...groupBy(experiments, ({ date }) => date ?? '')];
    return {
      unit: 'day',
      steps: days.map(([day, entries]) => ({ name: day.slice(5), entries, collapsedOn: null })),
    };
  }
  if (rounds.length === 0) {
    const steps = experiments.map((entry, at) => ({
      name: String(at + 1),
      entries: [entry],
      collapsedOn: null,
    }));
    return { unit: 'experiment', steps };
  }
  const byRound = groupBy(experiments, ({ round }) => round);
  return {
    unit: 'round',
    steps: rounds.map(({ round, verdict, largest }) => ({
      name: round,
      entries: byRound.get(round) ?? [],
      collapsedOn: verdict === 'collapsed' ? largest : null,
    })),
  };
}

/** Draws ideas against rounds. A collapse is a large dot in a shaded column, and an attractor is a long row. */
export function ideasChart(audit: Audit): Markup {
  const { ideas } = audit;
  const { unit, steps } = stepsOf(audit);
  const per = Math.ceil(steps.length / MAX_COLUMNS);
  const columns = [...groupBy(steps.entries(), ([at]) => Math.floor(at / per)).values()].map((group) => ({
    name: group[0]![1].name,
    counts: tally(group.flatMap(([, { entries }]) => entries.map(({ idea }: Audited) => idea))),
    collapsedOn: group.flatMap(([, { collapsedOn }]) => collapsedOn ?? []),
  }));

  const collapsed = new Set(columns.flatMap(({ collapsedOn }) => collapsedOn));
  const shown = ideas
    .filter((idea) => idea.count > 1)
    .toSorted((a, b) => Number(collapsed.has(b.name)) - Number(collapsed.has(a.name)))
    .slice(0, MAX_IDEAS);
  const band = scaleBand([...columns.keys()], [LEFT, Math.min(CHART_WIDTH, LEFT + 60 * columns.length)]);
  const x = (column: number): number => band(column)! + band.bandwidth() / 2;
  const most = largest(
    columns.flatMap(({ counts }) => [...counts.values()]),
    4,
  );
  const radius = scaleSqrt([0, most], [0, Math.min(ROW / 2, band.bandwidth() * 0.7)]);
  const height = TOP + ROW * (shown.length + 1);

  const heads = columns.map(({ name, counts, collapsedOn }, column) => {
    const others = sum(counts.values()) - sum(shown.map((idea) => counts.get(idea.name) ?? 0));
    return html`${collapsedOn.length > 0 && html`<rect class="collapse" data-round="${name}" x="${band(column)!}" width="${band.bandwidth()}" height="${height}"></rect>`}
    ${column % Math.ceil(columns.length / MAX_TICKS) === 0 && html`<text class="faint" x="${x(column)}" y="13" text-anchor="middle">${label(name, 6)}</text>`}
    ${others > 0 && 6 * String(others).length <= band.bandwidth() && html`<text class="faint" x="${x(column)}" y="${height - 7}" text-anchor="middle">${others}</text>`}`;
  });
  const rows = shown.map(({ name, count: total }, row) => {
    const dots = columns.map(({ name: round, counts, collapsedOn }, column) => {
      const n = counts.get(name) ?? 0;
      return (
        n > 0 &&
        html`<circle
            class="actual ${collapsedOn.includes(name) && 'over'}"
            cx="${x(column)}"
            r="${Math.max(1.5, radius(n))}"
            data-round="${round}"
            data-count="${n}"
            ><title>${round}: ${n}</title></circle
          >
          ${n > 1 && n < 100 && radius(n) >= 5.5 && html`<text class="inside" x="${x(column)}" y="3.5" text-anchor="middle">${n}</text>`}`
      );
    });
    return html`<g data-idea="${name}" transform="translate(0 ${TOP + ROW * (row + 0.5)})">
      <line class="grid" x1="${LEFT}" x2="${band.range()[1]}"></line>
      <text x="${LEFT - 8}" y="4" text-anchor="end">${label(name, 38)} (${total})</text>${dots}</g
    >`;
  });

  return chart(
    'ideas',
    `The most repeated ideas, by ${unit}${per > 1 ? `, ${per} to a column` : ''}. A dot's area is its experiments, and a long row is an idea that keeps drawing them.${collapsed.size > 0 ? ' A shaded round collapsed.' : ''}`,
    height,
    [
      ...heads,
      ...rows,
      html`<text class="faint" x="${LEFT - 20}" y="13" text-anchor="end">${unit}</text
        ><text class="faint" x="${LEFT - 8}" y="${height - 7}" text-anchor="end"
          >experiments on other ideas</text
        >`,
    ],
    CHART_WIDTH,
  );
}
