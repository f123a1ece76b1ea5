// An allocation problem with the names taken out: all that a solver needs, and all that it gets.

/** Counts agents: those in a category, in a combination, or that match a target. */
export interface Counter {
  /** Each count over it is one excess. Infinity where there is no cap. */
  readonly cap: number;
  /** The own choices respect this cap, so it may never be broken. */
  readonly firm: boolean;
  /** Each count under it is one shortfall. */
  readonly min: number;
  /** The score falls by crowding × count². */
  readonly crowding: number;
  /** The counters of `distinct` targets that count this one once, while it is not empty. */
  readonly feeds: readonly number[];
}

/** An option is a candidate that its agent may be given. Options are numbered agent by agent. */
export interface Problem {
  /** Agent a has the options from firstOption[a], its own choice, up to firstOption[a + 1]. */
  readonly firstOption: Int32Array;
  /** Option o counts toward the counters in `entries`, from firstEntry[o] up to firstEntry[o + 1]. */
  readonly firstEntry: Int32Array;
  readonly entries: Int32Array;
  readonly quality: Float64Array;
  readonly loss: Float64Array;
  /** 1 for an option that adds one excess because it may sit in any category. */
  readonly unplaced: Uint8Array;
  readonly counters: readonly Counter[];
  /** The score before any loss or crowding. */
  readonly topScore: number;
  readonly span: number;
}

/** One option for each agent. */
export type Picks = Int32Array;

export interface Figures {
  readonly excess: number;
  readonly shortfall: number;
  readonly score: number;
}

export interface Solution extends Figures {
  readonly picks: Picks;
  readonly proven: boolean;
  /** No allocation of the least excess and shortfall scores higher. */
  readonly scoreBound: number | null;
  /** Why there is no proof, where that is not the time limit. */
  readonly unproven?: string;
}

/** A solver should answer within `seconds`. One that does not is given up on. */
export type Solver = (problem: Problem, seconds: number) => Promise<Solution>;

/** A score within this share of the span is as good as the best. */
export const SCORE_TOLERANCE = 1e-6;

export function ownChoices(problem: Problem): Picks {
  return problem.firstOption.slice(0, -1);
}

export function countersOf(problem: Problem, option: number): Int32Array {
  return problem.entries.subarray(problem.firstEntry[option], problem.firstEntry[option + 1]);
}

export function countsOf({ counters, entries, firstEntry }: Problem, picks: Picks): Int32Array {
  const counts = new Int32Array(counters.length);
  for (const option of picks) {
    for (let entry = firstEntry[option]!; entry < firstEntry[option + 1]!; entry++)
      counts[entries[entry]!]!++;
  }
  counters.forEach(({ feeds }, counter) => {
    if (counts[counter]! > 0) for (const fed of feeds) counts[fed]!++;
  });
  return counts;
}

export function figuresOf(problem: Problem, picks: Picks): Figures {
  let [excess, shortfall, score] = [0, 0, problem.topScore];
  countsOf(problem, picks).forEach((count, index) => {
    const { cap, min, crowding } = problem.counters[index]!;
    excess += Math.max(0, count - cap);
    shortfall += Math.max(0, min - count);
    score -= crowding * count * count;
  });
  for (const option of picks) {
    excess += problem.unplaced[option]!;
    score -= problem.loss[option]!;
  }
  return { excess, shortfall, score };
}
