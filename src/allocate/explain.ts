// Every reason answers one question: what would happen if this agent alone chose otherwise?
import { groupBy, tally } from '../base/collections.js';
import { tidy } from '../base/ratio.js';
import { titleOf } from '../base/words.js';
import type { Assignment, OverCap, Reason, WhyNot } from '../formats.js';
import { ideaAxis } from '../round/agenda.js';
import { byAxis } from '../round/labels.js';
import { flawClause, flawOf, type Candidate } from '../round/pool.js';
import type { CapFacts } from '../round/wording.js';
import { barrier, lossOf, unplacedOn, type Cohort } from './cohort.js';
import { closedAxis, type Compiled } from './compile.js';
import { wasSearched, type Decision } from './decide.js';
import { freeing, type Freeing } from './freeing.js';
import { openLedger, type Effect, type Ledger } from './ledger.js';
import { SCORE_TOLERANCE } from './problem.js';
import { reasons, sameIdea, whyNot, withNoWayOut, type TargetFacts } from './reasons.js';
import { fixedBy } from './steering.js';

interface Allocated {
  readonly cohort: Cohort;
  readonly compiled: Compiled;
  readonly decision: Decision;
  readonly ledger: Ledger;
  /** For each axis, the agents in each category. */
  readonly counts: readonly ReadonlyMap<string, number>[];
  /** The agents that were assigned each idea. */
  readonly holders: ReadonlyMap<string, readonly number[]>;
  readonly wouldFree: (index: number) => Freeing | undefined;
  /** For each surplus agent, the first cap that it is over. */
  readonly surplus: ReadonlyMap<string, OverCap>;
}

/** One assignment for each agent that has a candidate. */
export function explain(
  cohort: Cohort,
  compiled: Compiled,
  decision: Decision,
  overCap: readonly OverCap[],
): Assignment[] {
  const { axes } = cohort.agenda;
  const assigned = Array.from(decision.picks, (option) => compiled.options[option]!);
  const allocated: Allocated = {
    cohort,
    compiled,
    decision,
    ledger: openLedger(compiled.problem, decision.picks),
    counts: axes.map((_, index) => tally(assigned.map(({ labels }) => labels[index] ?? null))),
    holders: groupBy(assigned.keys(), (index) => assigned[index]!.labels[ideaAxis(cohort.agenda)] ?? null),
    wouldFree: freeing(cohort, assigned),
    surplus: new Map(
      overCap.toReversed().flatMap((over) => over.surplus.map((agent) => [agent, over] as const)),
    ),
  };
  return cohort.agents.map(({ agent, candidates, own, start, steer }, index) => {
    const candidate = assigned[index]!;
    const { outcome, reason } = outcomeOf(allocated, index, candidate);
    return {
      agent,
      outcome,
      candidate: candidate.id,
      ...titleFor(candidate),
      original: own.id,
      quality: candidate.quality,
      labels: byAxis(axes, candidate.labels),
      reason:
        outcome === 'kept' || steer?.kind === 'pin' || start !== own
          ? reason
          : sameIdea(reason, othersWith(allocated, index, own), own.id, own === candidate),
      plan: candidate.plan,
      ...(candidate.repeats && { repeats: candidate.repeats }),
      ...(candidate.resembles && { resembles: candidate.resembles }),
      ...(candidate.spellings && { spellings: candidate.spellings }),
      alternatives: alternativesOf(allocated, index, candidates, candidate),
    };
  });
}

export const titleFor = ({ text }: Candidate): { title?: string } =>
  text === '' ? {} : { title: titleOf(text) };

/** Some of the other agents that were assigned a candidate's idea. */
function othersWith({ cohort, holders }: Allocated, index: number, { labels }: Candidate): string[] {
  const idea = labels[ideaAxis(cohort.agenda)];
  const others = (idea == null ? undefined : holders.get(idea))
    ?.slice(0, 13)
    .filter((holder) => holder !== index);
  return others?.slice(0, 12).map((holder) => cohort.agents[holder]!.agent) ?? [];
}

function outcomeOf(
  allocated: Allocated,
  index: number,
  candidate: Candidate,
): Pick<Assignment, 'outcome' | 'reason'> {
  const { agenda, agents } = allocated.cohort;
  const member = agents[index]!;
  const { own } = member;
  const { status, failure } = allocated.decision;
  const flaw = flawOf(own, agenda);
  const unplaced = unplacedOn(agenda, own);
  const move = { from: own, to: candidate, loss: tidy(lossOf(own, candidate)) };

  if (fixedBy(member.steer) !== undefined)
    return { outcome: candidate === own ? 'kept' : 'moved', reason: reasons.pinned(move) };
  if (member.start !== own) return { outcome: 'moved', reason: reasons.forbidden(move) };
  if (status === 'disabled') return { outcome: 'fallback', reason: reasons.disabled(own) };
  if (failure) return { outcome: 'fallback', reason: reasons[failure.code](own, failure.detail) };
  if (flaw)
    return {
      outcome: 'fallback',
      reason: reasons.no_usable_candidate(own, flawClause(flaw, own.quality, agenda)),
    };

  if (candidate !== own) {
    if (own.repeats) return { outcome: 'moved', reason: reasons.left_repeat(move, own.repeats) };
    if (unplaced.length > 0) return { outcome: 'moved', reason: reasons.placed(move, unplaced) };
    const back = allocated.ledger.effect(index, allocated.compiled.problem.firstOption[index]!);
    const [cap, target] = [capInTheWay(allocated, back), targetInTheWay(allocated, back)];
    return {
      outcome: 'moved',
      reason: cap
        ? reasons.cap(move, cap)
        : target
          ? reasons.target(move, target)
          : reasons.diversity(move, tidy(back.score)),
    };
  }

  const stuck = (reason: Reason): Pick<Assignment, 'outcome' | 'reason'> => ({
    outcome: 'fallback',
    reason: withNoWayOut(reason, member.candidates.length - 1, allocated.wouldFree(index)),
  });
  if (own.repeats) return stuck(reasons.kept_repeat(own, own.repeats));
  if (unplaced.length > 0) return stuck(reasons.unplaced(own, unplaced));
  const over = allocated.surplus.get(member.agent);
  if (!over) return { outcome: 'kept', reason: reasons.own_choice(own) };
  const facts = { axis: over.axis, category: over.category, cap: over.cap, count: over.count };
  return stuck(reasons.no_alternative(own, facts));
}

function alternativesOf(
  allocated: Allocated,
  index: number,
  candidates: readonly Candidate[],
  assigned: Candidate,
): Assignment['alternatives'] {
  const { agenda, agents } = allocated.cohort;
  const first = allocated.compiled.problem.firstOption[index]!;
  // An agent's options are its own choice, and then its allowed candidates in the order of its pool.
  let next = first + 1;
  const alternatives: Assignment['alternatives'] = [];
  for (const candidate of candidates) {
    const option =
      candidate === agents[index]!.start
        ? first
        : allocated.compiled.options[next] === candidate
          ? next++
          : null;
    if (candidate === assigned) continue;
    const why_not =
      option === null
        ? whyNotAllowed(allocated, index, candidate)
        : sameIdea(
            whyNotTaken(allocated, index, option),
            othersWith(allocated, index, candidate),
            'It',
            false,
          );
    alternatives.push({
      candidate: candidate.id,
      ...titleFor(candidate),
      quality: candidate.quality,
      labels: byAxis(agenda.axes, candidate.labels),
      why_not,
      ...(candidate.repeats && { repeats: candidate.repeats }),
    });
  }
  return alternatives;
}

function whyNotAllowed({ cohort, counts }: Allocated, index: number, candidate: Candidate): WhyNot {
  const { agenda, agents, maxLoss } = cohort;
  const member = agents[index]!;
  const barred = barrier(cohort, member, candidate);
  if (barred === 'pinned' || barred === 'forbidden') return whyNot[barred]();
  if (barred === 'max_loss') return whyNot.max_loss(tidy(lossOf(member.start, candidate)), maxLoss!);
  if (barred === 'unknown_label')
    return whyNot.unknown_label(
      agenda.axes
        .filter((axis, at) => axis.steering && candidate.labels[at] === null)
        .map((axis) => axis.name),
    );
  if (barred) return whyNot.flaw(barred, candidate.quality, agenda);
  const axis = closedAxis(cohort, member, candidate);
  const category = candidate.labels[axis]!;
  return whyNot.cap({
    axis: agenda.axes[axis]!.name,
    category,
    cap: 0,
    count: (counts[axis]!.get(category) ?? 0) + 1,
  });
}

function whyNotTaken(allocated: Allocated, index: number, option: number): WhyNot {
  const effect = allocated.ledger.effect(index, option);
  const { repeats } = allocated.compiled.options[option]!;
  if (repeats && effect.excess > 0) return whyNot.repeat(repeats);
  const cap = capInTheWay(allocated, effect);
  if (cap) return whyNot.cap(cap);
  if (effect.excess > 0)
    return whyNot.unplaced(unplacedOn(allocated.cohort.agenda, allocated.compiled.options[option]!));
  const target = targetInTheWay(allocated, effect);
  if (target) return whyNot.target(target);
  return effect.score < -SCORE_TOLERANCE * allocated.cohort.span
    ? whyNot.score(tidy(effect.score))
    : whyNot.no_gain(wasSearched(allocated.decision));
}

function capInTheWay({ compiled, ledger }: Allocated, { broken, excess, overCap }: Effect): CapFacts | null {
  const counter = broken ?? (excess > 0 ? overCap : null);
  const constraint = counter === null ? null : compiled.constraints[counter];
  if (counter === null || (constraint?.kind !== 'category' && constraint?.kind !== 'combination'))
    return null;
  const { axis, category } = constraint;
  return { axis, category, cap: compiled.problem.counters[counter]!.cap, count: ledger.counts[counter]! + 1 };
}

function targetInTheWay(
  { compiled, ledger }: Allocated,
  { shortfall, underMin }: Effect,
): TargetFacts | null {
  const constraint = underMin === null ? null : compiled.constraints[underMin];
  if (shortfall <= 0 || underMin === null || constraint?.kind !== 'target') return null;
  const { name, min } = constraint.target;
  return { target: name, min, count: ledger.counts[underMin]! - 1 };
}
