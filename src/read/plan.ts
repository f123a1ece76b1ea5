import { overridden, type Agenda, type Axis } from '../model/agenda.js';
import { own } from '../model/collections.js';
import type { Allocation, Alternative, Assignment, Labels } from '../model/formats.js';
import { labelOf, type LabelRow } from '../model/labels.js';
import type { Candidate, Pool } from '../model/pool.js';
import type { Intent, Plan } from '../model/report.js';
import { planText } from './plan-fields.js';

export function planOf(
  { agenda: written, allocation }: { agenda: Agenda; allocation?: Allocation },
  flags: Parameters<typeof overridden>[1],
): Plan {
  const agenda = overridden(written, flags);
  const entries = allocation
    ? allocation.assignments.map(({ agent, candidate, outcome, labels, plan }): [string, Intent] => [
        agent,
        {
          candidate,
          labels: storedRow(agenda.axes, labels),
          text: planText(plan, agenda.fields),
          outcome,
        },
      ])
    : agenda.roster &&
      [...agenda.roster].map(([agent, labels]): [string, Intent] => [
        agent,
        { candidate: null, outcome: null, labels, text: '' },
      ]);
  return { agenda, intents: entries && new Map(entries) };
}

/** A stored label is read as a report's is, so that no difference in spelling shows as drift. */
function storedRow(axes: readonly Axis[], labels: Labels): LabelRow {
  return axes.map((axis) => {
    const label = own(labels, axis.name) ?? null;
    return label === null || axis.from === 'text' ? label : labelOf(axis, label);
  });
}

/** A pool made from a stored assignment, since the agent's file may be gone. */
export function keptPool(assignment: Assignment, agenda: Agenda): Pool {
  const { agent, candidate, original, plan, alternatives } = assignment;
  if (candidate === null) return { agent, state: 'missing' };
  const stored = ({ candidate: id, quality, labels, repeats }: Omit<Alternative, 'why_not'>): Candidate => ({
    id,
    quality,
    repeats,
    labels: storedRow(agenda.axes, labels),
    text: '',
    rejected: false,
    plan: {},
  });
  const assigned = { ...stored({ ...assignment, candidate }), text: planText(plan, agenda.fields) };
  const others = alternatives.map((other) => ({
    ...stored(other),
    rejected: other.why_not.code === 'rejected',
  }));
  return { agent, state: 'read', file: '', choice: original, candidates: [assigned, ...others] };
}
