// The real command, as a user sees it. After a deliberate change: npx vitest run -u
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exampleRound, runIn } from './support/run.js';
import { expectValid } from './support/schemas.js';

const TRANSCRIPTS = {
  'exit-0': [
    0,
    'allocate agenda.yaml pools',
    'measure allocation.json reports',
    'show allocation.json --agent ada',
    'show measurement.json --agent bo',
    'trend measurement.json',
    'sweep agenda.yaml pools --axis mechanism',
    'check agenda.yaml --pool pools --report reports',
    '--help',
  ],
  briefs: [
    0,
    'brief agenda.yaml',
    'brief allocation.json --agent ada',
    'brief allocation.json --agent fay --replan',
  ],
  formats: [
    0,
    ...['markdown', 'junit'].map((format) => `show measurement.json --format ${format}`),
    'show allocation.json --format github',
    'show allocation.json --format tsv',
  ],
  'exit-1': [
    1,
    'allocate agenda.yaml pools --strict --format tsv',
    'measure allocation.json reports --fail-on-collapse --format junit',
    'measure allocation.json reports --max-missing 0 --format junit',
    'check agenda.yaml --pool bad.yaml',
    'trend measurement.json --fail-after 1',
  ],
  'exit-2': [
    2,
    'allocat',
    'allocate agenda.yaml',
    'allocate agenda.yaml pools --strct',
    'allocate agenda.yaml pools --format jsno',
    'allocate agenda.yaml pools --time-limit 0',
    'allocate bad.yaml pools',
    'allocate nothing.yaml pools',
    'allocate agenda.yaml nowhere',
    'allocate agenda.yaml empty',
    'allocate allocation.json pools',
    'allocate agenda.yaml pools -o nowhere/a.json',
    'measure measurement.json reports',
    'measure newer.json reports',
    'measure damaged.json reports',
    'measure allocation.json reports --max-missing 1.0',
    'show allocation.json --agent adda',
    'show allocation.json --format junit',
    'brief allocation.json',
    'schema pol',
    'init',
  ],
  'exit-3': [
    3,
    'measure allocation.json empty --fail-on-collapse',
    'measure allocation.json reports --max-hhi 0.7 --max-gap 1 --max-share 1 --format junit',
  ],
};

test.each(Object.entries(TRANSCRIPTS))('%s', async (name, [status, ...commands]) => {
  const { run, write, read, shell } = exampleRound();
  write({
    'bad.yaml': 'axes:\n  mechanism:\n    capp: 2\nquality: {scale: ten}\n',
    'empty/.keep': '',
    'newer.json': read('allocation.json').replace('"version": 1', '"version": 2'),
    'damaged.json': read('allocation.json').replace('"moved"', '"mvoed"'),
  });
  const files = () => shell('cat *.* */*').stdout;
  const before = files();
  const runs = commands.map((command) => ({ command, ...run(command) }));
  await expect(
    runs.map(({ command, stdout, stderr }) => `$ cohort ${command}\n${stderr}${stdout}`).join('\n'),
  ).toMatchFileSnapshot(`transcripts/${name}.txt`);
  expect(runs.filter((result) => result.status !== status)).toEqual([]);
  expect(files()).toBe(before);
});

test.each([
  ['', '', 0],
  ['gates: {max_hhi: 0.5}', '', 1],
  ['gates: {max_hhi: 0.5}', '--no-fail', 0],
  ['gates: {max_hhi: 0.9}', '', 1],
  ['gates: {max_hhi: 0.5}', '--max-hhi 0.9', 1],
  ['gates: {max_hhi: 0.5, max_gap: null, max_share: null}', '--max-hhi 0.9', 0],
  ['gates: {max_hhi: null, max_gap: null}', '--fail-on-collapse', 1],
  ['gates: {max_hhi: null, max_gap: null, max_share: null}', '--fail-on-collapse', 3],
  ['gates: {max_missing: 12%}', '', 1],
  ['gates: {max_missing: 13%}', '', 0],
  ['gates: {max_missing: 0}', '--max-missing 1', 0],
  ['gates: {max_hhi: null, max_gap: null}', '--max-share 75%', 3],
  ['gates: {max_hhi: null, max_gap: null}', '--max-share 75% --allow-inconclusive', 0],
  ['gates: {max_hhi: null, max_gap: null}', '--max-share 75% --max-missing 0', 1],
])('with "%s" in the agenda and "%s", measure exits %i', (gates, flags, status) => {
  const { run, shell } = exampleRound();
  shell(`echo '${gates}' >> agenda.yaml; cohort allocate agenda.yaml pools`);
  expect(run(`measure allocation.json reports ${flags}`.trim()).status).toBe(status);
});

test('the files that the commands write are valid', () => {
  const { read } = exampleRound();
  for (const format of ['allocation', 'measurement']) expectValid(format, JSON.parse(read(`${format}.json`)));
});

test.each([
  'audit',
  'tried',
  'sweep',
  'init',
  'next',
  'brief',
  'check',
  'allocate',
  'measure',
  'show',
  'trend',
  'schema',
])('the help of %s ends with an example', (command) => {
  expect(runIn('.', `${command} --help`).stdout).toMatch(
    new RegExp(`Example:\\n( {2}cohort ${command}\\b.*\\n)+$`),
  );
});

test('what the docs show is what the project does', () => {
  const { allocated, measured } = exampleRound();
  const excerpts = [...readFileSync('README.md', 'utf8').matchAll(/```text\n([^`]*)```/g)].flatMap(
    ([, block]) => block.split('…\n'),
  );
  expect(excerpts.length).toBeGreaterThan(1);
  const audited = runIn('fixtures/log', 'audit results.tsv');
  for (const excerpt of excerpts)
    expect(audited.stdout + allocated.stdout + measured.stdout).toContain(excerpt);
});
