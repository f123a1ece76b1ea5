import { expect, test } from 'vitest';
import { allocate, measure } from '../src/index.js';
import { candidate, workspace } from './support/run.js';

const reportsOf = (texts) =>
  texts.map((summary, index) => ({ agent: `a${index}`, summary, labels: { family: `f${index}` } }));
const measured = (texts, twins = undefined) => measure({ axes: { family: {} }, twins }, reportsOf(texts));
const groups = (texts, twins = undefined) => measured(texts, twins).twins.map(({ agents }) => agents.join());

const ENGLISH = [
  'Cache the parsed queries in memory',
  'Caching each parsed query, in memory',
  'Shard the index by tenant',
  'Drop stop words before the ranking',
];

test.each([
  ['English', ENGLISH],
  [
    'Russian',
    [
      'Кэшировать разобранные запросы в памяти',
      'Кэширование разобранных запросов в памяти',
      'Разделить индекс по клиентам',
    ],
  ],
  ['Chinese', ['在内存中缓存已解析的查询', '把已解析的查询缓存到内存', '按租户拆分索引']],
  ['Hindi', ['पार्स की गई क्वेरी को मेमोरी में कैश करें', 'पार्स क्वेरी मेमोरी में कैश होगी', 'सूचकांक को विभाजित करें']],
])('finds one idea under two labels in %s', (_, texts) => expect(groups(texts)).toEqual(['a0,a1']));

test('gives the shared words as they were written', () => {
  expect(measured(ENGLISH).twins[0].terms).toEqual(['cache', 'parsed', 'queries', 'memory']);
});

test('sees a cohort in which everyone says the same', () =>
  expect(groups(Array(3).fill(ENGLISH[0]))).toEqual(['a0,a1,a2']));

test('texts with no words are not twins', () => expect(groups(['', '', '?', '!'])).toEqual([]));

test('is tuned or turned off in the agenda, and changes nothing else', () => {
  expect(groups([...ENGLISH, 'Shard the logs by hour'])).toEqual(['a0,a1']);
  expect(groups([...ENGLISH, 'Shard the logs by hour'], { threshold: 0.15 })).toEqual(['a0,a1', 'a2,a4']);
  expect(measured(ENGLISH, false)).toEqual({ ...measured(ENGLISH), twins: [] });
});

test('twins that would fail on an axis of ideas are never called healthy, and change no verdict', () => {
  const files = reportsOf([...Array(3).fill(ENGLISH[0]), ...ENGLISH.slice(2)]).map((report) => [
    `r/${report.agent}.json`,
    report,
  ]);
  const { run } = workspace({ 'agenda.json': { axes: { family: {} } }, ...Object.fromEntries(files) });
  const { status, stdout } = run('measure agenda.json r --fail-on-collapse', { COLUMNS: '200' });
  expect([status, stdout.includes('Healthy')]).toEqual([0, false]);
  expect(stdout).toMatch(/3 of the 5 working agents describe one idea[^]*idea: \{ from: text, cap: 1 \}/);
});

test('in an allocation, compares the assigned plans only', async () => {
  const pools = ENGLISH.map((title, index) => ({
    agent: `a${index}`,
    candidates: [candidate('a', 9, `f${index}`, { title }), candidate('b', 1, 'x', { title: 'All alike' })],
  }));
  expect((await allocate({ axes: { family: {} } }, pools, { disable: true })).twins).toMatchObject([
    { agents: ['a0', 'a1'] },
  ]);
});

test('twins are the same with and without an axis of ideas', async () => {
  // The first two are too far apart by themselves, and are joined by a candidate that nobody is given.
  const pool = (...titles) => ({ candidates: titles.map((title, at) => ({ title, quality: 9 - at })) });
  const pools = {
    ada: pool('Cache parsed queries on disk overnight', 'Cache parsed queries and cache lookups in memory'),
    bo: pool('Cache lookups in memory per tenant', 'Cache parsed queries and lookups in memory'),
  };
  const twinsWith = async (axes) => (await allocate({ axes }, pools)).twins;
  const twins = await twinsWith({ idea: { from: 'text', weight: 0 } });
  expect(twins).toMatchObject([{ agents: ['ada', 'bo'] }]);
  expect(await twinsWith({ kind: { weight: 0 } })).toEqual(twins);
});
