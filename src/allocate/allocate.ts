import { toDiagnostic } from '../base/diagnostics.js';
import { tidy } from '../base/ratio.js';
import type { Allocation, Assignment } from '../formats.js';
import { ideaAxis, seats, type Agenda } from '../round/agenda.js';
import { hhiOf } from '../round/concentration.js';
import { byAxis } from '../round/labels.js';
import { candidatesOf, isSetback, type Candidate, type Pool } from '../round/pool.js';
import { advice } from './advice.js';
import { appliedAgenda } from './applied.js';
import { cohortOf, type Cohort } from './cohort.js';
import { compile } from './compile.js';
import { decide, wasSearched, type Solve } from './decide.js';
import { explain, titleFor } from './explain.js';
import type { WithIdeas } from './ideas.js';
import { aboutAllocation } from './messages.js';
import { reasons, unassigned, whyNot } from './reasons.js';
import { dealShares } from './shares.js';
import { forbids, type Steer, type Steering } from './steering.js';
import { targetResults } from './targets.js';
import { recount } from './verify.js';

/** The pools are one for each agent of the cohort, by id. */
export async function allocateCohort(
  agenda: Agenda,
  { pools, ideas, among, history, parts }: WithIdeas & Pick<Allocation, 'history' | 'parts'>,
  steering: Steering,
  solve: Solve,
  isWholeCohort: boolean,
): Promise<Allocation> {
  const cohort = cohortOf(agenda, pools, steering);
  const compiled = compile(cohort);
  const decision = await decide(cohort, compiled, solve);
  const assigned = Array.from(decision.picks, (option) => compiled.options[option]!);
  const { excess, shortfall, score, quality_loss, moves, overCap } = recount(cohort, assigned);

  const explained = explain(cohort, compiled, decision, overCap);
  // An agent that is allocated later may need any idea as its first plan.
  const shares = isWholeCohort ? dealShares(cohort, assigned) : null;
  const byAgent = new Map(
    explained.map((assignment) => {
      const dealt = shares?.get(assignment.agent);
      return [assignment.agent, dealt ? { ...assignment, dealt } : assignment];
    }),
  );
  const { twins, sure, unsure } = among(
    assigned.map(({ id, text, wouldBeClosedBy }, index) => ({
      agent: cohort.agents[index]!.agent,
      candidate: id,
      text,
      wouldBeClosedBy,
    })),
    seats(agenda.axes[ideaAxis(agenda)]?.cap ?? null, cohort.size),
    excess,
  );
  const { failure, scoreBound, unproven } = decision;
  const hhiOn = (candidates: readonly Candidate[], axis: number): number | null =>
    hhiOf(candidates.map(({ labels }) => labels[axis] ?? null));
  const originals = cohort.agents.map(({ own }) => own);

  return {
    format: 'cohort/allocation',
    version: 1,
    round: agenda.round,
    status: decision.status,
    objective: {
      excess,
      shortfall,
      score: tidy(score),
      score_bound: scoreBound === null ? null : tidy(Math.max(scoreBound, score)),
      quality_loss: tidy(quality_loss),
      moves,
    },
    assignments: cohort.pools.map((pool) => assignmentFor(cohort, pool, byAgent.get(pool.agent))),
    over_cap: overCap,
    targets: targetResults(cohort, assigned, explained, wasSearched(decision)),
    concentration: agenda.axes.map((axis, index) => ({
      axis: axis.name,
      original_hhi: hhiOn(originals, index),
      planned_hhi: hhiOn(assigned, index),
    })),
    twins,
    sure,
    unsure,
    ...(ideas && { ideas }),
    ...(history && { history }),
    ...(parts && { parts }),
    agenda: { ...appliedAgenda(cohort) },
    diagnostics: [
      ...(failure ? [aboutAllocation[failure.code](failure.detail)] : []),
      ...(unproven ? [aboutAllocation.not_proven(unproven)] : []),
      ...advice(cohort, assigned),
    ].map((found) => toDiagnostic(found)),
  };
}

/** An assignment that is kept stays as it was stored, but for what this run has learnt of its plan. */
function assignmentFor(
  { agenda, steering }: Cohort,
  pool: Pool,
  explained: Assignment | undefined,
): Assignment {
  const steer = steering.get(pool.agent);
  if (steer?.kind !== 'keep') return explained ?? withNothing(agenda, pool, steer);
  const { labels = byAxis(agenda.axes, []), repeats } = explained ?? {};
  return { ...steer.assignment, labels, ...(repeats && { repeats }) };
}

function withNothing(agenda: Agenda, pool: Pool, steer: Steer | undefined): Assignment {
  const candidates = candidatesOf(pool);
  return {
    agent: pool.agent,
    outcome: 'unassigned',
    candidate: null,
    original: null,
    quality: null,
    labels: byAxis(agenda.axes, []),
    reason: candidates.some(({ rejected }) => !rejected)
      ? reasons.all_forbidden()
      : unassigned(pool, agenda.round),
    plan: null,
    alternatives: candidates.map((candidate) => ({
      candidate: candidate.id,
      ...titleFor(candidate),
      quality: candidate.quality,
      labels: byAxis(agenda.axes, candidate.labels),
      why_not: forbids(steer, candidate)
        ? whyNot.forbidden()
        : whyNot.flaw('rejected', candidate.quality, agenda),
    })),
  };
}

/** What --strict asks for. */
export function isFlawless({ assignments, objective, diagnostics }: Allocation): boolean {
  return (
    objective.excess === 0 &&
    objective.shortfall === 0 &&
    !assignments.some(isSetback) &&
    diagnostics.every(({ severity }) => severity === 'note')
  );
}
