// A green gate means a varied round.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { haveNaturalOrder } from '../src/base/order.js';
import { seeded } from './support/awkward.js';
import { measured } from './support/measuring.js';
import { poolIn, reportsIn } from './support/reading.js';
import { exampleRound, workspace } from './support/run.js';

const unplanned = (built, axis, limits) => measured('-'.repeat(built.length), built, axis, { limits }).axis;

test.each([
  ['ppppppqrst', { cap: 2 }, 'collapsed'],
  ['pppppqrstu', { cap: 2 }, 'collapsed'],
  ['ppppqrstuv', { cap: 2 }, 'healthy'],
  ['pppppqrstu', { cap: 5 }, 'healthy'],
  ['pppppqrstu', {}, 'healthy'],
  ['ppppppqrstu', {}, 'collapsed'],
  ['pppp-qrstu', { cap: 2 }, 'inconclusive'],
  ['ppq', {}, 'healthy'],
  ['ppqq', { cap: 2 }, 'healthy'],
  [['cache', 'caching', 'cached', 'index'], {}, 'inconclusive'],
  [['a–b', '**a-b**', 'A b.', 'index'], {}, 'collapsed'],
  [['C++', 'C#', 'C', 'C*'], {}, 'healthy'],
])('%s with %j is %s', (built, axis, verdict) => expect(unplanned(built, axis).verdict).toBe(verdict));

test.each([
  ['pppp', { max_gap: 0.1 }, 'collapsed', null],
  ['pqrs', { max_hhi: 1, max_share: 1 }, 'inconclusive', 'no_test'],
  ['pqrs', { max_hhi: 0.2 }, 'inconclusive', 'unreachable_limit'],
  ['pppp', { max_hhi: 0.2 }, 'collapsed', null],
  ['pqrs', { max_hhi: 0.25 }, 'healthy', null],
])('%s under %j is %s', (built, limits, verdict, doubt) =>
  expect(unplanned(built, {}, limits)).toMatchObject({ verdict, doubt }),
);

const round = fc.record({
  built: fc.array(fc.constantFrom(...'pppqqrsx-?!'), { minLength: 2, maxLength: 10, size: 'max' }),
  planned: fc.option(fc.array(fc.constantFrom(...'ppqrs'), { minLength: 10, maxLength: 10 })),
  axis: fc.record({
    cap: fc.constantFrom(null, 1, 2, 3, '50%'),
    categories: fc.constantFrom(undefined, [...'pqrs']),
    max_hhi: fc.constantFrom(undefined, undefined, null, 0.2, 0.5),
    max_share: fc.constantFrom(undefined, undefined, null, 0.3, 0.6),
  }),
  agent: fc.nat(9),
});
const axisOf = ({ built, planned, axis }) =>
  measured(
    built.map((_, index) => planned?.[index] ?? '-'),
    built,
    axis,
  ).axis;

test('moving an agent into the largest category, or losing a report, never makes a round healthy', () =>
  fc.assert(
    fc.property(round, (given) => {
      const at = given.agent % given.built.length;
      const { verdict, actual } = axisOf(given);
      fc.pre(verdict !== 'healthy' && given.built[at] !== '!');
      for (const label of [Object.keys(actual.counts)[0] ?? 'p', '-'])
        expect(axisOf({ ...given, built: given.built.with(at, label) }).verdict).not.toBe('healthy');
    }),
    seeded(1000),
  ));

test('no default fails a round of three or more in which no category has over two, and no cap is broken', () =>
  fc.assert(
    fc.property(
      round,
      fc.shuffledSubarray([...'ppqqrrss'], { minLength: 3 }),
      ({ planned, axis: { categories } }, built) => {
        expect(axisOf({ built, planned, axis: { categories, cap: 2 } }).verdict).toBe('healthy');
      },
    ),
    seeded(200),
  ));

test('the settings that a failed default names do allow the round', () =>
  fc.assert(
    fc.property(round, ({ axis: { cap, categories }, ...given }) => {
      const { verdict, would_allow } = axisOf({ ...given, axis: { cap, categories } });
      fc.pre(verdict === 'collapsed');
      expect(axisOf({ ...given, axis: { cap, categories, ...would_allow } })).toMatchObject({
        failed: [],
        at_risk: [],
      });
    }),
    seeded(200),
  ));

const stateWith = (report, agenda = {}) =>
  reportsIn(JSON.stringify({ ...report, labels: { family: 'x' } }), 'ada.json', {
    axes: { family: {} },
    ...agenda,
  });

test.each([
  ...[
    'timed out',
    'TIMED_OUT',
    'timeouts',
    'Failure',
    'failed: out of memory',
    '❌ Crashing',
    'canceled',
    'errored',
    false,
    'not implemented',
  ].map((status) => [status, 'not_built', []]),
  ...['in progress', 'InProgress', 'blocked', 'Running tests', 'not started'].map((status) => [
    status,
    'unfinished',
    [],
  ]),
  ...['Finished without errors', 'discard', 'Complete', 'error-free'].map((status) => [status, 'built', []]),
  ...['disk_blocked', 'failover added', 'budget_overrun'].map((status) => [
    status,
    'built',
    ['unknown_status'],
  ]),
])('the status %s is %s', (status, state, codes) =>
  expect(stateWith({ status })).toMatchObject({ reports: [{ state }], codes }),
);

test.each([
  [{ success: false }, {}, 'not_built'],
  [{ status: 'Completed, with notes' }, { built: ['completed'] }, 'built'],
  [{ status: 'odd' }, { built: ['completed'] }, 'not_built'],
  [{ status: 'running' }, { built: ['completed'] }, 'unfinished'],
  [{ status: 'failed' }, { unbuilt: ['gave_up'] }, 'built'],
  [{ status: 'Gave up early' }, { unbuilt: ['gave_up'] }, 'not_built'],
])('%j under %j is %s', (report, agenda, state) =>
  expect(stateWith(report, agenda).reports).toMatchObject([{ state }]),
);

test.each([
  'Error: rate limit exceeded',
  '{"message": "Internal server error"}',
  '{"status": 429, "detail": "Slow down"}',
  '{"agent": "ada", "error": "Killed"}',
  '{"id": "c1", "quality": 8, "labels": {"family": "x"}}',
  'id: c1\nlabels: {family: x}\nreview: {passed: true}',
  'assigned_plan: {id: c1, labels: {family: x}}',
])('%j is a missing report', (content) =>
  expect(reportsIn(content).reports).toMatchObject([{ state: 'unreadable' }]),
);

test.each([
  '?',
  '???',
  'TODO',
  'Not applicable',
  'same as plan',
  '(see plan)',
  '**TBD**',
  'N/A.',
  '—',
  '<label>',
])('the label %s is unknown', (family) =>
  expect(reportsIn(JSON.stringify({ labels: { family } })).labels).toEqual([]),
);

test.each([
  '{"labels": "{\\"family\\": \\"x\\"}"}',
  '{"labels": {"family": "[\\"x\\"]"}}',
  '{”status”: “ok“, ”labels”: {”family”: ”x”}}',
])('the report %s is read', (content) =>
  expect(reportsIn(content)).toMatchObject({ labels: ['x'], warnings: [] }),
);

test.each([
  [{ status: 'timed out' }, true],
  [{ review: { verdict: 'Needs more work' } }, true],
  [{ review: { verdict: '**Approved.**' } }, false],
  [{ review: '{"passed": false}' }, true],
  [{ fatal_flaws: 'No fatal flaws were found.' }, false],
  [{ fatal_flaws: ['None identified; low risk'] }, false],
  [{ fatal_flaws: 'No error handling' }, true],
  [{ fatal_flaws: 'None of the tests pass' }, true],
])('a candidate with %j is rejected: %s', (more, rejected) =>
  expect(poolIn(JSON.stringify([{ id: 'a', quality: 1, ...more }])).candidates[0].rejected).toBe(rejected),
);

test('a failed max_missing is a failure in JUnit and an error on GitHub, and an honest failure is no missing report', () => {
  const { run, write } = exampleRound();
  write({ 'reports/hal.yaml': 'status: failed' });
  const shown = (format) => run(`measure allocation.json reports --max-missing 0 --format ${format}`).stdout;
  expect(shown('junit')).toMatch(/name="max_missing">\s*<failure/);
  expect(shown('github')).toMatch(/^::error title=max_missing::/m);
  expect(shown('table')).toContain('Said that it built nothing: hal.');
  for (const format of ['table', 'html'])
    expect(run(`measure allocation.json reports --format ${format}`).stdout).not.toMatch(/missing report/i);
  expect(run('measure allocation.json reports --round 2').stderr).toContain('the plan is of round "1"');
});

test.each([
  [{ 1: 'pppp', 2: '----', 3: 'pppp' }, '', 1],
  [{ 1: 'pppp', 2: 'pqrs', 3: 'pppp' }, '', 0],
  [{ 1: '----', 2: '----' }, '', 3],
  [{ 1: '----', 2: '----' }, ' --allow-inconclusive', 0],
  [{ 1: '----' }, '', 0],
  [{ 1: 'pqrs', 2: '----', 3: '----' }, '', 3],
  [{ 1: '----', 2: 'pqrs', 3: '----' }, '', 0],
  [{ 1: 'pppp', 2: 'pppp', 3: '----', 4: '----' }, '', 1],
  [{ 1: 'pppp', '1 again': 'pppp' }, '', 0],
  [{ f00ba12: 'pqrs', c0ffee1: 'pppp', '0a1b2c3': 'pppp' }, '', 1],
])('trend --fail-after 2 on %j%s exits %i', (rounds, flags, status) => {
  const files = Object.entries(rounds).map(([name, built], index) => [
    `m/${index}.json`,
    { ...measured('----', built), axis: undefined, round: name.split(' ')[0] },
  ]);
  expect(workspace(Object.fromEntries(files)).run(`trend m --fail-after 2${flags}`).status).toBe(status);
});

test.each([
  [['10', '9', '9b'], true],
  [['round-10', 'Round 9'], true],
  [['2026-01-10', '2026-01-02T10:00'], true],
  [['1234567', '9f86d08'], false],
  [['beta', 'alpha'], false],
])('%j have a natural order: %s', (names, ordered) => expect(haveNaturalOrder(names)).toBe(ordered));
