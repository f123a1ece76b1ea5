// One agent's part in an allocation or a measurement.
import { qualityLimits, seatHolders } from '../../messages/allocation.js';
import { ABSENCES, disputeLine, LEFT_OUT } from '../../messages/measurement-details.js';
import { count, figure, series, UNKNOWN } from '../../messages/words.js';
import { matches, type Agenda } from '../../model/agenda.js';
import { own } from '../../model/collections.js';
import type {
  AgentChanges,
  Allocation,
  Alternative,
  Assignment,
  Labels,
  Measurement,
  WhyNot,
} from '../../model/formats.js';
import { figureColumn, titled, type Block, type View } from '../blocks.js';
import { OUTCOME_TONES, planCell } from './allocation.js';
import { ideaBlocks } from './ideas.js';

export function allocationStory(allocation: Allocation, agenda: Agenda, assignment: Assignment): View {
  const { agent, candidate, original, quality, labels, outcome, reason, alternatives } = assignment;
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
      other.why_not.message + held(other.why_not),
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

export function measurementStory(measurement: Measurement, agent: string): View {
  const absence = measurement.missing_reports.find((missing) => missing.agent === agent);
  const isAbout = (entry: { agent: string }): boolean => entry.agent === agent;
  const drifted = measurement.axes.filter(({ drift }) => drift.some(isAbout)).map(({ axis }) => axis);
  const rows = measurement.axes.map(({ axis, labels, missing }) => {
    const { planned = null, actual = null } = labels.find(isAbout) ?? {};
    const why = missing.find(isAbout);
    return [
      axis,
      planned ?? UNKNOWN,
      actual ?? UNKNOWN,
      why ? ABSENCES[why.reason] : planned === null ? '' : drifted.includes(axis) ? 'drifted' : 'as planned',
    ];
  });
  return {
    title: `${titled('Measurement', measurement.round)}: ${agent}`,
    verdict: `${agent}: ${drifted.length > 0 ? `drifted on ${series(drifted)}` : absence ? ABSENCES[absence.reason] : 'no drift is known'}.`,
    tone: absence || drifted.length > 0 ? 'warn' : 'good',
    advice: measurement.axes.flatMap(({ axis, disputed }) =>
      disputed.filter(isAbout).map((dispute) => disputeLine(axis, dispute)),
    ),
    next: [],
    blocks: [
      { kind: 'table', columns: ['axis', 'planned', 'actual', 'result'].map((title) => ({ title })), rows },
      ...changeBlocks(measurement.changes?.find(isAbout)),
      ...ideaBlocks(measurement, agent),
    ],
    annotations: [],
  };
}

function changeBlocks(changes: AgentChanges | undefined): Block[] {
  if (!changes) return [];
  const { files, lines, counted, left_out } = changes;
  const rows = [
    ...counted.map((file) => [file.path, String(file.lines), 'counted']),
    ...left_out.map((file) => [file.path, String(file.lines), `left out: ${LEFT_OUT[file.reason]}`]),
  ];
  const columns = [{ title: 'file' }, figureColumn('lines'), { title: 'as work', kind: 'prose' }] as const;
  return [
    { kind: 'heading', text: `Changes: ${count(lines, 'line')} in ${count(files, 'file')} counted` },
    ...(rows.length > 0 ? [{ kind: 'table', columns, rows } as const] : []),
  ];
}
