// Turns a cohort into the nameless problem that a solver takes, and keeps the names for the reasons.
import { sum } from '../base/collections.js';
import { capOf, combines, matches, seats, type Target } from '../round/agenda.js';
import type { Candidate } from '../round/pool.js';
import { barrier, lossOf, unplacedOn, type Agent, type Cohort } from './cohort.js';
import { countsOf, ownChoices, type Counter, type Problem } from './problem.js';

/** What a counter counts. */
export type Constraint =
  | { readonly kind: 'category'; readonly axis: string; readonly category: string }
  | { readonly kind: 'combination'; readonly axis: null; readonly category: Record<string, string> }
  | { readonly kind: 'closed idea' }
  | { readonly kind: 'target'; readonly target: Target };

export interface Compiled {
  readonly problem: Problem;
  /** The candidate that each option stands for. */
  readonly options: readonly Candidate[];
  /** One for each counter. */
  readonly constraints: readonly Constraint[];
}

export function compile(cohort: Cohort): Compiled {
  const { agenda, agents, size, bonus, span } = cohort;
  const { counters, constraints, countersOf } = counterBook(cohort);
  const options: Candidate[] = [];
  const [firstOption, firstEntry, entries, loss] = [[0], [0], [] as number[], [] as number[]];

  for (const member of agents) {
    const allowed = member.candidates.filter(
      (other) =>
        other !== member.start && !barrier(cohort, member, other) && closedAxis(cohort, member, other) < 0,
    );
    for (const candidate of [member.start, ...allowed]) {
      options.push(candidate);
      loss.push(lossOf(member.own, candidate));
      firstEntry.push(entries.push(...countersOf(candidate)));
    }
    firstOption.push(options.length);
  }

  const problem: Problem = {
    firstOption: Int32Array.from(firstOption),
    firstEntry: Int32Array.from(firstEntry),
    entries: Int32Array.from(entries),
    quality: new Float64Array(options.map((candidate) => candidate.quality ?? 0)),
    loss: Float64Array.from(loss),
    unplaced: new Uint8Array(options.map((candidate) => Number(unplacedOn(agenda, candidate).length > 0))),
    counters,
    topScore: agenda.axes.some((axis) => axis.weight > 0) ? bonus * size : 0,
    span,
  };
  const ownCounts = countsOf(problem, ownChoices(problem));
  // A repeat costs one excess, and may be the lesser evil. It is never barred.
  const firmed = counters.map((counter, index) => ({
    ...counter,
    firm: constraints[index]!.kind !== 'closed idea' && ownCounts[index]! <= counter.cap,
  }));
  return { problem: { ...problem, counters: firmed }, options, constraints };
}

/** The axis on which a move to this candidate would enter a category whose cap is 0, or −1. */
export function closedAxis({ agenda, size }: Cohort, { start }: Agent, { labels }: Candidate): number {
  return labels.findIndex(
    (label, index) =>
      label !== null && label !== start.labels[index] && capOf(agenda.axes[index]!, label, size) === 0,
  );
}

/** One counter for each target, and one for each category and combination as it is first met. */
function counterBook({ agenda, size, bonus }: Cohort): Pick<Compiled, 'constraints'> & {
  counters: Counter[];
  countersOf: (candidate: Candidate) => number[];
} {
  const { axes, targets } = agenda;
  const counters: Counter[] = [];
  const constraints: Constraint[] = [];
  const add = (constraint: Constraint, counter: Partial<Counter>): number => {
    constraints.push(constraint);
    return counters.push({ cap: Infinity, firm: false, min: 0, crowding: 0, feeds: [], ...counter }) - 1;
  };
  for (const target of targets) add({ kind: 'target', target }, { min: target.min });

  const totalWeight = sum(axes.map((axis) => axis.weight));
  const steering = [...axes.entries()].filter(([, axis]) => axis.steering);
  const categories = axes.map(() => new Map<string, number>());
  const combinations = new Map<string, number>();
  const combining = steering.filter(([, axis]) => combines(axis));
  const combinationCap = combining.length > 0 ? seats(agenda.combinationCap, size) : null;

  function category(index: number, label: string): number {
    const axis = axes[index]!;
    const counter = add(
      { kind: 'category', axis: axis.name, category: label },
      {
        cap: capOf(axis, label, size) ?? Infinity,
        crowding: axis.weight === 0 ? 0 : (bonus * axis.weight) / (totalWeight * size),
        feeds: targets.flatMap((target, position) =>
          'distinct' in target && target.distinct === index ? position : [],
        ),
      },
    );
    categories[index]!.set(label, counter);
    return counter;
  }

  let closedIdeas: number | undefined;
  function countersOf({ labels, repeats }: Candidate): number[] {
    const found: number[] = [];
    for (const [index] of steering) {
      const label = labels[index];
      if (label != null) found.push(categories[index]!.get(label) ?? category(index, label));
    }
    if (combinationCap !== null && combining.every(([index]) => labels[index] != null)) {
      const key = combining.map(([index]) => categories[index]!.get(labels[index]!)).join();
      if (!combinations.has(key)) {
        const combination = Object.fromEntries(combining.map(([index, axis]) => [axis.name, labels[index]!]));
        combinations.set(
          key,
          add({ kind: 'combination', axis: null, category: combination }, { cap: combinationCap }),
        );
      }
      found.push(combinations.get(key)!);
    }
    targets.forEach((target, counter) => 'match' in target && matches(target, labels) && found.push(counter));
    if (repeats) found.push((closedIdeas ??= add({ kind: 'closed idea' }, { cap: 0 })));
    return found;
  }
  return { counters, constraints, countersOf };
}
