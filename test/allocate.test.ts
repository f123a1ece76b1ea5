import { describe, expect, test } from 'vitest';
import { cohortOf } from '../bench/cohorts.js';
import { openLedger } from '../src/allocate/ledger.js';
import { figuresOf, ownChoices } from '../src/allocate/problem.js';
import { openingOf, solutionOf } from '../src/allocate/solver/solver.js';
import { searchInThread } from '../src/allocate/solver/thread.js';
import { allocate, InputError } from '../src/index.js';
import { candidate } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { inProcess } from './support/solvers.js';

const CAPPED = { axes: { family: { cap: 1 } }, gates: { max_hhi: null }, quality: { scale: [0, 10] } };
const pool = (...candidates) => ({ candidates });
const RIVALS = {
  ada: pool(candidate('a', 9, 'x'), candidate('b', 6, 'y')),
  bo: pool(candidate('a', 8, 'x'), candidate('b', 7, 'z')),
};

async function run(agenda, pools, options = {}) {
  const allocation = await allocate(agenda, pools, { solver: inProcess(), ...options });
  expectValid('allocation', allocation);
  const outcomes = allocation.assignments.map(
    ({ agent, outcome, reason, candidate: id }) => `${agent} ${outcome} ${reason.code} ${id}`,
  );
  return { ...allocation, outcomes, codes: allocation.diagnostics.map(({ code }) => code) };
}

test('moves the agent that loses least, and says why with the numbers', async () => {
  const { outcomes, assignments, objective, concentration } = await run(CAPPED, RIVALS, {
    solver: undefined,
  });
  expect(outcomes).toEqual(['ada kept own_choice a', 'bo moved cap b']);
  expect(assignments[1].reason).toEqual({
    code: 'cap',
    message:
      'Moved from a (quality 8) to b (quality 7): a would put 2 agents in x (family), over its cap of 1.',
    ...{ axis: 'family', category: 'x', cap: 1, count: 2, quality_loss: 1 },
  });
  expect(objective).toEqual({ excess: 0, shortfall: 0, score: 1, score_bound: 1, quality_loss: 1, moves: 1 });
  expect(concentration).toEqual([{ axis: 'family', original_hhi: 1, planned_hhi: 0.5 }]);
});

test('never overrules a choice for quality alone', async () => {
  const { outcomes, assignments } = await run(CAPPED, { ada: { choice: 'b', ...RIVALS.ada } });
  expect(outcomes).toEqual(['ada kept own_choice b']);
  expect(assignments[0].alternatives[0].why_not.code).toBe('no_gain');
});

test('the agents of highest quality, then lowest id, hold the seats', async () => {
  const { outcomes, over_cap } = await run(CAPPED, {
    cy: pool(candidate('a', 8, 'x')),
    bo: pool(candidate('a', 8, 'X')),
    ada: pool(candidate('a', 7, 'x')),
  });
  expect(outcomes).toEqual([
    'ada fallback no_alternative a',
    'bo kept own_choice a',
    'cy fallback no_alternative a',
  ]);
  expect(over_cap).toEqual([
    { axis: 'family', category: 'X', cap: 1, count: 3, agents: ['ada', 'bo', 'cy'], surplus: ['ada', 'cy'] },
  ]);
});

test('a loss of exactly max_loss is allowed, whatever floats make of it', async () => {
  const pools = {
    ada: pool(candidate('a', 9, 'x')),
    bo: pool(candidate('a', 8.3, 'x'), candidate('b', 6.3, 'y')),
  };
  expect((await run({ ...CAPPED, quality: { max_loss: 2 } }, pools)).objective).toMatchObject({
    moves: 1,
    quality_loss: 2,
  });
});

test('each agent with nothing to be given has its reason, and the rest go on', async () => {
  const agenda = { ...CAPPED, round: 2, agents: ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'] };
  const { outcomes, codes } = await run(agenda, {
    b: 'not a pool',
    c: { round: 1, ...RIVALS.ada },
    d: pool(),
    e: pool(candidate('a', 9, 'x', { review: { passed: false } })),
    f: pool(candidate('a', 11, 'x'), candidate('b', null, 'y')),
    g: pool(candidate('a', 9, null)),
    h: pool(candidate('a', 9, null), candidate('b', 8, 'z')),
    stranger: RIVALS.ada,
  });
  expect(outcomes).toEqual([
    'a unassigned missing_pool null',
    'b unassigned unreadable_pool null',
    'c unassigned stale_pool null',
    'd unassigned empty_pool null',
    'e unassigned all_rejected null',
    'f fallback no_usable_candidate a',
    'g fallback unknown_label a',
    'h moved unknown_label b',
  ]);
  expect(codes).toContain('outside_cohort');
});

test('require makes a round and a review compulsory', async () => {
  const reviewed = candidate('b', 1, 'y', { review: { passed: true } });
  const pools = { ada: pool(reviewed), bo: { round: 1, ...pool(candidate('a', 9, 'x'), reviewed) } };
  expect((await run({ ...CAPPED, round: 1, require: ['round', 'review'] }, pools)).outcomes).toEqual([
    'ada unassigned stale_pool null',
    'bo kept own_choice b',
  ]);
});

test('when disabled, each agent gets its best candidate, and caps and targets are still reported', async () => {
  const agenda = { ...CAPPED, targets: [{ min: 2, distinct: 'family' }] };
  const { status, outcomes, assignments, objective, targets } = await run(
    agenda,
    { ...RIVALS, ada: { choice: 'b', ...RIVALS.ada } },
    { disable: true },
  );
  expect(outcomes).toEqual(['ada fallback disabled a', 'bo fallback disabled a']);
  expect([status, assignments[0].original, targets[0].reason.code]).toEqual(['disabled', 'a', 'not_tried']);
  expect(objective).toMatchObject({ excess: 1, shortfall: 1, score_bound: null });
});

test('warns before any work is spent on a plan that cannot be varied', async () => {
  const pools = Object.fromEntries(
    [8, 7, 90].map((quality, index) => [`a${index}`, pool(candidate('a', quality, 'x'))]),
  );
  expect((await run({ axes: { family: { cap: 1, categories: ['x', 'y'] } } }, pools)).codes).toEqual([
    'span_outlier',
    'too_few_seats',
    'plan_concentrated',
  ]);
});

test('stores the agenda as it applied, and the plan as it was written', async () => {
  const plan = candidate('a', 8, 'X', { steps: [{ n: 1 }] });
  const { agenda, assignments } = await run(
    { axes: { family: { cap: '50%', caps: { x: 0.75 } } } },
    { a: pool(plan) },
    { agents: ['a', 'b', 'c', 'd'], round: '7' },
  );
  expect(agenda).toMatchObject({
    round: '7',
    agents: ['a', 'b', 'c', 'd'],
    axes: { family: { cap: 2, caps: { x: 3 } } },
    quality: { max_loss: 4 },
    diversity_bonus: 1.6,
  });
  expect(assignments[0]).toMatchObject({ plan, labels: { family: 'x' } });
});

test('a bad agenda is an InputError with its diagnostics', async () => {
  const error = await allocate({ axes: { family: { capp: 1 } } }, RIVALS).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.diagnostics).toMatchObject([{ severity: 'error', code: 'unknown_key' }]);
});

describe('a solver that is passed in', () => {
  const answering =
    (picks, lies = {}) =>
    async (problem) => ({
      picks: Int32Array.from(picks),
      proven: true,
      scoreBound: null,
      ...figuresOf(problem, Int32Array.from(picks)),
      ...lies,
    });
  const APART = { ada: RIVALS.ada, bo: pool(candidate('a', 8, 'z'), candidate('b', 7, 'x')) };

  test.each([
    ['throws', () => Promise.reject(new Error('out of memory')), 'solver_failed', /out of memory/],
    ['hangs', () => new Promise(() => {}), 'solver_failed', /no answer within 0.01 s/],
    ["gives an agent another's candidate", answering([2, 2]), 'verification_failed', /its own/],
    ['leaves an agent out', answering([0]), 'verification_failed', /each agent/],
    [
      'breaks a cap that the own choices respect',
      answering([0, 3]),
      'verification_failed',
      /over its cap of 1/,
    ],
    ['misstates its score', answering([0, 2], { score: 99 }), 'verification_failed', /claims the score 99/],
    ['does worse than nothing', answering([1, 2]), 'verification_failed', /worse/],
  ])('and %s leaves every agent its own choice', async (_, solver, code, message) => {
    const { status, outcomes, assignments, codes } = await run(CAPPED, APART, { solver, timeLimit: 0.01 });
    expect([status, outcomes, codes]).toEqual([
      'fallback',
      [`ada fallback ${code} a`, `bo fallback ${code} a`],
      [code],
    ]);
    expect(assignments[0].reason.message).toMatch(message);
  });

  test.each([null, Infinity, 5])('is not called optimal with the bound %s', async (scoreBound) => {
    expect((await run(CAPPED, APART, { solver: answering([0, 2], { scoreBound }) })).status).toBe('feasible');
  });
});

test('a search that is stopped under way is verified, keeps what it found, and has no idle move', async () => {
  const { agenda, pools } = cohortOf('combinations', 300);
  let problem, solution, reached;
  // The clock runs out when HiGHS first improves on its start, so no test is timed.
  const solver = async (given) => {
    const start = figuresOf((problem = given), openingOf(given));
    let stop;
    const stopped = new Promise((resolve) => (stop = resolve));
    const onProgress = ({ picks }) => {
      if (figuresOf(given, picks).excess >= start.excess) return;
      reached ??= figuresOf(given, picks);
      stop();
    };
    return (solution = solutionOf(
      given,
      await searchInThread(given, openingOf(given), stopped, { onProgress }),
    ));
  };
  const { status, objective } = await run(agenda, pools, { solver, timeLimit: 100 });
  expect(status).toBe('feasible');
  expect(objective.excess).toBeLessThanOrEqual(reached.excess);

  const ledger = openLedger(problem, solution.picks);
  const isIdle = (own, agent) => {
    const { broken, excess, score } = ledger.effect(agent, own);
    return solution.picks[agent] !== own && broken === null && (excess < 0 || (excess === 0 && score >= 0));
  };
  expect([...ownChoices(problem)].filter(isIdle)).toEqual([]);
});
