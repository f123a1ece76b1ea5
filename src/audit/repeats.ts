// Which experiments repeat an earlier one, which only resemble one, and which retry an idea that had not helped.
import { groupBy } from '../base/collections.js';
import { inRoundOrder } from '../base/order.js';
import { isDecided, type Experiment } from '../history/experiment.js';
import { createRepeatTest, type Group, type Grouping, type IdeaIndex } from '../ideas/index.js';

/** A row is compared with the first and the latest so many of its group, so that the work is linear. */
const COMPARED = 16;

export interface Repeats {
  /** Maps an experiment to the earlier one that it is asserted to repeat. */
  readonly repeats: ReadonlyMap<Experiment, Experiment>;
  /** Maps an experiment that is only similar to the first one of its group. */
  readonly resembles: ReadonlyMap<Experiment, Experiment>;
  /** A retry is a repeat of an idea that an earlier round had tried, and that had never helped. */
  readonly retries: readonly Experiment[];
}

/** A row is an experiment with what is known of its idea. */
interface Row {
  readonly experiment: Experiment;
  readonly group: Group | null;
  /** Rows share this number if they are asserted to be one idea without being compared directly. */
  readonly known: number | null;
}

/** Branches are asserted to be one by the bar for groups. A row of a log takes a direct likeness to an earlier row. */
export function repeatsIn(
  ideaIndex: IdeaIndex,
  experiments: readonly Experiment[],
  { groupOf, partitionFor: enoughTo }: Grouping,
  areBranches: boolean,
): Repeats {
  const known = enoughTo(areBranches ? 'assert' : 'be sure');
  const steps = inSteps(
    experiments.map((experiment, at) => ({
      experiment,
      group: groupOf[at] ?? null,
      known: known[at] ?? null,
    })),
  );
  const repeats = new Map<Experiment, Experiment>();
  const resembles = new Map<Experiment, Experiment>();
  for (const rows of groupBy(steps.flat(), ({ group }) => group).values()) {
    const firstWith = groupBy(rows, (row) => row.known);
    const isNear = createRepeatTest(ideaIndex);
    for (const [at, { experiment, known: idea }] of [...rows.entries()].slice(1)) {
      const earlier = areBranches
        ? []
        : [...rows.slice(0, Math.min(at, COMPARED)), ...rows.slice(Math.max(COMPARED, at - COMPARED), at)];
      const first = firstWith.get(idea!)?.[0]?.experiment ?? experiment;
      const repeated =
        first !== experiment
          ? first
          : earlier.find((row) => isNear(row.experiment.text, experiment.text))?.experiment;
      if (repeated) repeats.set(experiment, repeated);
      else resembles.set(experiment, rows[0]!.experiment);
    }
  }
  return { repeats, resembles, retries: retriesIn(steps, repeats) };
}

function retriesIn(steps: readonly (readonly Row[])[], repeats: Repeats['repeats']): Experiment[] {
  const firstOf = new Map<Experiment, Experiment>();
  const helped = new Map<Experiment | undefined, boolean>();
  return steps.flatMap((rows) => {
    const step = rows.map(({ experiment }) => experiment);
    for (const one of step) firstOf.set(one, firstOf.get(repeats.get(one) ?? one) ?? one);
    const retried = step.filter((one) => helped.get(firstOf.get(one)) === false);
    for (const one of step.filter(isDecided))
      helped.set(firstOf.get(one), helped.get(firstOf.get(one)) || one.outcome === 'helped');
    return retried;
  });
}

/** Groups the experiments that ran at once, oldest first. An experiment with no round ran by itself. */
function inSteps(rows: readonly Row[]): Row[][] {
  const steps = [...groupBy(rows, (row) => row.experiment.round ?? row).values()];
  const roundOf = ([first]: readonly Row[]): string | null => first!.experiment.round;
  const named = inRoundOrder(
    steps.filter((step) => roundOf(step) !== null),
    roundOf,
  );
  let next = 0;
  return steps.map((step) => (roundOf(step) === null ? step : named[next++]!));
}
