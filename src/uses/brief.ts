import { closing, closingTexts } from '../history/closing.js';
import { remembered, type HistorySource } from '../history/remember.js';
import { samenessOf, withFile } from '../ideas/sameness.js';
import { finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import { overridden, type Fields } from '../model/agenda.js';
import type { Assignment } from '../model/formats.js';
import type { Entry } from '../model/ideas.js';
import { Field } from '../read/field.js';
import { idField } from '../read/plan-fields.js';
import { planningBrief } from '../render/briefs/planning.js';
import { replanBrief } from '../render/briefs/replan.js';
import { workOrder } from '../render/briefs/work-order.js';
import { assignmentOf, noSuchAgent, type Loaded } from './given.js';

export interface BriefRequest {
  readonly from: Loaded<'agenda' | 'allocation'>;
  readonly agent?: string | undefined;
  readonly replan?: boolean | undefined;
  readonly history?: readonly HistorySource[] | undefined;
  readonly ideas?: readonly Entry[] | undefined;
  readonly round?: string | undefined;
}

export function briefFor({ from, agent, replan, round, history, ideas }: BriefRequest): string {
  const agenda = overridden(from.agenda, { round });
  const agents = [...(agenda.roster?.keys() ?? [])];
  const earlier = history && remembered(history, agenda.round);
  const closed =
    earlier &&
    closing(withFile(samenessOf(agenda.threshold, closingTexts(earlier, agenda)), ideas), earlier, agenda)
      .history.closed;
  if (from.kind === 'agenda') {
    if (replan) refuse(finding('needs_allocation', '--replan'));
    if (agent !== undefined && agenda.roster && !agenda.roster.has(agent)) noSuchAgent(agent, agents);
    return planningBrief(agenda, agent, closed ?? []);
  }
  if (agent === undefined) refuse(finding('needs_agent', agents));
  const assignment = assignmentOf(from.allocation, agent);
  if (replan)
    return replanBrief(agenda, from.allocation, assignment, closed ?? from.allocation.history?.closed ?? []);
  if (!isItsPlan(assignment, agenda.fields))
    refuse(finding('edited_assignment', agent, assignment.candidate));
  return workOrder(agenda, assignment);
}

/** Someone may have changed `candidate` by hand, and left the old `plan`. */
function isItsPlan({ candidate, plan, alternatives }: Assignment, fields: Fields): boolean {
  if (candidate === null || plan === null) return candidate === plan;
  const id = idField(Field.of(plan), fields)?.value;
  if (typeof id === 'number') return id === Number(candidate);
  if (typeof id === 'string' && id.trim() !== '') return id.trim() === candidate;
  return alternatives.every((other) => other.candidate !== candidate);
}
