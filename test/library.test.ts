import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allocate, audit, brief, check, InputError, measure, render, sweep, trend } from '../src/index.js';
import { exampleRound, runIn } from './support/run.js';
import { IDEA_AGENDA, ideaPool } from './support/texts.js';

const POOLS = { ada: ideaPool('cache', 'shard') };

test.each([
  ['pools', () => allocate(IDEA_AGENDA, 'candidates')],
  ['pools', () => allocate(IDEA_AGENDA, new Set([POOLS.ada]))],
  ['pools', () => allocate(IDEA_AGENDA, [])],
  ['agenda', () => allocate('agenda.yaml', POOLS)],
  ['timeLimit', () => allocate(IDEA_AGENDA, POOLS, { timeLimit: '5' })],
  ['"time_limit". Did you mean "timeLimit"', () => allocate(IDEA_AGENDA, POOLS, { time_limit: 5 })],
  ['pin', () => allocate(IDEA_AGENDA, POOLS, { pin: ['ada=cache'] })],
  ['cap', () => allocate(IDEA_AGENDA, POOLS, { cap: { idea: 2.5 } })],
  ['history[0]', () => allocate(IDEA_AGENDA, POOLS, { history: ['measurements'] })],
  ['"limits.maxHhi". Did you mean "max_hhi"', () => measure(IDEA_AGENDA, {}, { limits: { maxHhi: 1 } })],
  ['reports', () => measure(IDEA_AGENDA)],
  ['axis', () => sweep(IDEA_AGENDA, POOLS, {})],
  ['log', () => audit('results.tsv')],
  ['measurements', () => trend([])],
  ['result', () => render(IDEA_AGENDA)],
  ['options', () => brief(IDEA_AGENDA, 'ada')],
])('a wrong %s is an InputError that names it', async (name, call) => {
  const error = await (async () => call())().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(name);
});

test("the agenda's gate on missing reports holds in the library too", () =>
  expect(
    measure({ ...IDEA_AGENDA, agents: ['ada'], gates: { max_missing: 0 } }, {}).diagnostics,
  ).toMatchObject([{ code: 'too_many_missing' }]));

test('a Map serves as a record does', async () =>
  expect(await allocate(IDEA_AGENDA, new Map(Object.entries(POOLS)))).toEqual(
    await allocate(IDEA_AGENDA, POOLS),
  ));

test('the library gives what the commands print', () => {
  const { run, read } = exampleRound();
  const [allocation, measurement] = ['allocation', 'measurement'].map((name) =>
    JSON.parse(read(`${name}.json`)),
  );
  expect(brief(allocation, { agent: 'ada' })).toBe(run('brief allocation.json --agent ada').stdout);
  expect(trend([measurement])).toEqual(run('trend measurement.json --format json').json);
  expect(render(measurement, 'html')).toBe(run('show measurement.json --format html').stdout);
  expect(render(allocation, { agent: 'ada', width: 80 })).toBe(
    run('show allocation.json --agent ada').stdout,
  );
  expect(audit(readFileSync('fixtures/log/results.tsv', 'utf8'))).toEqual(
    runIn('fixtures/log', 'audit results.tsv -o -').json,
  );
});

test.each([
  [[], true, 'note'],
  [['variety'], false, 'warning'],
])('check points out a pool of one idea and one category, with require: %j', (require, ok, severity) => {
  const candidates = ['Cache parsed queries', 'Parsed queries are cached'].map((title, id) => ({
    id,
    title,
    quality: 1,
    labels: { family: 'x' },
  }));
  expect(check({ agents: ['ada'], axes: { family: {} }, require }, { pool: { candidates } })).toMatchObject({
    ok,
    diagnostics: ['one_idea', 'one_category'].map((code) => ({ code, severity })),
  });
});

test.each([{ added: 3, removed: 1 }, { added: ['x'] }, { added: null, status: 'M' }])(
  'a changed file may also have %j',
  (more) => {
    const changes = { ada: [{ path: 'api/a.ts', lines: 4, ...more }] };
    expect(
      measure({ axes: { area: { paths: { api: 'api' } } } }, {}, { changes }).axes[0].actual.counts,
    ).toEqual({ api: 1 });
  },
);

test.each([
  ['commits cannot be used with log', () => audit([{ text: 'Shard it' }], { commits: 'main' })],
  ['no option "agents"', () => measure(IDEA_AGENDA, {}, { agents: ['ada'] })],
  [
    'branches cannot be used with changes',
    () => measure(IDEA_AGENDA, {}, { branches: 'x/{agent}', changes: {} }),
  ],
  ['base needs changes or branches', () => measure(IDEA_AGENDA, {}, { base: 'main' })],
])('the library refuses what the command does: %s', (message, call) => expect(call).toThrow(message));

test('the flags of the gates are options too', () => {
  const measured = (options) => measure({ axes: { kind: {} }, agents: ['ada'] }, {}, options);
  expect(measured({ maxMissing: 0 }).diagnostics).toMatchObject([{ code: 'too_many_missing' }]);
  expect(measured({ maxMissing: '0%', fail: false }).diagnostics).toEqual([]);
  expect(measured({ maxHhi: 0.4 })).toEqual(measured({ limits: { max_hhi: 0.4 } }));
  expect(measured({ maxHhi: 0.4 }).axes[0].limits.max_hhi).toBe(0.4);
});
