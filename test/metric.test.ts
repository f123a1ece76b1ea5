import { describe, expect, test } from 'vitest';
import { allocate, audit, brief, check, measure, render, trend, tried } from '../src/index.js';
import { effectOf } from '../src/round/metric.js';
import { repository } from './support/repository.js';
import { workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { IDEA_AGENDA } from './support/texts.js';

const METRIC = { key: 'p95_ms', better: 'lower', noise: '2%' };
const agendaWith = (metric = {}, more = {}) => ({
  ...IDEA_AGENDA,
  metric: { ...METRIC, ...metric },
  ...more,
});
const AGENDA = agendaWith();
const POOL = 'Pool the sockets';

const measured = (report, baseline, metric = {}) =>
  measure(agendaWith(metric), { ada: { summary: POOL, ...report } }, { baseline });
const workOf = (...args) => measured(...args).work[0];

const REPORTS = {
  ada: { summary: POOL, p95_ms: 90 },
  bo: { summary: 'Pool sockets per host', p95_ms: 85 },
  cy: { summary: 'Inline the lexer', p95_ms: 80 },
  dee: { summary: 'Vendor the fonts', p95_ms: 99, helped: true },
  eve: { summary: 'Minify styles', p95_ms: 0, status: 'crashed' },
};

test.each([
  [97.9, 100, {}, 'better'],
  [98, 100, {}, 'within_noise'],
  [102, 100, {}, 'within_noise'],
  [102.1, 100, {}, 'worse'],
  [102.1, 100, { better: 'higher' }, 'better'],
  [0.7, 0.8, { noise: 0.1 }, 'within_noise'],
  [-103, -100, {}, 'better'],
  [-101, -100, {}, 'within_noise'],
  [100, 100, { noise: undefined }, 'within_noise'],
  [0.5, 1, {}, 'better'],
  [90, undefined, {}, null],
])('%d against %s, with %j, is %s', (value, baseline, metric, effect) => {
  expect(workOf({ p95_ms: value }, baseline, metric)).toMatchObject({
    value,
    effect,
    helped: effect && effect === 'better',
  });
});

test.each([
  [{ metrics: { p95_ms: 90 } }, 'p95_ms', 90],
  [{ p95_ms: null, metrics: { P95_MS: '90' } }, 'p95_ms', 90],
  [{ latency: { p95: 90 } }, 'latency.p95', 90],
  [{ metrics: { latency: { p95: 90 } } }, 'latency.p95', 90],
  [{ 'latency.p95': 90 }, 'latency.p95', 90],
  [{ p95_ms: '90 ms' }, 'p95_ms', 90],
  [{ loss: '0,9979' }, 'loss', 0.9979],
  [{ loss: '1e-3' }, 'loss', 0.001],
  [{ ops: '1,234.5' }, 'ops', 1234.5],
  [{ ops: '1.234,5' }, 'ops', 1234.5],
  [{ ops: '1 234 567' }, 'ops', 1234567],
  [{ p95_ms: 0, status: 'crashed' }, 'p95_ms', null],
])('%j under %s is %s', (report, key, value) => {
  expect(measured(report, 100, { key })).toMatchObject({ work: [{ value }], diagnostics: [] });
});

test.each(['fast', '0.4 s', '1,234', 'true', '[90]', '.nan'])(
  'the value %s gets a warning with its place, and costs only itself',
  (written) => {
    const { json, stderr } = workspace({
      'agenda.json': AGENDA,
      'reports/ada.yaml': `summary: ${POOL}\nhelped: true\np95_ms: ${written}\n`,
    }).run('measure agenda.json reports --baseline 100 --format json');
    expect(stderr).toMatch(/ada\.yaml:3:9: warning: "p95_ms"/);
    expect(json.work).toMatchObject([
      { state: 'built', text: POOL, value: null, effect: null, helped: true },
    ]);
  },
);

test('the best work of each idea that helped is what to merge, and a false claim gets a note', () => {
  const result = measure(AGENDA, REPORTS, { baseline: 100 });
  expectValid('measurement', result);
  expect(result.best).toEqual([
    { idea: 'Inline the lexer', agent: 'cy', value: 80 },
    { idea: expect.stringContaining('Pool'), agent: 'bo', value: 85 },
  ]);
  expect(result.diagnostics).toMatchObject([
    { code: 'claim_overruled', message: expect.stringMatching(/^dee /) },
  ]);
  for (const format of ['table', 'html'])
    expect(render(result, format).replace(/\s+/g, ' ')).toMatch(/cy \(80\) and bo \(85\).*may not add up/);
});

test('ideas are told apart for the best even with no axis of ideas and no twins', () => {
  const agenda = { axes: { area: {} }, twins: false, metric: METRIC };
  expect(measure(agenda, REPORTS, { baseline: 100 })).toMatchObject({
    best: [{ agent: 'cy' }, { agent: 'bo' }],
    twins: [],
  });
});

test('the patches to merge are checked for conflicts with each other', () => {
  const { run } = repository(
    `seq -f 'const step%g = wait();' 3 > app.js; git add app.js; git commit -qm Begin
    for name in bo cy dee; do
      git checkout -qb try/$name main; sed "1s/wait/$name$name/" app.js > new; mv new app.js; git commit -qam $name
    done`,
    {
      'agenda.json': AGENDA,
      ...Object.fromEntries(['bo', 'cy', 'dee'].map((name) => [`reports/${name}.json`, REPORTS[name]])),
    },
  );
  const { json } = run(
    'measure agenda.json reports --branches try/{agent} --base main --baseline 100 --format json',
  );
  expect(json.best_conflicts).toEqual([{ a: 'cy', b: 'bo', file: 'app.js' }]);
});

test('a metric changes no verdict, and an agenda without one has no new field and takes no baseline', () => {
  const plain = measure(IDEA_AGENDA, REPORTS);
  expect(measure(AGENDA, REPORTS, { baseline: 100 }).axes).toEqual(plain.axes);
  expect(JSON.stringify([plain, trend([plain])])).not.toMatch(/"(metric|best|value|effect)"/);
  expect(() => measure(IDEA_AGENDA, REPORTS, { baseline: 100 })).toThrow('needs a metric');
  expect(() => measure(agendaWith({ key: 'Status' }), REPORTS)).toThrow('another key');
});

test('the work order and the schema ask for the number, and check notes its absence', async () => {
  const allocation = await allocate(AGENDA, { ada: { candidates: [{ title: POOL, quality: 1 }] } });
  expect(brief(allocation, { agent: 'ada' })).toMatch(/^p95_ms: #/m);
  const { json } = workspace({ 'agenda.json': AGENDA }).run('schema report --agenda agenda.json');
  expect(json.required).toContain('p95_ms');
  expect(check(allocation, { report: { summary: POOL, helped: true, lesson: null } })).toMatchObject({
    ok: true,
    diagnostics: [{ code: 'no_value', severity: 'note' }],
  });
});

describe('history', () => {
  const roundsAt = (values) =>
    values.map((p95_ms, at) =>
      measure(AGENDA, { ada: { summary: POOL, p95_ms, round: at } }, { baseline: 100, round: String(at) }),
    );
  const choiceAfter = async (values, more = {}) => {
    const candidates = [POOL, 'Inline the lexer'].map((title, at) => ({ id: title, title, quality: 9 - at }));
    const agenda = agendaWith({}, { quality: { scale: [0, 10] }, ...more });
    return (await allocate(agenda, { ada: { candidates } }, { history: roundsAt(values) })).assignments[0]
      .candidate;
  };

  test.each([
    [[110], 1, false],
    [[101], 1, true],
    [[101, 99], 1, false],
    [[101, 110], 2, true],
    [[110, 110], 2, false],
    [[101, 99, 110], 2, false],
  ])('after %j with %d tries, the idea is open: %s', async (values, tries, isOpen) => {
    expect((await choiceAfter(values, { history: { tries } })) === POOL).toBe(isOpen);
    expect(tried(POOL, roundsAt(values), { tries }).answer).toBe(isOpen ? 'open' : 'closed');
  });

  test('reopen lifts a closure, in the briefs too, but not one by avoid', async () => {
    const reopen = ['Pool sockets'];
    const once = { tries: 1 };
    expect(await choiceAfter([110], { reopen, history: once })).toBe(POOL);
    expect(await choiceAfter([110], { reopen, avoid: [POOL] })).not.toBe(POOL);
    const history = roundsAt([110]);
    expect(brief(agendaWith({}, { history: once }), { history })).toContain(POOL);
    expect(brief(agendaWith({}, { reopen, history: once }), { history })).not.toContain(POOL);
  });

  test('no planning brief names the best idea', () => {
    expect(brief(AGENDA, { history: roundsAt([50]) })).toBe(brief(AGENDA));
  });
});

test("a trend has each round's baseline and best value, and its page draws them", () => {
  const result = trend([
    measure(IDEA_AGENDA, REPORTS),
    measure(AGENDA, REPORTS, { baseline: 100 }),
    measure(AGENDA, { eve: REPORTS.eve }, { baseline: 80 }),
  ]);
  expectValid('trend', result);
  expect(result.metric).toEqual([
    { round: '1', baseline: null, best: null },
    { round: '2', baseline: 100, best: 80 },
    { round: '3', baseline: 80, best: null },
  ]);
  expect(render(result, 'html')).toMatch(/data-round="2"\s+data-value="80"/);
});

describe('an audit', () => {
  const LOG = `id;loss;status;description\na;0,99;keep;${POOL}\nb;0,98;keep;Pool sockets per host\nc;0;crash;Pool all sockets\nd;0;discard;Inline the lexer\ne;oops;keep;Vendor the fonts\n`;

  test.each([
    ['lower', { id: 'b', value: 0.98 }],
    ['higher', { id: 'a', value: 0.99 }],
  ])("gives each idea its best where %s is better, and never a crash's 0", (better, best) => {
    const result = audit(LOG, { field: { metric: 'loss' }, better });
    expectValid('audit', result);
    expect(result.ideas.map((idea) => idea.best)).toEqual([best, null, null]);
    expect(result.diagnostics).toMatchObject([{ code: 'not_a_value', line: 6 }]);
  });

  test.each(['--field metric=loss', '--better lower'])('refuses %s alone', (flags) => {
    expect(workspace({ 'log.csv': LOG }).run(`audit log.csv ${flags}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('go together'),
    });
  });
});

test('a trend never sets values of an earlier metric beside those of the latest', () => {
  const measured = (round, key, value) =>
    measure(
      { axes: { idea: { from: 'text' } }, metric: { key, better: 'lower' } },
      { ada: { summary: 'Shard the index', [key]: value } },
      { round, baseline: 100 },
    );
  expect(trend([measured('1', 'bytes', 7), measured('2', 'ms', 90)])).toMatchObject({
    metric_key: 'ms',
    metric: [
      { round: '1', baseline: null, best: null },
      { round: '2', baseline: 100, best: 90 },
    ],
  });
});

test.each([
  [null, { value: null, effect: null, helped: null }],
  [true, { value: 0, effect: 'better', helped: true }],
])('a reported 0 is a result only where its agent says that it helped: %s', (helped, outcome) =>
  expect(workOf({ p95_ms: 0, helped }, 100)).toMatchObject(outcome),
);

test.each([
  [[90, 91, 92], [100, 101, 102], 'better'],
  [[80, 91, 92], [100, 101, 102], 'within_noise'],
  [[90, 91, 92], [100, 101, 112], 'within_noise'],
  [[98], [100], 'within_noise'],
  [[], [100], null],
])('noise is the largest of the agenda and the two ranges: %j against %j', (runs, toBeat, effect) =>
  expect(effectOf(runs, toBeat, { better: 'lower', noise: { share: 0.02 } })).toBe(effect),
);
