import { finding } from '../messages/diagnostics.js';
import { overridden } from '../model/agenda.js';
import type { Assignment } from '../model/formats.js';
import { keyOf } from '../model/labels.js';
import { planningBrief } from '../render/briefs/planning.js';
import { replanBrief } from '../render/briefs/replan.js';
import { workOrder } from '../render/briefs/work-order.js';
import { assignmentOf, noSuchAgent, type Loaded } from './given.js';
import { refuse } from './input-error.js';

export interface BriefRequest {
  readonly from: Loaded<'agenda' | 'allocation'>;
  readonly agent?: string | undefined;
  readonly replan?: boolean | undefined;
  readonly round?: string | undefined;
}

export function briefFor({ from, agent, replan, round }: BriefRequest): string {
  const agenda = overridden(from.agenda, { round });
  const agents = [...(agenda.roster?.keys() ?? [])];
  if (from.kind === 'agenda') {
    if (replan) refuse(finding('needs_allocation', '--replan'));
    if (agent !== undefined && agenda.roster && !agenda.roster.has(agent)) noSuchAgent(agent, agents);
    return planningBrief(agenda, agent);
  }
  if (agent === undefined) refuse(finding('needs_agent', agents));
  const assignment = assignmentOf(from.allocation, agent);
  if (replan) return replanBrief(agenda, from.allocation, assignment);
  if (!isItsPlan(assignment)) refuse(finding('edited_assignment', agent, assignment.candidate));
  return workOrder(agenda, assignment);
}

/** Someone may have changed `candidate` by hand, and left the old `plan`. */
function isItsPlan({ candidate, plan, alternatives }: Assignment): boolean {
  if (candidate === null || plan === null) return candidate === plan;
  const id = Object.entries(plan).find(([key]) => keyOf(key) === 'id')?.[1];
  if (typeof id === 'number') return id === Number(candidate);
  if (typeof id === 'string' && id.trim() !== '') return id.trim() === candidate;
  return alternatives.every((other) => other.candidate !== candidate);
}
