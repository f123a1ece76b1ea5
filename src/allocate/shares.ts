// Where works add up, the ideas that nobody got are dealt out, each to one agent that proposed it.
// Where the code is split, the same plan for two parts is no repeat, so each agent gets all of its own.
import type { DealtPlan } from '../formats.js';
import { capOf, combines, ideaAxis, seats, type Agenda } from '../round/agenda.js';
import { byAxis, type Label } from '../round/labels.js';
import { flawOf, type Candidate } from '../round/pool.js';
import { unplacedOn, type Cohort } from './cohort.js';
import { titleFor } from './explain.js';
import { forbids } from './steering.js';

interface Offer {
  readonly agent: string;
  readonly candidate: Candidate;
}

/** A category or a combination, with the most agents that it may hold. */
interface Seat {
  readonly name: string;
  readonly cap: number;
}

/** Returns each agent's further plans, in the order in which they were dealt. `assigned` has each one's first. */
export function dealShares(cohort: Cohort, assigned: readonly Candidate[]): Map<string, DealtPlan[]> {
  const { agenda, agents } = cohort;
  const shares = new Map<string, DealtPlan[]>();
  if (!agenda.addsUp || !agenda.enabled || (ideaAxis(agenda) < 0 && !agenda.parts)) return shares;

  const holders = new Map<string, Set<string>>();
  const takenIdeas = new Set<Label>();
  const ideaOf = ({ labels }: Candidate): Label => labels[ideaAxis(agenda)] ?? null;
  function give({ agent, candidate }: Offer): void {
    takenIdeas.add(ideaOf(candidate));
    for (const { name } of seatsOf(cohort, candidate))
      holders.set(name, (holders.get(name) ?? new Set()).add(agent));
  }
  function fits({ agent, candidate }: Offer): boolean {
    const hasRoom = ({ name, cap }: Seat): boolean => {
      const held = holders.get(name) ?? new Set();
      return cap > 0 && (held.has(agent) || held.size < cap);
    };
    const idea = ideaOf(candidate);
    const isFree = agenda.parts !== null || (idea !== null && !takenIdeas.has(idea));
    return isFree && seatsOf(cohort, candidate).every(hasRoom);
  }
  for (const [at, { agent }] of agents.entries()) give({ agent, candidate: assigned[at]! });

  // Each agent takes one plan in a turn, so the smallest share always goes first.
  for (let offers = offersOf(cohort, assigned); offers.length > 0;) {
    const served = new Set<string>();
    const later: Offer[] = [];
    for (const offer of offers) {
      const { agent, candidate } = offer;
      if (served.has(agent)) later.push(offer);
      else if (fits(offer)) {
        give(offer);
        served.add(agent);
        shares.set(agent, [...(shares.get(agent) ?? []), dealtPlanOf(agenda, candidate)]);
      }
    }
    offers = later;
  }
  return shares;
}

/** The candidates that may be dealt, best first. Equals stay in the order of their agents' ids. */
function offersOf({ agenda, agents }: Cohort, assigned: readonly Candidate[]): Offer[] {
  const offers = agents.flatMap(({ agent, candidates, steer }, at) =>
    candidates
      .filter(
        (candidate) =>
          candidate !== assigned[at] &&
          !flawOf(candidate, agenda) &&
          !candidate.repeats &&
          !forbids(steer, candidate) &&
          unplacedOn(agenda, candidate).length === 0,
      )
      .map((candidate) => ({ agent, candidate })),
  );
  return offers.sort((a, b) => b.candidate.quality! - a.candidate.quality!);
}

function seatsOf({ agenda, size }: Cohort, { labels }: Candidate): Seat[] {
  const categories = agenda.axes.flatMap((axis, index) => {
    const category = labels[index] ?? null;
    const cap = category === null ? null : capOf(axis, category, size);
    return cap === null ? [] : { name: JSON.stringify([index, category]), cap };
  });
  const combination = labels.filter((_, index) => combines(agenda.axes[index]!));
  const cap = combination.length === 0 ? null : seats(agenda.combinationCap, size);
  return cap === null ? categories : [...categories, { name: JSON.stringify(combination), cap }];
}

function dealtPlanOf({ axes }: Agenda, candidate: Candidate): DealtPlan {
  const { id, quality, labels, plan, spellings } = candidate;
  return {
    candidate: id,
    ...titleFor(candidate),
    quality,
    labels: byAxis(axes, labels),
    plan,
    ...(spellings && { spellings }),
  };
}
