import { finding } from '../messages/diagnostics.js';
import { overridden } from '../model/agenda.js';
import { planningBrief } from '../render/briefs/planning.js';
import { replanBrief } from '../render/briefs/replan.js';
import { workOrder } from '../render/briefs/work-order.js';
import { assignmentOf, noSuchAgent, type Loaded } from '../uses/given.js';
import { refuse } from '../uses/input-error.js';
import { EXIT } from './exit-codes.js';
import { load } from './inputs.js';
import type { Outcome } from './outputs.js';

export interface BriefFlags {
  readonly agent?: string;
  readonly replan?: boolean;
  readonly round?: string;
}

export function runBrief(path: string, flags: BriefFlags): Outcome {
  const loaded = load(path, ['agenda', 'allocation']);
  return { stdout: briefOf(loaded, flags), diagnostics: loaded.diagnostics, exitCode: EXIT.done };
}

function briefOf(loaded: Loaded<'agenda' | 'allocation'>, { agent, replan, round }: BriefFlags): string {
  const agenda = overridden(loaded.agenda, { round });
  const agents = [...(agenda.roster?.keys() ?? [])];
  if (loaded.kind === 'agenda') {
    if (replan) refuse(finding('needs_allocation', '--replan'));
    if (agent !== undefined && agenda.roster && !agenda.roster.has(agent)) noSuchAgent(agent, agents);
    return planningBrief(agenda, agent);
  }
  if (agent === undefined) refuse(finding('needs_agent', agents));
  const assignment = assignmentOf(loaded.allocation, agent);
  return replan ? replanBrief(agenda, loaded.allocation, assignment) : workOrder(agenda, assignment);
}
