// What an allocation comes to, in sentences.
import { largest, own, tally } from '../base/collections.js';
import { rankCounts } from '../base/order.js';
import { count, figure, quote, series } from '../base/words.js';
import type { AgendaFile, Allocation, Assignment, Labels, OverCap, TargetResult } from '../formats.js';
import { addIdeaAxis, collapsedTwins } from '../ideas/view.js';
import { isSetback } from '../round/pool.js';
import { heldOverCap, type CapFacts } from '../round/wording.js';
import { overCap, repeatClause } from './reasons.js';

/** How crowded the own choices were and the plan is: on the axis of ideas, or else on the first. */
export function allocationVerdict({ assignments, concentration, ideas, parts, sure }: Allocation): string {
  const assigned = assignments.filter(({ candidate }) => candidate !== null);
  const lead = `${assigned.length === assignments.length ? assigned.length : `${assigned.length} of ${assignments.length}`} ${assignments.length === 1 ? 'agent' : 'agents'}${sure === false && !parts ? ' probably' : ''} ${assignments.length === 1 ? 'has' : 'have'}`;
  if (parts) return `${lead} plans for a part of the code.`;
  const axis = ideas?.axis ?? concentration[0]?.axis ?? '';
  const crowds = (labelsOf: (assignment: Assignment) => Labels): (readonly [string, number])[] =>
    rankCounts(tally(assigned.map((one) => own(labelsOf(one), axis) ?? null)));
  const after = crowds(({ labels }) => labels);
  const [[favourite, crowd] = ['', 0]] = crowds(
    ({ original, alternatives, labels }) =>
      alternatives.find(({ candidate }) => candidate === original)?.labels ?? labels,
  );
  if (after.length === 0) return `${lead} a plan.`;

  const most = after[0]![1];
  const spread = ideas
    ? count(after.length, 'idea', 'different ideas')
    : `plans in ${count(after.length, 'category', 'categories')} of ${axis}`;
  const where = ideas ? `have built the same idea: "${favourite}"` : `have gone to ${favourite}`;
  const alone = crowd > most ? ` Left alone, ${crowd} would ${where}.` : '';
  return `${lead} ${spread}${most > 1 ? `, with up to ${most} in one` : ''}.${alone}`;
}

export function allocationNextStep({ assignments }: Allocation): string {
  const stuck = assignments.filter(isSetback).map(({ agent }) => agent);
  const replan =
    stuck.length === 0 ? '' : ` Or first add --replan, to ask ${series(stuck, 3)} for more candidates.`;
  return `Next: write the work orders, with cohort brief ALLOCATION -o 'briefs/{agent}.md'.${replan}`;
}

/** A stored reason stands alone. Beside its agent's plan, the usual ones need fewer words. */
export function reasonBeside({ outcome, original, reason }: Assignment): string {
  if (reason.code === 'own_choice') return 'Its own choice.';
  if (outcome !== 'moved') return reason.message;
  const price = reason.quality_loss ? ` Quality loss: ${figure(reason.quality_loss)}.` : '';
  if (reason.code === 'cap' && reason.same_idea_as)
    return `Its own choice, ${original}, would have repeated the plan of ${series(reason.same_idea_as, 3)}.${price}`;
  return reason.code === 'cap'
    ? `Its own choice, ${original}, would put ${overCap(reason as CapFacts)}.${price}`
    : reason.message;
}

export function searchLine(allocation: Allocation): string {
  const { status, assignments, objective, over_cap, targets } = allocation;
  const outcomes = tally(assignments.map(({ outcome }) => outcome));
  const lead = {
    optimal: 'Optimal',
    feasible: 'Not proven optimal',
    fallback: 'No search result, so the own choices stand',
    disabled: 'Disabled',
  }[status];
  const missed = targets.filter(({ met }) => !met).length;
  const facts = [
    `moved ${objective.moves} of ${count(assignments.length, 'agent')}`,
    `${allocation.sure === false ? 'probably ' : ''}${over_cap.length === 0 ? 'no cap' : count(over_cap.length, 'cap')} broken`,
    ...(targets.length === 0
      ? []
      : [missed === 0 ? 'every target met' : `${missed} of ${count(targets.length, 'target')} missed`]),
    ...(outcomes.has('fallback') && status !== 'disabled'
      ? [count(outcomes.get('fallback')!, 'fallback')]
      : []),
    ...(outcomes.has('unassigned') ? [`${outcomes.get('unassigned')} unassigned`] : []),
  ];
  return `${lead}: ${facts.join(', ')}.`;
}

function lossOf({ quality, original, alternatives }: Assignment): number {
  const own = alternatives.find(({ candidate }) => candidate === original);
  return own ? Math.max(0, (own.quality ?? 0) - (quality ?? 0)) : 0;
}

export function priceOf({ assignments, objective, status, diagnostics }: Allocation): string[] {
  const most = largest(assignments.map(lossOf));
  const payers = assignments.filter((assignment) => lossOf(assignment) === most).map(({ agent }) => agent);
  const price =
    most === 0
      ? 'Quality loss: none.'
      : `Quality loss: ${figure(objective.quality_loss)} in total, and at most ${figure(most)} (${series(payers, 3)}).`;
  if (status !== 'feasible' || diagnostics.some(({ code }) => code === 'not_proven')) return [price];
  const bound =
    objective.score_bound === null
      ? 'before it had a bound on the score'
      : `with the score at ${figure(objective.score)}, and the best at most ${figure(objective.score_bound - objective.score)} higher`;
  return [price, `The search stopped ${bound}. A higher --time-limit may prove or improve it.`];
}

/** The operator sees these, and no agent does. */
export function qualityLimits({ agenda }: Allocation): string {
  const { min = null, max_loss = null } = (agenda as Partial<AgendaFile>).quality ?? {};
  return `Limits on a move: ${max_loss === null ? 'no max_loss' : `max_loss ${figure(max_loss)}`}${min === null ? '' : `, quality.min ${figure(min)}`}.`;
}

export function overCapLine(over: OverCap): string {
  return `${heldOverCap(over)} Surplus: ${series(over.surplus)}.`;
}

export function missLine({ name, count: have, min, reason }: TargetResult): string {
  return `${quote(name)}, at ${have} of ${min}. ${reason?.message ?? ''}`.trim();
}

export function restOfAgents(total: number): string {
  return `The allocation file has all ${total} agents. List them with cohort show FILE --format tsv, or one with --agent ID.`;
}

export function seatHolders(agents: readonly string[]): string {
  return agents.length === 0 ? '' : ` Held by ${series(agents)}.`;
}

export function twinsAdvice(allocation: Allocation): string[] {
  const assigned = allocation.assignments.filter(({ candidate }) => candidate !== null).length;
  const twins = collapsedTwins(allocation, assigned);
  return twins
    ? [`${twins.agents.length} of the ${assigned} assigned plans are one idea. ${addIdeaAxis()}`]
    : [];
}

export function historyLines({ history, assignments }: Allocation): string[] {
  const repeating = (): unknown[] =>
    assignments
      .flatMap((assignment) => [assignment, ...assignment.alternatives])
      .filter(({ repeats }) => repeats);
  // A fallback's own reason says so already.
  const movedOnto = assignments.filter(({ outcome, repeats }) => outcome !== 'fallback' && repeats);
  return [
    ...(history?.experiments
      ? [
          `${count(history.experiments, 'earlier experiment')} closed ${count(history.closed_ideas, 'idea')}, and ${count(repeating().length, 'candidate')} repeated a closed one.`,
        ]
      : []),
    ...movedOnto.map(({ agent, candidate, repeats }) => `${agent}'s ${candidate} ${repeatClause(repeats!)}.`),
  ];
}
