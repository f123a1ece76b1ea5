import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cohortOf, SHAPES } from '../bench/cohorts.js';
import { allocate } from '../src/index.js';
import { awkwardCohort, seeded } from './support/awkward.js';
import { oracle } from './support/oracle.js';
import { expectValid } from './support/schemas.js';
import { exactOnly, inProcess } from './support/solvers.js';

async function solved({ agenda, pools }, solver) {
  const truth = oracle(agenda, pools);
  const allocation = await allocate(agenda, pools, { solver });
  const assignments = allocation.assignments.filter(({ candidate }) => candidate !== null);
  const picks = truth.agents.map(({ candidates }, index) =>
    candidates.find(({ id }) => id === assignments[index].candidate),
  );
  return { truth, allocation, assignments, picks, got: truth.judge(picks) };
}

describe.each([
  ['the small exact search', exactOnly],
  ['HiGHS, handed all options at once', inProcess()],
  ['HiGHS, handed one option at a time as in a large cohort', inProcess(1)],
])('%s', (_, solver) => {
  test('finds what brute force finds, on all five priorities', () =>
    fc.assert(
      fc.asyncProperty(awkwardCohort, async (cohort) => {
        const { truth, allocation, got } = await solved(cohort, solver);
        const { excess, shortfall, moves, score, quality } = truth.best;
        expect(allocation.status).toBe('optimal');
        expect(got).toMatchObject({
          allowed: true,
          excess,
          shortfall,
          moves,
          quality: expect.closeTo(quality, 6),
        });
        expect(score - got.score).toBeLessThanOrEqual(1e-6 * truth.span);
        expect(allocation.objective).toMatchObject({
          excess,
          shortfall,
          moves,
          score: expect.closeTo(got.score, 8),
          score_bound: expect.closeTo(score, 6),
        });
        expectValid('allocation', allocation);
      }),
      seeded(500),
    ));
});

test.each(Object.keys(SHAPES))(
  'a %s cohort of 40 has the same optimum in small batches as in one MILP',
  async (shape) => {
    const { agenda, pools } = cohortOf(shape, 40, { decimals: 1 });
    const [whole, batched] = [
      await allocate(agenda, pools, { solver: inProcess(1000) }),
      await allocate(agenda, pools, { solver: inProcess(8) }),
    ];
    const { excess, shortfall, moves, score } = whole.objective;
    expect([whole.status, batched.status]).toEqual(['optimal', 'optimal']);
    expect(batched.objective).toMatchObject({ excess, shortfall, moves, score: expect.closeTo(score, 5) });
  },
);

test('the exact search agrees with HiGHS on cohorts too large for brute force', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys(SHAPES)),
      fc.integer({ min: 6, max: 11 }),
      fc.nat(),
      fc.constantFrom(0, 2),
      async (shape, size, seed, decimals) => {
        const { agenda, pools } = cohortOf(shape, size, { seed, decimals });
        const figures = async (solver) => {
          const { status, objective, assignments } = await allocate(agenda, pools, { solver });
          const quality = assignments.reduce((total, one) => total + one.quality, 0);
          return [
            status,
            objective.excess,
            objective.shortfall,
            objective.score.toFixed(4),
            objective.moves,
            quality.toFixed(4),
          ];
        };
        expect(await figures(exactOnly)).toEqual(await figures(inProcess()));
      },
    ),
    seeded(40),
  ));

test('every reason is what would happen if that agent alone chose otherwise', () =>
  fc.assert(
    fc.asyncProperty(awkwardCohort, async (cohort) => {
      const { truth, allocation, assignments, picks, got } = await solved(cohort, inProcess());
      truth.agents.forEach(({ own, allowed, candidates }, index) => {
        const firstWorse = (other) => {
          const then = truth.judge(picks.with(index, other));
          const entersClosed = Object.entries(other.labels).some(
            ([axis, label]) => label !== own.labels[axis] && cohort.agenda.axes[axis]?.caps?.[label] === 0,
          );
          if (entersClosed) return 'cap';
          if (cohort.agenda.avoid?.includes(other.title) && then.excess > got.excess) return 'repeat';
          if (!then.allowed || then.excess > got.excess) return 'cap';
          return then.shortfall > got.shortfall
            ? 'target'
            : then.score < got.score - 1e-6 * truth.span
              ? 'score'
              : 'no_gain';
        };
        const { outcome, original, reason, alternatives } = assignments[index];
        expect(original).toBe(own.id);
        expect(outcome === 'moved').toBe(picks[index] !== own);
        if (outcome === 'moved' && !['unknown_label', 'repeat'].includes(reason.code))
          expect(reason.code).toBe(
            firstWorse(own).replace('score', 'diversity').replace('no_gain', 'diversity'),
          );
        if (outcome === 'moved')
          expect(reason.code === 'repeat').toBe(cohort.agenda.avoid?.includes(own.title) ?? false);
        expect(alternatives).toHaveLength(candidates.length - 1);
        for (const { candidate, why_not } of alternatives) {
          const other = candidates.find(({ id }) => id === candidate);
          expect(
            allowed.includes(other)
              ? [firstWorse(other)]
              : ['rejected', 'no_quality', 'low_quality', 'unknown_label', 'max_loss'],
          ).toContain(why_not.code);
        }
      });
      allocation.targets.forEach(({ met, min, reason }, index) => {
        const reachable = truth.reach(cohort.agenda.targets[index]);
        expect(reason).toEqual(
          met
            ? null
            : expect.objectContaining({ code: reachable < min ? 'no_candidate' : 'conflict', reachable }),
        );
      });
    }),
    seeded(300),
  ));
