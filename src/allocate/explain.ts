// Every reason answers one question: what would happen if this agent alone chose otherwise?
import { flawClause, reasons, whyNot, type CapFacts, type TargetFacts } from '../messages/reasons.js';
import type { Target } from '../model/agenda.js';
import { tally } from '../model/collections.js';
import type { Assignment, OverCap, WhyNot } from '../model/formats.js';
import { byAxis } from '../model/labels.js';
import { openLedger, type Effect, type Ledger } from '../model/ledger.js';
import { flawOf, type Candidate } from '../model/pool.js';
import { SCORE_TOLERANCE } from '../model/problem.js';
import { tidy } from '../model/ratio.js';
import { barrier, lossOf, unplacedOn, type Cohort } from './cohort.js';
import { closedAxis, type Compiled, type Seat } from './compile.js';
import { wasSearched, type Decision } from './decide.js';

interface Scene {
  readonly cohort: Cohort;
  readonly compiled: Compiled;
  readonly decision: Decision;
  readonly ledger: Ledger;
  /** For each axis, the agents in each category. */
  readonly counts: readonly ReadonlyMap<string, number>[];
  /** For each surplus agent, the first cap that it is over. */
  readonly surplus: ReadonlyMap<string, OverCap>;
}

/** One assignment for each entrant. */
export function explain(
  cohort: Cohort,
  compiled: Compiled,
  decision: Decision,
  overCap: readonly OverCap[],
): Assignment[] {
  const { axes } = cohort.agenda;
  const assigned = Array.from(decision.picks, (option) => compiled.options[option]!);
  const scene: Scene = {
    cohort,
    compiled,
    decision,
    ledger: openLedger(compiled.problem, decision.picks),
    counts: axes.map((_, index) => tally(assigned.map(({ labels }) => labels[index] ?? null))),
    surplus: new Map(
      overCap.toReversed().flatMap((over) => over.surplus.map((agent) => [agent, over] as const)),
    ),
  };
  return cohort.entrants.map(({ agent, candidates, own }, index) => {
    const candidate = assigned[index]!;
    const { outcome, reason } = outcomeOf(scene, index, candidate);
    return {
      agent,
      outcome,
      candidate: candidate.id,
      original: own.id,
      quality: candidate.quality,
      labels: byAxis(axes, candidate.labels),
      reason,
      plan: candidate.plan,
      alternatives: alternativesOf(scene, index, candidates, candidate),
    };
  });
}

function outcomeOf(
  scene: Scene,
  index: number,
  candidate: Candidate,
): Pick<Assignment, 'outcome' | 'reason'> {
  const { agenda, entrants } = scene.cohort;
  const entrant = entrants[index]!;
  const { own } = entrant;
  const { status, failure } = scene.decision;
  const flaw = flawOf(own, agenda);
  const unplaced = unplacedOn(agenda, own);

  if (status === 'disabled') return { outcome: 'fallback', reason: reasons.disabled(own) };
  if (failure) return { outcome: 'fallback', reason: reasons[failure.code](own, failure.detail) };
  if (flaw)
    return {
      outcome: 'fallback',
      reason: reasons.no_usable_candidate(own, flawClause(flaw, own.quality, agenda)),
    };

  if (candidate !== own) {
    const move = { from: own, to: candidate, loss: tidy(lossOf(entrant, candidate)) };
    if (unplaced.length > 0) return { outcome: 'moved', reason: reasons.placed(move, unplaced) };
    const back = scene.ledger.effect(index, scene.compiled.problem.firstOption[index]!);
    const [cap, target] = [capInTheWay(scene, back), targetInTheWay(scene, back)];
    return {
      outcome: 'moved',
      reason: cap
        ? reasons.cap(move, cap)
        : target
          ? reasons.target(move, target)
          : reasons.diversity(move, tidy(back.score)),
    };
  }

  if (unplaced.length > 0) return { outcome: 'fallback', reason: reasons.unplaced(own, unplaced) };
  const over = scene.surplus.get(entrant.agent);
  if (!over) return { outcome: 'kept', reason: reasons.own_choice(own) };
  const facts = { axis: over.axis, category: over.category, cap: over.cap, count: over.count };
  return { outcome: 'fallback', reason: reasons.no_alternative(own, facts, entrant.candidates.length - 1) };
}

function alternativesOf(
  scene: Scene,
  index: number,
  candidates: readonly Candidate[],
  assigned: Candidate,
): Assignment['alternatives'] {
  const { agenda, entrants } = scene.cohort;
  const first = scene.compiled.problem.firstOption[index]!;
  // An agent's options are its own choice, and then its allowed candidates in the order of its pool.
  let next = first + 1;
  const alternatives: Assignment['alternatives'] = [];
  for (const candidate of candidates) {
    const option =
      candidate === entrants[index]!.own ? first : scene.compiled.options[next] === candidate ? next++ : null;
    if (candidate === assigned) continue;
    const why_not =
      option === null ? whyNotAllowed(scene, index, candidate) : whyNotTaken(scene, index, option);
    alternatives.push({
      candidate: candidate.id,
      quality: candidate.quality,
      labels: byAxis(agenda.axes, candidate.labels),
      why_not,
    });
  }
  return alternatives;
}

function whyNotAllowed({ cohort, counts }: Scene, index: number, candidate: Candidate): WhyNot {
  const { agenda, entrants, maxLoss } = cohort;
  const entrant = entrants[index]!;
  const barred = barrier(cohort, entrant, candidate);
  if (barred === 'max_loss') return whyNot.max_loss(tidy(lossOf(entrant, candidate)), maxLoss!);
  if (barred === 'unknown_label')
    return whyNot.unknown_label(
      agenda.axes
        .filter((axis, at) => axis.steering && candidate.labels[at] === null)
        .map((axis) => axis.name),
    );
  if (barred) return whyNot.flaw(barred, candidate.quality, agenda);
  const axis = closedAxis(cohort, entrant, candidate);
  const category = candidate.labels[axis]!;
  return whyNot.cap({
    axis: agenda.axes[axis]!.name,
    category,
    cap: 0,
    count: (counts[axis]!.get(category) ?? 0) + 1,
  });
}

function whyNotTaken(scene: Scene, index: number, option: number): WhyNot {
  const effect = scene.ledger.effect(index, option);
  const cap = capInTheWay(scene, effect);
  if (cap) return whyNot.cap(cap);
  if (effect.excess > 0)
    return whyNot.unplaced(unplacedOn(scene.cohort.agenda, scene.compiled.options[option]!));
  const target = targetInTheWay(scene, effect);
  if (target) return whyNot.target(target);
  return effect.score < -SCORE_TOLERANCE * scene.cohort.span
    ? whyNot.score(tidy(effect.score))
    : whyNot.no_gain(wasSearched(scene.decision));
}

function capInTheWay({ compiled, ledger }: Scene, { broken, excess, overfilled }: Effect): CapFacts | null {
  const counter = broken ?? (excess > 0 ? overfilled : null);
  if (counter === null) return null;
  const { axis, category } = compiled.meanings[counter] as Seat;
  return { axis, category, cap: compiled.problem.counters[counter]!.cap, count: ledger.counts[counter]! + 1 };
}

function targetInTheWay({ compiled, ledger }: Scene, { shortfall, drained }: Effect): TargetFacts | null {
  if (shortfall <= 0 || drained === null) return null;
  const { name, min } = compiled.meanings[drained] as Target;
  return { target: name, min, count: ledger.counts[drained]! - 1 };
}
