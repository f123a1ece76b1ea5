// Small cohorts with ties, rejected candidates, unknown labels, caps that cannot be met and targets that conflict.
import fc from 'fast-check';

const sometimes = (arbitrary, often = 1) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, { arbitrary, weight: often });
const category = fc.constantFrom('p', 'q', 'r', 's');
const label = fc.constantFrom('p', 'p', 'p', 'p', 'q', 'q', 'q', 'r', 'r', 's', 's', null);
const axisName = fc.constantFrom('x', 'y', 'z');

const axis = fc.record({
  cap: sometimes(fc.integer({ min: 1, max: 3 }), 4),
  caps: sometimes(fc.dictionary(category, fc.constantFrom(0, 1, 2, null), { maxKeys: 2 })),
  weight: fc.constantFrom(0, 1, 1, 2),
});

const target = fc.oneof(
  fc.record({ min: fc.integer({ min: 1, max: 4 }), distinct: axisName }),
  fc.record({
    min: fc.integer({ min: 1, max: 3 }),
    match: fc.dictionary(axisName, fc.uniqueArray(category, { minLength: 1, maxLength: 2 }), {
      minKeys: 1,
      maxKeys: 2,
    }),
  }),
);

const agenda = fc.record({
  axes: fc.record({ x: axis, y: axis, z: axis }),
  combination_cap: sometimes(fc.integer({ min: 1, max: 2 })),
  avoid: sometimes(fc.constant(['closed'])),
  targets: fc.array(target, { maxLength: 3 }),
  quality: fc.record({
    min: sometimes(fc.constant(5)),
    max_loss: sometimes(fc.constantFrom(null, 0, 1, 2.5), 2),
  }),
  diversity_bonus: sometimes(fc.constantFrom(0, 0, 0.5, 10), 2),
});

// 7.000003 is within the score's tolerance of 7, and 7.00002 is not.
const candidate = fc.record({
  quality: fc.constantFrom(7, 7, 7, 8, 8, 6, 6, 6.5, 7.3, 9, 4, -1, 7.000003, 7.00002, null),
  title: fc.constantFrom('open', 'open', 'open', 'open', 'closed'),
  labels: fc.record({ x: label, y: label, z: label }),
  review: fc.constantFrom(...Array(8).fill(undefined), { passed: true }, { passed: false }),
});

const pool = fc.record({
  choice: sometimes(fc.constantFrom('c0', 'c1', 'c2')),
  candidates: fc.array(candidate, { maxLength: 4 }),
});

export const awkwardCohort = fc
  .tuple(agenda, fc.array(pool, { minLength: 1, maxLength: 7, size: 'max' }))
  .map(([settings, pools]) =>
    JSON.parse(
      JSON.stringify({
        agenda: settings,
        pools: pools.map(({ choice, candidates }, index) => ({
          agent: `a${index}`,
          choice,
          candidates: candidates.map((entry, at) => ({ id: `c${at}`, ...entry })),
        })),
      }),
    ),
  );

/** Seeded, so that a failure comes back. RUNS and SEED widen the search outside CI. */
export const seeded = (numRuns) => ({
  seed: Number(process.env.SEED ?? 2026),
  numRuns: numRuns * Number(process.env.RUNS ?? 1),
});
