// What can be said about a brief, and what check advises.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { quote, quotes, series } from '../base/words.js';

export const aboutBriefs = {
  ...notes({
    unanswered: (keys: readonly string[], agents: readonly string[]) =>
      `Later rounds learn from "helped" (true, false or null) and "lesson" (a sentence). Add ${quotes(keys)} to the report of ${series(agents)}.`,
    no_value: (key: string, agents: readonly string[]) =>
      `The agenda's metric decides what helped. Add ${quote(key)}, as a plain number, to the report of ${series(agents)}.`,
    one_idea: () =>
      'This pool is all one idea, so there is nothing to move you to. Add candidates that differ in their main change.',
    one_category: (category: string, axis: string) =>
      `This pool is all ${quote(category)} on ${quote(axis)}, so there is nothing to move you to. Add a candidate in another category.`,
    nobody_replans: () => 'No agent needs to replan, so no brief was written.',
  }),
  ...warnings({
    closed_category: (id: string, category: string, axis: string) =>
      `Candidate ${quote(id)} is in ${quote(category)}, which is closed on ${quote(axis)} in this round. Plan something else.`,
    unfit_name: (agent: string) =>
      `${quote(agent)} cannot be part of a file's name, so its brief is not written. Print it with --agent.`,
    nothing_to_check: (what: string) => `There is no ${what} here. Write it as JSON or YAML.`,
  }),
  ...errors({
    needs_roster: () => 'To write a brief for each agent, list "agents" in the agenda, or give --agents.',
    one_brief_each: () =>
      "Each agent has a brief of its own. Put {agent} in the name, as in -o 'briefs/{agent}.md', or add --agent.",
    needs_agent: (agents: readonly string[]) =>
      `A brief from an allocation is for one agent. Add -o 'briefs/{agent}.md' to write them all, or --agent with one of ${series(agents, 12, 'or')}.`,
    edited_assignment: (agent: string, candidate: string | null) =>
      `The allocation gives ${quote(agent)} ${candidate === null ? 'no candidate' : `the candidate ${quote(candidate)}`}, but its "plan" is another, so there is no work order. To overrule an assignment, allocate again with --pin AGENT=CANDIDATE.`,
    needs_allocation: (flag: string) => `${flag} needs an allocation. Make one with cohort allocate.`,
    agenda_not_used: (format: string) =>
      `--agenda shapes the pool and report schemas only, and not that of ${quote(format)}.`,
  }),
};
