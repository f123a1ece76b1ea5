// Fills the axis of ideas, from the texts of all of the cohort's candidates.
import { groupIdeas } from '../ideas/grouping.js';
import { findTwins, ideasOf, twinsIn } from '../ideas/results.js';
import type { Sameness } from '../ideas/sameness.js';
import type { Finding } from '../messages/diagnostics.js';
import { ideaAxis, type Agenda } from '../model/agenda.js';
import type { Ideas, Twins } from '../model/formats.js';
import { candidatesOf, withCandidates, type Candidate, type Pool } from '../model/pool.js';

export interface WithIdeas {
  readonly pools: readonly Pool[];
  /** Absent where the agenda has no such axis. */
  readonly ideas?: Ideas;
  readonly twinsAmong: (assigned: readonly Assigned[]) => { twins: Twins[]; findings: readonly Finding[] };
  readonly findings: readonly Finding[];
}

type Assigned = Pick<Candidate, 'text'> & { readonly agent: string; readonly candidate: string };

export function withIdeas(agenda: Agenda, pools: readonly Pool[], sameness: Sameness): WithIdeas {
  const axis = ideaAxis(agenda);
  if (axis < 0)
    return {
      pools,
      twinsAmong: (assigned) => findTwins(sameness, agenda.twinThreshold === null ? [] : assigned),
      findings: [],
    };

  const works = pools.flatMap((pool) =>
    candidatesOf(pool).map(({ id, text, labels }) => ({
      agent: pool.agent,
      candidate: id,
      text,
      kept: labels[axis],
    })),
  );
  const grouping = groupIdeas(sameness, works);
  let next = 0;
  return {
    pools: withCandidates(pools, (candidate) => ({
      ...candidate,
      labels: candidate.labels.with(axis, grouping.groupOf[next++]?.name ?? candidate.labels[axis] ?? null),
    })),
    ideas: ideasOf(agenda.axes[axis]!.name, grouping, works),
    twinsAmong(assigned) {
      const given = new Map(assigned.map(({ agent, candidate }) => [agent, candidate]));
      const agentAt = (at: number): string | null =>
        given.get(works[at]!.agent) === works[at]!.candidate ? works[at]!.agent : null;
      return { twins: agenda.twinThreshold === null ? [] : twinsIn(grouping, agentAt), findings: [] };
    },
    findings: grouping.findings,
  };
}
