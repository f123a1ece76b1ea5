import { closing, closingTexts } from '../history/closing.js';
import { remembered, type HistorySource } from '../history/remember.js';
import { samenessOf, withFile } from '../ideas/sameness.js';
import { finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import { overridden, type Fields } from '../model/agenda.js';
import type { Assignment } from '../model/formats.js';
import type { Entry } from '../model/ideas.js';
import { isSetback } from '../model/pool.js';
import { Field } from '../read/field.js';
import { idField } from '../read/plan-fields.js';
import { planningBrief } from '../render/briefs/planning.js';
import { replanBrief } from '../render/briefs/replan.js';
import { workOrder } from '../render/briefs/work-order.js';
import { assignmentOf, noSuchAgent, type Loaded } from './given.js';

export interface BriefRequest {
  readonly from: Loaded<'agenda' | 'allocation'>;
  readonly agent?: string | undefined;
  readonly agents?: readonly string[] | undefined;
  readonly replan?: boolean | undefined;
  readonly history?: readonly HistorySource[] | undefined;
  readonly ideas?: readonly Entry[] | undefined;
  readonly round?: string | undefined;
}

export function briefFor(request: BriefRequest): string {
  return briefer(request)(request.agent);
}

/** The brief of each agent that needs one: the whole roster, or those who are to replan. */
export function briefsFor(request: BriefRequest): Map<string, string> {
  const { from, agent, replan } = request;
  const write = briefer(request);
  const cohort =
    from.kind === 'agenda'
      ? (request.agents ??
        from.agenda.roster?.keys() ??
        (agent === undefined ? refuse(finding('needs_roster')) : []))
      : from.allocation.assignments.filter((one) => !replan || isSetback(one)).map((one) => one.agent);
  return new Map((agent === undefined ? [...cohort] : [agent]).map((one) => [one, write(one)]));
}

function briefer({ from, agents, replan, round, history, ideas }: BriefRequest): (agent?: string) => string {
  const agenda = overridden(from.agenda, { round, agents });
  const roster = [...(agenda.roster?.keys() ?? [])];
  const earlier = history && remembered(history, agenda.round);
  const closed =
    earlier &&
    closing(withFile(samenessOf(agenda.threshold, closingTexts(earlier, agenda)), ideas), earlier, agenda)
      .history.closed;
  if (from.kind === 'agenda') {
    if (replan) refuse(finding('needs_allocation', '--replan'));
    return (agent) =>
      agent !== undefined && agenda.roster && !agenda.roster.has(agent)
        ? noSuchAgent(agent, roster)
        : planningBrief(agenda, agent, closed ?? []);
  }
  const { allocation } = from;
  return (agent) => {
    const assignment = assignmentOf(allocation, agent ?? refuse(finding('needs_agent', roster)));
    if (replan)
      return replanBrief(agenda, allocation, assignment, closed ?? allocation.history?.closed ?? []);
    if (!isItsPlan(assignment, agenda.fields))
      refuse(finding('edited_assignment', assignment.agent, assignment.candidate));
    return workOrder(agenda, assignment);
  };
}

/** Someone may have changed `candidate` by hand, and left the old `plan`. */
function isItsPlan({ candidate, plan, alternatives }: Assignment, fields: Fields): boolean {
  if (candidate === null || plan === null) return candidate === plan;
  const id = idField(Field.of(plan), fields)?.value;
  if (typeof id === 'number') return id === Number(candidate);
  if (typeof id === 'string' && id.trim() !== '') return id.trim() === candidate;
  return alternatives.every((other) => other.candidate !== candidate);
}
