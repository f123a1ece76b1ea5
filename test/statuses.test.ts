import { expect, test } from 'vitest';
import { audit, measure } from '../src/index.js';
import { IDEA_AGENDA, IDEAS } from './support/texts.js';

const workWith = (status, agenda = {}, more = {}) =>
  measure({ ...IDEA_AGENDA, ...agenda }, { ada: { status, summary: IDEAS.cache[0], ...more } }).work[0];
const outcomeOf = (status) => audit([{ status, text: IDEAS.cache[0] }]).experiments[0].outcome;

test.each([
  'no speedup',
  'no measurable change',
  'No change in latency',
  'no_improvement',
  'no real gain on the benchmark',
  'failed to improve',
  'failed: no speedup',
  'did not beat the baseline',
  "didn't help",
  'could not reduce the latency',
  'unable to reach the target',
  'nothing gained',
  'not faster',
  'still slower than before',
  'completed, no gain',
])('%j is built, and did not help', (status) => {
  expect(workWith(status)).toMatchObject({ state: 'built', helped: false });
  expect(outcomeOf(status)).toBe('not_helped');
});

test.each([
  'no regressions',
  'no test failures',
  'error rate down 3%',
  'timeouts halved',
  'crash fixed',
  'nothing broke',
  'no slower',
])('%j is built, and says no more', (status) => {
  expect(workWith(status)).toMatchObject({ state: 'built', helped: null });
  expect(outcomeOf(status)).toBeNull();
});

test.each([
  'no',
  'error',
  'failed: no disk',
  'failed: server down',
  'did not compile',
  'could not reach the server',
  'no changes made',
  'no change was made',
  'crashed: no improvement',
  'build failed',
])('%j is not built', (status) => expect(workWith(status).state).toBe('not_built'));

test("the agenda's lists and the report's own word still decide", () => {
  expect(workWith('no gain at all', { unbuilt: ['no gain'] }).state).toBe('not_built');
  expect(workWith('failed to improve', { unbuilt: ['failed'] }).state).toBe('built');
  expect(workWith('no speedup', { built: ['completed'] }).state).toBe('not_built');
  expect(workWith('no speedup', {}, { helped: true }).helped).toBe(true);
});

test.each([
  ['discard: OOM', 'not_built'],
  ['discard_timeout', 'not_built'],
  ['Reverted (did not compile)', 'not_built'],
  ['discard: no speedup', 'not_helped'],
  ['discard: error rate up', 'not_helped'],
  ['keep: crash fixed', 'helped'],
])('in a log, %j is %s', (status, outcome) => expect(outcomeOf(status)).toBe(outcome));
