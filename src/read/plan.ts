import { overridden, type Agenda, type Axis } from '../model/agenda.js';
import { own } from '../model/collections.js';
import type { Allocation } from '../model/formats.js';
import { labelOf, type Label } from '../model/labels.js';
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
          labels: agenda.axes.map((axis) => plannedOn(axis, own(labels, axis.name) ?? null)),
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
function plannedOn(axis: Axis, label: Label): Label {
  return label === null || axis.from === 'text' ? label : labelOf(axis, label);
}
