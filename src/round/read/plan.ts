import { own } from '../../base/collections.js';
import { refuse } from '../../base/diagnostics.js';
import { suggestion } from '../../base/spelling.js';
import type { Allocation, Alternative, Assignment, DealtPlan, Diagnostic, Labels } from '../../formats.js';
import { withOverrides, type Agenda, type Axis } from '../agenda.js';
import { labelOf, type LabelRow } from '../labels.js';
import type { Candidate, Pool } from '../pool.js';
import type { IntendedPlan, Intent, Plan } from '../report.js';
import { aboutAgents } from './agent-messages.js';
import { planText } from './plan-fields.js';
import type { Loaded } from './stored.js';

export function planFrom(
  loaded: Loaded<'agenda' | 'allocation'>,
  flags: Parameters<typeof withOverrides>[1],
): LoadedPlan {
  const { agenda: written, diagnostics } = loaded;
  const allocation = loaded.kind === 'allocation' && loaded.allocation;
  const agenda = withOverrides(written, flags);
  const intended = ({ candidate, labels, plan }: Assignment | DealtPlan): IntendedPlan => ({
    candidate,
    labels: storedRow(agenda.axes, labels),
    text: planText(plan, agenda.fields),
  });
  const entries = allocation
    ? allocation.assignments.map((one): [string, Intent] => [
        one.agent,
        { ...intended(one), outcome: one.outcome, dealt: one.dealt?.map(intended) ?? [] },
      ])
    : agenda.roster &&
      [...agenda.roster].map(([agent, labels]): [string, Intent] => [
        agent,
        { candidate: null, outcome: null, labels, text: '', dealt: [] },
      ]);
  const groups = (allocation && allocation.ideas?.groups) || [];
  const pooled = groups.flatMap(({ name, members: [first] }) =>
    first?.title ? { name, text: first.title } : [],
  );
  return { agenda, pooled, intents: entries && new Map(entries), writtenRound: written.round, diagnostics };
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

export function assignmentOf({ assignments }: Allocation, agent: string): Assignment {
  const agents = assignments.map((entry) => entry.agent);
  return assignments[agents.indexOf(agent)] ?? noSuchAgent(agent, agents);
}

export function noSuchAgent(agent: string, agents: readonly string[]): never {
  return refuse(aboutAgents.no_such_agent(agent, suggestion(agent, agents), agents));
}

export function areOtherRounds(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && a.trim() !== b.trim();
}

/** The plan as the flags leave it, with what was noticed in loading it. */
export interface LoadedPlan extends Plan {
  /** The round that its file names. */
  readonly writtenRound: string | null;
  readonly diagnostics: readonly Diagnostic[];
}
