// One agent's part in an allocation.
import { own } from '../base/collections.js';
import { figure, UNKNOWN } from '../base/words.js';
import type { Allocation, Alternative, Assignment, Labels, WhyNot } from '../formats.js';
import { ideaBlocks } from '../ideas/view.js';
import { figureColumn, titled, type View } from '../output/blocks.js';
import { matches, type Agenda } from '../round/agenda.js';
import { OUTCOME_TONES, planCell } from './view.js';
import { qualityLimits, seatHolders } from './wording.js';

export function allocationStory(allocation: Allocation, agenda: Agenda, assignment: Assignment): View {
  const {
    agent,
    candidate,
    original,
    quality,
    labels,
    outcome,
    reason,
    alternatives,
    dealt = [],
  } = assignment;
  const others = allocation.assignments.filter((other) => other !== assignment);
  const held = (facts: Pick<WhyNot, 'axis' | 'category' | 'target'>): string =>
    seatHolders(holders(others, agenda, facts));
  const name = (of: Assignment | Alternative): string =>
    `${planCell(of)}${of.candidate === original ? ' (own choice)' : ''}`;
  const labelsOf = (of: Labels): string =>
    Object.values(of)
      .map((label) => label ?? UNKNOWN)
      .join(', ');
  const rows = [
    ...(candidate === null
      ? []
      : [
          [name(assignment), figure(quality), labelsOf(labels), { text: 'Assigned.', tone: 'good' } as const],
        ]),
    ...alternatives.map((other) => [
      name(other),
      figure(other.quality),
      labelsOf(other.labels),
      dealt.some((plan) => plan.candidate === other.candidate)
        ? ({ text: 'Dealt to its share.', tone: 'good' } as const)
        : other.why_not.message + held(other.why_not),
    ]),
  ];
  const columns = [
    { title: 'candidate', kind: 'prose' },
    figureColumn('quality'),
    { title: 'labels', kind: 'prose' },
    { title: 'what stood in its way', kind: 'prose' },
  ] as const;
  return {
    title: `${titled('Allocation', allocation.round)}: ${agent}`,
    verdict: `${agent}: ${outcome}. ${reason.message}${held(reason)}`,
    tone: OUTCOME_TONES[outcome],
    advice: [qualityLimits(allocation)],
    next: [],
    blocks: [
      ...(rows.length > 0 ? [{ kind: 'table', columns, rows } as const] : []),
      ...ideaBlocks(allocation, agent),
    ],
    annotations: [],
  };
}

/** The other agents that sit in the category or combination, or that count toward the target. */
function holders(
  others: readonly Assignment[],
  agenda: Agenda,
  { axis, category, target }: Pick<WhyNot, 'axis' | 'category' | 'target'>,
): string[] {
  const wanted =
    typeof category === 'string' ? [[axis ?? '', category] as const] : Object.entries(category ?? {});
  const goal = agenda.targets.find(({ name }) => name === target);
  const sits = ({ labels }: Assignment): boolean =>
    goal && 'match' in goal
      ? matches(
          goal,
          agenda.axes.map(({ name }) => own(labels, name) ?? null),
        )
      : wanted.length > 0 && wanted.every(([name, label]) => own(labels, name) === label);
  return others.filter(sits).map(({ agent }) => agent);
}
