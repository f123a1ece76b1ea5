// The rule that tells a gain from noise, on seeded simulations with the default five runs.
import { expect, test } from 'vitest';
import { effectInTurns, takeTurns } from '../src/round/in-turns.js';

const METRIC = { key: 'ms', better: 'lower', noise: { amount: 0 }, runs: 5 };
const TRIALS = 5000;

/** The minimal standard generator of Park and Miller. */
function seeded(seed) {
  const uniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

/** Each makes a machine: a function that gives the time of its next run of unchanged code. */
const MACHINES = {
  'runs spread by 2%':
    ({ normal }) =>
    () =>
      1 + 0.02 * normal(),
  'one run in ten is 30% slower':
    ({ normal, uniform }) =>
    () =>
      (1 + 0.01 * normal()) * (uniform() < 0.1 ? 1.3 : 1),
  'the speed wanders by 3% over twenty runs': ({ normal }) => {
    const memory = Math.exp(-1 / 20);
    let drift = 0.03 * normal();
    return () =>
      1 + (drift = memory * drift + 0.03 * Math.sqrt(1 - memory ** 2) * normal()) + 0.01 * normal();
  },
};

async function shareKept(name, gain) {
  const random = seeded(51);
  let kept = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const run = MACHINES[name](random);
    const turns = await takeTurns(
      METRIC,
      async () => run() * (1 - gain),
      async () => run(),
    );
    kept += effectInTurns(turns, METRIC) === 'better';
  }
  return kept / TRIALS;
}

test.for(Object.keys(MACHINES))(
  'where %s, nothing is seldom a gain, and 3 percent nearly always',
  async (name, { annotate }) => {
    const [idle, gaining] = [await shareKept(name, 0), await shareKept(name, 0.03)];
    await annotate(`kept: ${idle} of works that change nothing, and ${gaining} of gains`);
    expect(idle).toBeLessThanOrEqual(0.02);
    expect(gaining).toBeGreaterThanOrEqual(0.9);
  },
);

test('a clear answer takes one batch, and one in doubt at most four', async () => {
  const turnsFor = async (offset) => {
    let [own, rival] = [0, 0];
    return (
      await takeTurns(
        METRIC,
        async () => (own++ % 5) + offset,
        async () => rival++ % 5,
      )
    ).runs.length;
  };
  expect([await turnsFor(10), await turnsFor(0.5), await turnsFor(0)]).toEqual([5, 20, 10]);
});

test("the agenda's noise is the least gain that counts, and a loss is called worse", () => {
  const turns = { runs: [97, 98, 98, 98, 99], toBeat: [100, 100, 101, 102, 103] };
  expect(effectInTurns(turns, METRIC)).toBe('better');
  expect(effectInTurns(turns, { ...METRIC, noise: { share: 0.05 } })).toBe('within_noise');
  expect(effectInTurns(turns, { ...METRIC, better: 'higher' })).toBe('worse');
});
