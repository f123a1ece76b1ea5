// fixtures/stored holds files as each release wrote them: v1 is release 0.1. They are never rewritten.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CHECKED, MEASURE, project } from './support/project.js';
import { runIn, workspace } from './support/run.js';

const files = readdirSync('fixtures/stored', { recursive: true }).filter((name) =>
  /^[^/]+\/(allocation|measurement|audit|sweep)/.test(name),
);

test.each(files)('%s opens whole', (name) => {
  const path = `fixtures/stored/${name}`;
  expect(runIn('.', `show ${path} --format json`).json).toMatchObject(parse(readFileSync(path, 'utf8')));
  for (const format of ['table', 'html'])
    expect(runIn('.', `show ${path} --format ${format}`).status).toBe(0);
  if (/audit|sweep/.test(name)) return;
  const next = name.includes('allocation')
    ? `measure ${path} fixtures/example/reports --no-fail`
    : `trend ${path}`;
  expect(runIn('.', next)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/collapsed|inconclusive/),
  });
});

test.each(readdirSync('fixtures/stored'))(
  'the agenda, pools and reports of %s give what they gave',
  (version) => {
    const round = `fixtures/stored/${version}/round`;
    const stored = (name) => JSON.parse(readFileSync(`${round}/${name}.json`, 'utf8'));
    const picks = ({ assignments }) =>
      assignments.map(({ agent, candidate, plan }) => [agent, candidate, plan]);
    const pools = readdirSync(round).find((name) => name === 'pools' || name === 'candidates');
    const allocated = runIn(round, `allocate agenda.yaml ${pools} -o - --format json`).json;
    expect([picks(allocated), allocated.objective]).toEqual([
      picks(stored('allocation')),
      stored('allocation').objective,
    ]);

    const figures = ({ axes }) =>
      // Words alone passed a round of ideas in releases 0.2 and 0.3, and no longer do.
      axes.map(({ planned, actual, gap, verdict, doubt }) => [
        planned,
        actual,
        gap,
        doubt === 'unsettled' ? 'healthy' : verdict,
      ]);
    expect(figures(runIn(round, 'measure allocation.json reports --format json').json)).toEqual(
      figures(stored('measurement')),
    );
  },
);

test('the ideas file of 0.3 settles what it settled', () => {
  const asked = ['tried', 'Memoise lookups', 'measurement-metric.json', '--tries', '1', '--format', 'json'];
  expect(runIn('fixtures/stored/0.3', [...asked, '--ideas', 'ideas.yml']).json.answer).toBe('closed');
});

test('the campaign of 0.4 is measured as it was, and goes on', () => {
  const { run, read } = workspace({}, 'stored/0.4/campaign');
  const stored = JSON.parse(read('rounds/1/measurement.json'));
  expect(run('next --format json').json.measurement).toMatchObject(stored);
  expect(run('next --new --format json').json).toMatchObject({ round: '2', step: 'plan' });
});

test.each(['0.5', '0.6'])('the campaign of %s is measured as it was, by next and by measure', (version) => {
  const { run, read, shell } = workspace({}, `stored/${version}/campaign`);
  const [first, second] = [1, 2].map((round) => JSON.parse(read(`rounds/${round}/measurement.json`)));
  expect(run(`${MEASURE} --format json`).json).toMatchObject(first);
  shell('git init -q');
  expect(run('next --format json').json).toMatchObject({ measurement: second, merge: ['bo'] });
});

test('the split round of 0.6 is measured as it was, by next and by measure', () => {
  const { run, read, shell } = workspace({}, 'stored/0.6/split');
  const measurement = JSON.parse(read('rounds/1/measurement.json'));
  const again = 'measure rounds/1/allocation.json rounds/1/reports --changes rounds/1/patches/{agent}.patch';
  expect(run(`${again} --format json`).json).toMatchObject(measurement);
  shell('git init -q');
  expect(run('next --format json').json).toMatchObject({ measurement, merge: ['ada', 'bo', 'cy'] });
});

test.each(['plan', 'build', 'settle_work'])('a round that 0.5 left open at %s goes on', (step) => {
  // Release 0.5 gave out no shares, and claimed no prefix. Its record has neither units nor costs.
  const space = project(`${CHECKED}works: compete\n`);
  space.until(step);
  const asOfRelease = (name) =>
    JSON.stringify(space.json(name), (key, value) =>
      ['claim', 'printed', 'sources', 'tasks'].includes(key) ? undefined : value,
    );
  space.write({
    'agenda.yaml': space.read('agenda.yaml').replace('works: compete\n', ''),
    ...Object.fromEntries(
      ['rounds/1/round.json', 'rounds/1/works.json'].map((name) => [name, asOfRelease(name)]),
    ),
  });
  space.git('git update-ref -d refs/cohort/round-1-claim');
  expect(space.take()).toBe(60);
});
