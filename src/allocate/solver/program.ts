// The model of priorities.ts as a linear program over some chosen options, written as changes to a
// base allocation. So agents with nothing chosen drop out, and all zeros stands for the base.
//
//   switch[s]    how many agents of one class leave their base option for option s. Whole.
//   seat[r, k]   the k-th count of counter r, less 1 where the base holds it. A convex cost is seats
//                of rising price, which fill in order by themselves and need not be whole.
//
//   counter r    Σ switches into r − Σ switches out of r + Σ first seats that feed r = Σ seat[r, k]
//   budget b     Σ its cost of each switch and seat ≤ what the base leaves of it
//   class c      Σ its switches ≤ its size
import { countersOf, countsOf, type Picks } from '../problem.js';
import type { Cost } from './priorities.js';
import { slack, type Space } from './space.js';

export interface Column {
  readonly cost: number;
  lower: number;
  upper: number;
  readonly rows: readonly number[];
  readonly values: readonly number[];
}

export interface Program {
  /** The switches of each class in turn, then the seats. */
  readonly columns: readonly Column[];
  readonly switches: number;
  /** The counters, then the budgets, then the classes that have several switches. */
  readonly rows: readonly { readonly lower: number; readonly upper: number }[];
  readonly base: Picks;
  readonly classes: readonly AgentClass[];
}

/** Agents whose switches do the same at the same cost. One column for all spares the search their permutations. */
interface AgentClass {
  readonly changes: readonly Change[];
  readonly members: { readonly agent: number; readonly options: readonly number[] }[];
}

/** The costs are the objective's, and then each budget's. */
interface Change {
  readonly costs: readonly number[];
  readonly enters: readonly number[];
  readonly leaves: readonly number[];
}

export function programOf(space: Space, cost: Cost, base: Picks, chosen: Uint8Array): Program {
  const { counters } = space.problem;
  const costs = [cost, ...space.budgets.map((budget) => budget.cost)];
  const rows = [
    ...counters.map(() => ({ lower: 0, upper: 0 })),
    ...space.budgets.map((budget) => ({ lower: -Infinity, upper: slack(space, budget, base) })),
  ];
  const columnOf = (
    { costs: [objective = 0, ...spent], enters, leaves }: Change,
    lower: number,
    upper: number,
  ): Column => {
    const budgets = [...spent.keys()].filter((index) => spent[index] !== 0);
    return {
      cost: objective,
      lower,
      upper,
      rows: [...enters, ...leaves, ...budgets.map((index) => counters.length + index)],
      values: [...enters.map(() => 1), ...leaves.map(() => -1), ...budgets.map((index) => spent[index]!)],
    };
  };

  const classes = classesOf(space, costs, base, chosen);
  const columns: Column[] = [];
  const counts = countsOf(space.problem, base);
  const [fewest, most] = [counts.slice(), counts.slice()];
  for (const { changes, members } of classes) {
    const limit = changes.length > 1 ? [rows.push({ lower: -Infinity, upper: members.length }) - 1] : [];
    for (const change of changes)
      columns.push(columnOf({ ...change, enters: [...change.enters, ...limit] }, 0, members.length));
    for (const r of new Set(changes.flatMap((change) => change.enters))) most[r]! += members.length;
    for (const r of new Set(changes.flatMap((change) => change.leaves))) fewest[r]! -= members.length;
  }
  const switches = columns.length;
  for (const fed of new Set(counters.flatMap((counter) => counter.feeds)))
    [fewest[fed], most[fed]] = [0, counters.length];

  counters.forEach(({ feeds }, r) => {
    const [held, low, high] = [counts[r]!, space.low[r]!, space.high[r]!];
    // One seat past the reach of the switches on each side, so that the counter's price is pinned.
    const first = Math.min(held + 1, Math.max(low + 1, fewest[r]!));
    const last = Math.max(held, low, Math.min(high, most[r]! + 1));
    let previous = '';
    for (let seat = Math.min(first, high + 1); seat <= last; seat++) {
      const change = {
        costs: costs.map(({ counter }) => rounded(counter(r, seat) - counter(r, seat - 1))),
        enters: seat === 1 ? feeds : [],
        leaves: [r],
      };
      const [lower, upper] = [
        Number(seat <= low) - Number(seat <= held),
        Number(seat <= high) - Number(seat <= held),
      ];
      const key = signature(change);
      if (key === previous) {
        columns.at(-1)!.lower += lower;
        columns.at(-1)!.upper += upper;
      } else columns.push(columnOf(change, lower, upper));
      previous = key;
    }
  });
  return { columns, switches, rows, base, classes };
}

/** The picks that a solution stands for, and the options among which it splits an agent. */
export function picksOf(program: Program, values: ArrayLike<number>): { picks: Picks; split: number[] } {
  const picks = program.base.slice();
  const split: number[] = [];
  let column = 0;
  for (const { changes, members } of program.classes) {
    let [taken, moved, whole] = [0, 0, true];
    for (let change = 0; change < changes.length; change++) {
      const value = values[column++]!;
      whole &&= Math.abs(value - Math.round(value)) < 1e-6;
      taken += value;
      for (; moved < Math.min(members.length, Math.round(taken)); moved++)
        picks[members[moved]!.agent] = members[moved]!.options[change]!;
    }
    if (!whole) for (const { agent, options } of members) split.push(program.base[agent]!, ...options);
  }
  return { picks, split };
}

function classesOf(
  { problem, open }: Space,
  costs: readonly Cost[],
  base: Picks,
  chosen: Uint8Array,
): AgentClass[] {
  const classes = new Map<string, AgentClass>();
  base.forEach((from, agent) => {
    const options: number[] = [];
    for (let option = problem.firstOption[agent]!; option < problem.firstOption[agent + 1]!; option++) {
      if (chosen[option] && open[option] && option !== from) options.push(option);
    }
    if (options.length === 0) return;
    const before = [...countersOf(problem, from)];
    const changes = options.map((option) => {
      const after = [...countersOf(problem, option)];
      return {
        costs: costs.map((cost) => rounded(cost.option[option]! - cost.option[from]!)),
        enters: after.filter((r) => !before.includes(r)),
        leaves: before.filter((r) => !after.includes(r)),
      };
    });
    const key = changes.map(signature).join(';');
    if (!classes.has(key)) classes.set(key, { changes, members: [] });
    classes.get(key)!.members.push({ agent, options });
  });
  return [...classes.values()];
}

function signature({ costs, enters, leaves }: Change): string {
  return `${costs.join()}+${enters.join()}-${leaves.join()}`;
}

/** Costs that differ only by rounding error become equal, so that their columns can merge. */
function rounded(cost: number): number {
  return Math.round(cost * 1e8) / 1e8 + 0;
}
