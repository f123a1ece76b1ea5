// What a user should hear before any work is spent on the plan.
import { bestBy, sum } from '../base/collections.js';
import type { Finding } from '../base/diagnostics.js';
import { toNumber } from '../base/ratio.js';
import { quote } from '../base/words.js';
import { capOf, combines, seats } from '../round/agenda.js';
import { bestCase } from '../round/cases.js';
import { flawOf, type Candidate } from '../round/pool.js';
import { asPlanned, runTests } from '../round/tests.js';
import { spanOf, usableQualities, type Cohort } from './cohort.js';
import { aboutAllocation } from './messages.js';

/** A quality is far off where the span is this many times what it would be without it. */
const FAR_OFF = 4;

export function advice(cohort: Cohort, assigned: readonly Candidate[]): Finding[] {
  return [...farOffQuality(cohort), ...tooFewSeats(cohort), ...concentratedPlan(cohort, assigned)];
}

function farOffQuality({ agenda, agents, span }: Cohort): Finding[] {
  const qualities = agenda.scale ? [] : usableQualities(agenda, agents);
  const extreme = bestBy(qualities, Math.abs);
  if (extreme === undefined || qualities.length < 3) return [];
  const without = spanOf(qualities.toSpliced(qualities.indexOf(extreme), 1));
  if (without === 0 || span < FAR_OFF * without) return [];
  return agents.flatMap(({ agent, candidates }) =>
    candidates
      .filter((candidate) => candidate.quality === extreme && !flawOf(candidate, agenda))
      .map(({ id }) => aboutAllocation.span_outlier(agent, id, extreme, span)),
  );
}

/** An axis with no list has room for any number of new categories. */
function tooFewSeats({ agenda, size }: Cohort): Finding[] {
  const room = agenda.axes.map((axis): [string, number] => [
    quote(axis.name),
    axis.categories
      ? sum([...axis.categories].map((category) => capOf(axis, category, size) ?? Infinity))
      : Infinity,
  ]);
  const combining = agenda.axes.filter(combines);
  const perCombination = combining.length > 0 ? seats(agenda.combinationCap, size) : null;
  room.push([
    'combinations',
    combining.reduce(
      (total, axis) => total * (axis.categories?.size ?? Infinity),
      perCombination ?? Infinity,
    ),
  ]);
  return room
    .filter(([, total]) => total < size)
    .map(([where, total]) => aboutAllocation.too_few_seats(where, total, size));
}

function concentratedPlan({ agenda, size }: Cohort, assigned: readonly Candidate[]): Finding[] {
  return agenda.axes.flatMap((axis, index) => {
    const labels = assigned.flatMap((candidate) => candidate.labels[index] ?? []);
    const { failed, values, limits } = runTests(
      { axis, stated: axis.limits, size },
      bestCase(axis),
      asPlanned(labels),
    );
    return axis.gated && labels.length > 1 && failed.includes('max_hhi')
      ? aboutAllocation.plan_concentrated(axis.name, toNumber(values.max_hhi!), toNumber(limits.max_hhi!))
      : [];
  });
}
