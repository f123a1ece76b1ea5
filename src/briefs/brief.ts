import { memoize } from '../base/collections.js';
import { refuse } from '../base/diagnostics.js';
import type { Assignment, Part } from '../formats.js';
import { closeIdeas, historyTexts } from '../history/closing.js';
import type { Experiment } from '../history/experiment.js';
import { createIdeaIndex, withIdeasFile, type SettledIdea } from '../ideas/index.js';
import { Field } from '../parse/field.js';
import { withOverrides, type Fields } from '../round/agenda.js';
import { partOf } from '../round/parts.js';
import { isSetback } from '../round/pool.js';
import { idField } from '../round/read/plan-fields.js';
import { assignmentOf, noSuchAgent } from '../round/read/plan.js';
import type { Loaded } from '../round/read/stored.js';
import { aboutBriefs } from './messages.js';
import { planningBrief } from './planning.js';
import { replanBrief } from './replan.js';
import type { Scoring } from './scoring.js';
import type { KeptWork, Lessons } from './tried.js';
import { workOrder } from './work-order.js';

export interface BriefRequest {
  readonly from: Loaded<'agenda' | 'allocation'>;
  readonly agent?: string;
  readonly agents?: readonly string[];
  readonly replan?: boolean;
  /** What was tried before this round. */
  readonly earlier?: readonly Experiment[];
  readonly ideas?: readonly SettledIdea[];
  /** These works were kept, and the round's start holds them. */
  readonly kept?: readonly KeptWork[];
  readonly scoring?: Scoring;
  readonly round?: string;
}

/** The brief of each agent that needs one: the whole roster, or those who are to replan. */
export function briefsFor(request: BriefRequest): Map<string, string> {
  const { from, agent, replan } = request;
  const write = createBriefWriter(request);
  const cohort =
    from.kind === 'agenda'
      ? (request.agents ??
        from.agenda.roster?.keys() ??
        (agent === undefined ? refuse(aboutBriefs.needs_roster()) : []))
      : from.allocation.assignments.filter((one) => !replan || isSetback(one)).map((one) => one.agent);
  return new Map((agent === undefined ? [...cohort] : [agent]).map((one) => [one, write(one)]));
}

export function createBriefWriter({
  from,
  agents,
  replan,
  round,
  earlier,
  ideas,
  kept = [],
  scoring = { baseline: null },
}: BriefRequest): (agent?: string) => string {
  const agenda = withOverrides(from.agenda, { round, agents });
  const roster = [...(agenda.roster?.keys() ?? [])];
  const ideaIndex =
    earlier && withIdeasFile(createIdeaIndex(agenda.threshold, historyTexts(earlier, agenda)), ideas);
  const lessonsFor = memoize((part: Part | undefined): Lessons => {
    const past = ideaIndex && closeIdeas(ideaIndex, earlier, agenda, part?.paths);
    return {
      closed:
        past?.history.closed ?? (from.kind === 'allocation' ? from.allocation.history?.closed : []) ?? [],
      unhelpful: past?.unhelpful ?? [],
      kept,
    };
  });

  if (from.kind === 'agenda') {
    if (replan) refuse(aboutBriefs.needs_allocation('--replan'));
    return (agent) =>
      agent !== undefined && agenda.roster && !agenda.roster.has(agent)
        ? noSuchAgent(agent, roster)
        : planningBrief(agenda, agent, lessonsFor(partOf(agenda, agent)), scoring);
  }
  const { allocation } = from;
  return (agent) => {
    const assignment = assignmentOf(allocation, agent ?? refuse(aboutBriefs.needs_agent(roster)));
    if (replan)
      return replanBrief(agenda, allocation, assignment, lessonsFor(partOf(agenda, agent)), scoring);
    if (!isItsPlan(assignment, agenda.fields))
      refuse(aboutBriefs.edited_assignment(assignment.agent, assignment.candidate));
    return workOrder(agenda, allocation, assignment);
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
