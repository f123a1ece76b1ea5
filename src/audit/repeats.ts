// Which experiments repeat an earlier one, and which retry an idea that had not helped.
import { groupBy } from '../base/collections.js';
import { inRoundOrder } from '../base/order.js';
import { isDecided, type Experiment } from '../history/experiment.js';
import type { Label } from '../round/labels.js';

export interface Repeats {
  /** For each experiment that is not the first with its idea, the one that is. */
  readonly firstOf: ReadonlyMap<Experiment, Experiment>;
  /** Those whose idea had been tried in an earlier round, and had never helped. */
  readonly retries: readonly Experiment[];
}

export function repeatsIn(
  experiments: readonly Experiment[],
  ideaOf: (experiment: Experiment) => Label,
): Repeats {
  const firstOf = new Map<Experiment, Experiment>();
  const firstWith = new Map<string, Experiment>();
  const helped = new Map<Label, boolean>();
  const retries = inSteps(experiments).flatMap((step) => {
    const retried = step.filter((one) => helped.get(ideaOf(one)) === false);
    for (const one of step) {
      const idea = ideaOf(one);
      if (idea === null) continue;
      if (firstWith.has(idea)) firstOf.set(one, firstWith.get(idea)!);
      else firstWith.set(idea, one);
      if (isDecided(one)) helped.set(idea, helped.get(idea) || one.outcome === 'helped');
    }
    return retried;
  });
  return { firstOf, retries };
}

/** The experiments that ran at once, oldest first. One with no round ran by itself. */
function inSteps(experiments: readonly Experiment[]): Experiment[][] {
  const steps = [...groupBy(experiments, (one) => one.round ?? one).values()];
  const named = inRoundOrder(
    steps.filter(([first]) => first!.round !== null),
    ([first]) => first!.round,
  );
  let next = 0;
  return steps.map((step) => (step[0]!.round === null ? step : named[next++]!));
}
