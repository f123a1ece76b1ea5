// A grouping as the results record it.
import { byText } from '../base/order.js';
import { titleOf } from '../base/words.js';
import type { IdeaMember, Ideas, Twins } from '../formats.js';
import { ideaAxis, type Agenda } from '../round/agenda.js';
import { groupIdeas, type Grouping } from './grouping.js';
import { aboutIdeas } from './messages.js';
import type { IdeaIndex } from './idea-index.js';
import { MAX_TEXTS, type Work } from './work.js';

type Owned = Work & Pick<IdeaMember, 'agent' | 'candidate'>;

export function ideasOf(axis: string, { groups, method }: Grouping, works: readonly Owned[]): Ideas {
  return {
    axis,
    method,
    groups: groups.map(({ members, ...group }) => ({
      ...group,
      members: members
        .map((at) => works[at]!)
        .map(({ agent, candidate, text }) => ({
          agent,
          ...(candidate !== undefined && { candidate }),
          title: titleOf(text),
        })),
    })),
  };
}

/** Returns the agents that share an idea. `agentAt` gives null for a candidate that nobody was assigned. */
export function twinsIn(
  { groups }: Pick<Grouping, 'groups'>,
  agentAt: (position: number) => string | null,
): Twins[] {
  return groups
    .map(({ members, similarity, terms, joined_by, file }) => ({
      agents: members.flatMap((at) => agentAt(at) ?? []).sort(byText),
      similarity: similarity ?? 0,
      terms,
      ...(joined_by.join() !== 'words' && { joined_by }),
      ...(file !== undefined && { file }),
    }))
    .filter(({ agents }) => agents.length > 1)
    .sort((a, b) => b.agents.length - a.agents.length || byText(a.agents[0]!, b.agents[0]!));
}

/** With no axis of ideas, the groups give only twins. Those are a hint, so a cohort too large for them gets a note. */
export function groupingFor(agenda: Agenda, ideaIndex: IdeaIndex, works: readonly Work[]): Grouping {
  const grouping = groupIdeas(ideaIndex, works);
  const isHint = ideaAxis(agenda) < 0 && grouping.findings.length > 0;
  return isHint ? { ...grouping, findings: [aboutIdeas.twins_skipped(works.length, MAX_TEXTS)] } : grouping;
}
