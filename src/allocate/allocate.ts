import { finding, located } from '../messages/diagnostics.js';
import { unassigned, whyNot } from '../messages/reasons.js';
import type { Agenda } from '../model/agenda.js';
import { hhiOf } from '../model/concentration.js';
import type { Allocation, Assignment } from '../model/formats.js';
import { byAxis } from '../model/labels.js';
import { candidatesOf, type Candidate, type Pool } from '../model/pool.js';
import { tidy } from '../model/ratio.js';
import { advice } from './advice.js';
import { appliedAgenda } from './applied.js';
import { cohortOf } from './cohort.js';
import { compile } from './compile.js';
import { decide, wasSearched, type Solve } from './decide.js';
import { explain } from './explain.js';
import type { WithIdeas } from './ideas.js';
import { targetResults } from './targets.js';
import { recount } from './verify.js';

/** The pools are one for each agent of the cohort, by id. */
export async function allocateCohort(
  agenda: Agenda,
  { pools, ideas, twinsAmong, history }: WithIdeas & Pick<Allocation, 'history'>,
  solve: Solve,
): Promise<Allocation> {
  const cohort = cohortOf(agenda, pools);
  const compiled = compile(cohort);
  const decision = await decide(cohort, compiled, solve);
  const assigned = Array.from(decision.picks, (option) => compiled.options[option]!);
  const { excess, shortfall, score, quality_loss, moves, overCap } = recount(cohort, assigned);

  const explained = explain(cohort, compiled, decision, overCap);
  const byAgent = new Map(explained.map((assignment) => [assignment.agent, assignment]));
  const { twins, findings } = twinsAmong(
    assigned.map(({ id, text }, index) => ({ agent: cohort.agents[index]!.agent, candidate: id, text })),
  );
  const { failure, scoreBound } = decision;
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
    assignments: cohort.pools.map((pool) => byAgent.get(pool.agent) ?? withNothing(agenda, pool)),
    over_cap: overCap,
    targets: targetResults(cohort, assigned, explained, wasSearched(decision)),
    concentration: agenda.axes.map((axis, index) => ({
      axis: axis.name,
      original_hhi: hhiOn(originals, index),
      planned_hhi: hhiOn(assigned, index),
    })),
    twins,
    ...(ideas && { ideas }),
    ...(history && { history }),
    agenda: { ...appliedAgenda(cohort) },
    diagnostics: [
      ...(failure ? [finding(failure.code, failure.detail)] : []),
      ...advice(cohort, assigned),
      ...findings,
    ].map((found) => located(found)),
  };
}

function withNothing(agenda: Agenda, pool: Pool): Assignment {
  return {
    agent: pool.agent,
    outcome: 'unassigned',
    candidate: null,
    original: null,
    quality: null,
    labels: byAxis(agenda.axes, []),
    reason: unassigned(pool, agenda.round),
    plan: null,
    alternatives: candidatesOf(pool).map(({ id, quality, labels }) => ({
      candidate: id,
      quality,
      labels: byAxis(agenda.axes, labels),
      why_not: whyNot.flaw('rejected', quality, agenda),
    })),
  };
}
