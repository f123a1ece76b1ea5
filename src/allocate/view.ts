import { groupBy } from '../base/collections.js';
import { agentsIn, clip, index } from '../base/words.js';
import type { Allocation, Alternative, Assignment } from '../formats.js';
import { howToSettle, ideaBlocks, unsureBlocks } from '../ideas/view.js';
import {
  figureColumn,
  figureOf,
  list,
  titled,
  type Annotation,
  type Block,
  type Cell,
  type Tone,
  type View,
} from '../output/blocks.js';
import { cellOf, tabbed } from '../output/data.js';
import { describePart } from '../round/parts.js';
import { isSetback } from '../round/pool.js';
import type { poolCards } from './charts/pool-cards.js';
import {
  allocationNextStep,
  allocationVerdict,
  historyLines,
  missLine,
  overCapLine,
  priceOf,
  qualityLimits,
  reasonBeside,
  restOfAgents,
  searchLine,
  twinsAdvice,
} from './wording.js';

export const OUTCOME_TONES: Readonly<Record<Assignment['outcome'], Tone>> = {
  kept: 'plain',
  moved: 'good',
  fallback: 'warn',
  unassigned: 'bad',
};

const outcomeCell = ({ outcome }: Assignment): Cell => ({ text: outcome, tone: OUTCOME_TONES[outcome] });

/** Past `maxAgents` the agents are summarised. With `cards`, each agent's whole pool is drawn in place of its row. */
export function allocationView(allocation: Allocation, maxAgents: number, cards?: typeof poolCards): View {
  const { assignments, concentration, over_cap, targets, status } = allocation;
  const misses = targets.filter(({ met }) => !met).map(missLine);
  const overCaps = over_cap.map(overCapLine);
  const setbacks = assignments.filter(isSetback);
  const isLarge = assignments.length > maxAgents;
  const warn = (title: string, message: string): Annotation => ({ level: 'warning', title, message });
  const verdict = allocationVerdict(allocation);

  return {
    title: titled('Allocation', allocation.round),
    verdict,
    tone:
      status === 'fallback'
        ? 'bad'
        : status !== 'feasible' && misses.length + overCaps.length + setbacks.length === 0
          ? 'good'
          : 'warn',
    advice: [
      searchLine(allocation),
      [...priceOf(allocation), qualityLimits(allocation)].join(' '),
      ...twinsAdvice(allocation),
      ...howToSettle(allocation),
    ],
    next: [allocationNextStep(allocation)],
    blocks: [
      ...(isLarge || cards ? [summaryTable(assignments)] : [agentTable(allocation)]),
      ...(isLarge ? [] : shareBlocks(allocation)),
      ...(isLarge ? [{ kind: 'text', text: restOfAgents(assignments.length) } as const] : []),
      {
        kind: 'table',
        columns: [{ title: 'axis' }, figureColumn('HHI of own choices'), figureColumn('HHI of the plan')],
        rows: concentration.map(({ axis, original_hhi, planned_hhi }) => [
          axis,
          index(original_hhi),
          index(planned_hhi),
        ]),
      },
      ...list('Over cap', overCaps),
      ...list('Missed targets', misses),
      ...list('History', historyLines(allocation)),
      ...ideaBlocks(allocation),
      ...unsureBlocks(allocation, (name) => titleIn(allocation, name)),
      ...(cards && !isLarge ? [figureOf(cards(assignments))] : []),
    ],
    annotations: [
      { level: 'notice', title: 'Allocation', message: `${verdict} ${searchLine(allocation)}` },
      ...overCaps.map((line) => warn('Over cap', line)),
      ...misses.map((line) => warn('Missed target', line)),
      ...setbacks.map(({ agent, outcome, reason }) => warn(`${agent}: ${outcome}`, reason.message)),
    ],
  };
}

/** Of a candidate that is named as agent/candidate, or of the earlier work that one may repeat. */
function titleIn({ assignments, unsure = [] }: Allocation, name: string): string | undefined {
  const planCalled = (wanted = ''): Assignment | Alternative | undefined =>
    assignments
      .filter(({ agent }) => wanted.startsWith(`${agent}/`))
      .flatMap((its) =>
        [its, ...its.alternatives].filter(({ candidate }) => `${its.agent}/${candidate}` === wanted),
      )[0];
  const other = planCalled(unsure.find(({ b }) => b === name)?.a);
  return planCalled(name)?.title ?? (other && 'resembles' in other ? other.resembles?.text : undefined);
}

export function planCell({ candidate, title }: Pick<Assignment, 'candidate' | 'title'>): string {
  return candidate === null ? '-' : title === undefined ? candidate : `${candidate}: ${clip(title, 64)}`;
}

function agentTable({ assignments, parts }: Allocation): Block {
  const partBy = new Map(parts?.map((part) => [part.agent, describePart(part)]));
  return {
    kind: 'table',
    columns: [
      { title: 'agent' },
      ...(parts ? [{ title: 'part', kind: 'prose' } as const] : []),
      { title: 'candidate', kind: 'prose' },
      { title: 'outcome' },
      { title: 'reason', kind: 'prose' },
    ],
    rows: assignments.map((assignment) => [
      assignment.agent,
      ...(parts ? [partBy.get(assignment.agent) ?? ''] : []),
      planCell(assignment),
      outcomeCell(assignment),
      reasonBeside(assignment),
    ]),
  };
}

/** Shows what each agent got beyond its first plan. */
export function shareBlocks({ assignments }: Allocation): Block[] {
  return list(
    'Dealt out, to build after the first plan',
    assignments.flatMap(({ agent, dealt = [] }) => dealt.map((plan) => `${agent}, ${planCell(plan)}`)),
  );
}

function summaryTable(assignments: readonly Assignment[]): Block {
  const groups = [
    ...groupBy(assignments, ({ outcome, reason }) => `${outcome} ${reason.code}`).values(),
  ].sort((a, b) => b.length - a.length);
  return {
    kind: 'table',
    columns: [
      { title: 'outcome' },
      { title: 'reason' },
      figureColumn('count'),
      { title: 'agents', kind: 'prose' },
    ],
    rows: groups.map((group) => [
      outcomeCell(group[0]!),
      group[0]!.reason.code,
      String(group.length),
      agentsIn(group, 3),
    ]),
  };
}

/** agent, outcome, reason code, candidate. */
export function tsv(assignments: readonly Assignment[]): string {
  return tabbed(
    assignments.map(({ agent, outcome, reason, candidate }) =>
      [agent, outcome, reason.code, candidate ?? ''].map(cellOf),
    ),
  );
}
