import { refuse } from '../../base/diagnostics.js';
import { aboutBriefs } from '../../briefs/messages.js';
import { planningBrief } from '../../briefs/planning.js';
import { replanBrief } from '../../briefs/replan.js';
import { workOrder } from '../../briefs/work-order.js';
import type { Assignment } from '../../formats.js';
import { closing, closingTexts } from '../../history/closing.js';
import { remembered, type HistorySource } from '../../history/remember.js';
import { samenessOf, withFile } from '../../ideas/sameness.js';
import type { SettledIdea } from '../../ideas/work.js';
import { Field } from '../../parse/field.js';
import { overridden, type Fields } from '../../round/agenda.js';
import { isSetback } from '../../round/pool.js';
import { idField } from '../../round/read/plan-fields.js';
import { assignmentOf, noSuchAgent } from '../../round/read/plan.js';
import type { Loaded } from '../../round/read/stored.js';

export interface BriefRequest {
  readonly from: Loaded<'agenda' | 'allocation'>;
  readonly agent?: string | undefined;
  readonly agents?: readonly string[] | undefined;
  readonly replan?: boolean | undefined;
  readonly history?: readonly HistorySource[] | undefined;
  readonly ideas?: readonly SettledIdea[] | undefined;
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
        (agent === undefined ? refuse(aboutBriefs.needs_roster()) : []))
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
    if (replan) refuse(aboutBriefs.needs_allocation('--replan'));
    return (agent) =>
      agent !== undefined && agenda.roster && !agenda.roster.has(agent)
        ? noSuchAgent(agent, roster)
        : planningBrief(agenda, agent, closed ?? []);
  }
  const { allocation } = from;
  return (agent) => {
    const assignment = assignmentOf(allocation, agent ?? refuse(aboutBriefs.needs_agent(roster)));
    if (replan)
      return replanBrief(agenda, allocation, assignment, closed ?? allocation.history?.closed ?? []);
    if (!isItsPlan(assignment, agenda.fields))
      refuse(aboutBriefs.edited_assignment(assignment.agent, assignment.candidate));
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
