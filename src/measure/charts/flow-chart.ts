import { linkHorizontal } from 'd3-shape';
import { groupBy, own, sum, unique } from '../../base/collections.js';
import { byText } from '../../base/order.js';
import { clip } from '../../base/words.js';
import type { AxisMeasurement, MissingReport } from '../../formats.js';
import {
  chart,
  LINE_HEIGHT,
  linesOfLabel,
  MAX_CATEGORIES,
  WIDTH,
  wrappedLabel,
} from '../../output/html/chart.js';
import { html, type Markup } from '../../output/html/markup.js';

const [MARGIN, NODE, GAP, INK] = [126, 4, 7, 150];

interface Flow {
  readonly from: number;
  readonly to: number;
  readonly agents: number;
  readonly kind: 'steady' | 'drift' | 'unknown';
}

/** From planned to actual category. Missing reports have a lane of their own, and never join a category. */
export function flowChart(
  axis: AxisMeasurement,
  absent: ReadonlyMap<string, MissingReport['reason']>,
): Markup {
  const named = categoriesOf(axis).slice(0, MAX_CATEGORIES);
  const lanes = [...named, 'others', 'unknown', 'missing report', 'built nothing'];
  const [others, unknown, missing] = [named.length, named.length + 1, named.length + 2];
  const laneOf = (category: string | null): number =>
    category === null ? unknown : named.includes(category) ? named.indexOf(category) : others;

  const drifted = new Set(axis.drift.map(({ agent }) => agent));
  const moves = axis.labels.map(({ agent, planned, actual }): Omit<Flow, 'agents'> => ({
    from: laneOf(planned),
    to:
      actual === null && absent.has(agent)
        ? missing + Number(absent.get(agent) === 'not_built')
        : laneOf(actual),
    kind: planned === null || actual === null ? 'unknown' : drifted.has(agent) ? 'drift' : 'steady',
  }));
  const flows = [...groupBy(moves, ({ from, to, kind }) => `${from} ${to} ${kind}`).values()]
    .map((group): Flow => ({ ...group[0]!, agents: group.length }))
    .sort((a, b) => a.from - b.from || a.to - b.to);

  const perAgent = Math.min(16, INK / Math.max(1, moves.length));
  const [left, right] = [stack(flows, 'from', perAgent, lanes), stack(flows, 'to', perAgent, lanes)];
  const link = linkHorizontal();
  const ribbons = flows.map((flow) => {
    const path = link({
      source: [MARGIN + NODE, left.middles.get(flow)!],
      target: [WIDTH - MARGIN - NODE, right.middles.get(flow)!],
    });
    return html`<path
      class="flow ${flow.kind}"
      d="${path}"
      stroke-width="${Math.max(0.5, flow.agents * perAgent - 1)}"
      data-from="${lanes[flow.from]!}"
      data-to="${lanes[flow.to]!}"
      data-agents="${flow.agents}"
      ><title>${lanes[flow.from]!} to ${lanes[flow.to]!}: ${flow.agents}</title></path
    >`;
  });
  const nodes = ({ bands }: Stack, x: number, textX: number, anchor: string): Markup[] =>
    bands.map(
      ({ lane, top, agents, lines }) =>
        html`<rect class="node" x="${x}" y="${top}" width="${NODE}" height="${agents * perAgent}"></rect>
          <text
            x="${textX}"
            y="${top + (agents * perAgent) / 2 + 4}"
            text-anchor="${anchor}"
            font-style="${lane >= others ? 'italic' : 'normal'}"
            >${wrappedLabel(lines, textX)}</text
          >`,
    );

  return chart(
    'flows',
    'From planned (left) to actual (right). Drift is orange, and the unknown is striped.',
    Math.max(left.height, right.height),
    [
      ...ribbons,
      ...nodes(left, MARGIN, MARGIN - 4, 'end'),
      ...nodes(right, WIDTH - MARGIN - NODE, WIDTH - MARGIN + 4, 'start'),
    ],
  );
}

interface Stack {
  readonly bands: {
    readonly lane: number;
    readonly top: number;
    readonly agents: number;
    readonly lines: readonly string[];
  }[];
  /** Where each flow meets this side. */
  readonly middles: Map<Flow, number>;
  readonly height: number;
}

/** Lays one side's lanes out from the top, each with room for its name. */
function stack(
  flows: readonly Flow[],
  side: 'from' | 'to',
  perAgent: number,
  lanes: readonly string[],
): Stack {
  const middles = new Map<Flow, number>();
  let height = GAP / 2;
  const bands = [...groupBy(flows, (flow) => flow[side])]
    .sort(([a], [b]) => a - b)
    .map(([lane, group]) => {
      const agents = sum(group.map((flow) => flow.agents));
      const lines = linesOfLabel(`${clip(lanes[lane]!, 80)} (${agents})`);
      const room = Math.max(lines.length * LINE_HEIGHT, agents * perAgent);
      const top = height + (room - agents * perAgent) / 2;
      let y = top;
      for (const flow of group) {
        middles.set(flow, y + (flow.agents * perAgent) / 2);
        y += flow.agents * perAgent;
      }
      height += room + GAP;
      return { lane, top, agents, lines };
    });
  return { bands, middles, height };
}

/** The planned and actual categories, those with most agents first. */
export function categoriesOf({ planned, actual }: AxisMeasurement): string[] {
  const size = (counts: Record<string, number>, category: string): number => own(counts, category) ?? 0;
  return unique([...Object.keys(actual.counts), ...Object.keys(planned.counts)]).sort(
    (a, b) =>
      size(actual.counts, b) - size(actual.counts, a) ||
      size(planned.counts, b) - size(planned.counts, a) ||
      byText(a, b),
  );
}
