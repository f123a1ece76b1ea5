// The order of rounds, a round that appears twice, and which work counts: one answer for every command.
import { expect, test } from 'vitest';
import { allocate, audit, measure, trend, tried } from '../src/index.js';
import { IDEA_AGENDA, ideaPool, IDEAS } from './support/texts.js';

const failure = (round, summary = IDEAS.cache[0]) =>
  measure(IDEA_AGENDA, { ada: { summary, helped: false, round } }, { round });

async function given(history, round, tries) {
  const agenda = { ...IDEA_AGENDA, history: { tries } };
  return (await allocate(agenda, { ada: ideaPool('cache', 'shard') }, { history, round })).assignments[0]
    .candidate;
}

test('a round that was measured twice is one round, and the later measurement stands', async () => {
  const twice = [failure('1', `${IDEAS.cache[0]}.`), failure('1')];
  expect(await given(twice, '2', 2)).toBe('cache');
  expect(await given([failure('0'), ...twice], '2', 2)).toBe('shard');
  expect(trend(twice).rounds).toEqual(['1']);
  expect(audit(twice).experiments).toMatchObject([{ text: IDEAS.cache[0] }]);
  expect(tried(IDEAS.cache[0], twice, { tries: 2 }).answer).toBe('open');
});

test.each([
  ['9', '10', 'shard'],
  ['10', '10', 'cache'],
  ['10', '9', 'cache'],
  ['r-10', 'r-9', 'cache'],
  ['spring', 'autumn', 'shard'],
])('with a failure in round %s, round %s gives %s', async (past, round, candidate) => {
  const log = [{ round: past, text: IDEAS.cache[0], status: 'discard' }];
  expect([await given([failure(past)], round, 1), await given([log], round, 1)]).toEqual([
    candidate,
    candidate,
  ]);
});

test.each(['completed', 'crashed', 'running'])(
  'audit and measure agree on three works that are %s',
  (status) => {
    const reports = Object.fromEntries([
      ...['a', 'b', 'c'].map((agent) => [agent, { status, summary: IDEAS.cache[0] }]),
      ...['shard', 'pool', 'bloom'].map((agent) => [agent, { summary: IDEAS[agent][0] }]),
    ]);
    const measurement = measure(IDEA_AGENDA, reports, { round: '1' });
    expect(audit([measurement]).verdict).toBe(measurement.verdict);
    expect(measurement.verdict === 'collapsed').toBe(status === 'completed');
  },
);
