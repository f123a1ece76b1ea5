// Folders, limits, and what may go wrong while writing.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { cohortOf, writeCohort } from '../bench/cohorts.js';
import { candidate, exampleRound, workspace } from './support/run.js';

const AGENDA = { axes: { family: {} }, gates: { max_hhi: null } };
const POOL = { candidates: [candidate('a', 1, 'x')] };
const outcomes = ({ json }) =>
  Object.fromEntries(json.assignments.map(({ agent, reason }) => [agent, reason.code]));

test('only pools are agents, run after run', () => {
  const pools = ['a.json', 'b.JSONL', 'c.Yaml', 'd.yml', 'e.md'];
  const others = [
    '.hidden.json',
    'README.md',
    'readme.json',
    'a.json.bak',
    'a.json~',
    'a.old.json',
    'run.log',
    'run.log.jsonl',
    'a.txt',
    'sub/z.json',
  ];
  const { run, shell } = workspace({
    ...Object.fromEntries([...pools, ...others].map((name) => [name, POOL])),
    'agenda.json': AGENDA,
    'notes.md': '# Notes',
  });
  for (const args of [
    'allocate agenda.json .',
    'allocate agenda.json . -o plan.yaml',
    'measure plan.yaml . -o m.json',
  ])
    expect(run(args).status).toBe(0);
  const last = shell('cohort allocate agenda.json . --format json > out.json; cat out.json');
  expect([Object.keys(outcomes(last)).join(''), last.stderr]).toEqual(['abcde', '']);
});

test('two pools for one agent are unreadable, and both are named', () => {
  const { run } = workspace({
    'agenda.json': AGENDA,
    'p/ada.json': POOL,
    'p/second.yaml': { agent: 'ada', ...POOL },
  });
  expect(run('allocate agenda.json p -o -').json.assignments).toMatchObject([
    { reason: { code: 'unreadable_pool', message: expect.stringContaining('ada.json and second.yaml') } },
  ]);
});

test('a pipe, a broken link, a device, a folder and a binary file each cost one agent', () => {
  const { run, shell } = workspace({
    'agenda.json': AGENDA,
    'p/ok.json': POOL,
    'p/binary.json': Buffer.from([1, 2, 0, 0, 3]),
  });
  shell('cd p; mkfifo pipe.json; ln -s nowhere link.json; ln -s /dev/zero zero.json; mkdir folder.json');
  const unreadable = Object.fromEntries(
    ['binary', 'folder', 'link', 'pipe', 'zero'].map((agent) => [agent, 'unreadable_pool']),
  );
  expect(outcomes(run('allocate agenda.json p -o -'))).toEqual({ ok: 'own_choice', ...unreadable });
});

test('a file past a limit is refused by itself, in a 256 MiB heap', () => {
  const MIB = 2 ** 20;
  const bomb = [
    'a0: &a0 [x, x, x, x, x, x, x, x, x]',
    ...[...Array(12).keys()].map((level) => `a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`),
  ];
  const nested = (levels) =>
    JSON.stringify({ ...POOL, deep: 0 }).replace(
      ':0}',
      `:${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`,
    );
  const files = {
    'large.json': ['too_large', ' '.repeat(8 * MIB + 1)],
    'deep-json.json': ['too_deep', '['.repeat(4 * MIB) + ']'.repeat(4 * MIB)],
    'deep-flow.yaml': ['too_deep', `candidates: ${'['.repeat(7 * MIB)}`],
    'deep-block.yaml': ['too_deep', `candidates:\n${'- '.repeat(3 * MIB)}x`],
    'deep-fence.md': ['too_deep', `\`\`\`json\n{"candidates": ${'['.repeat(7 * MIB)}`],
    'level-65.json': ['too_deep', nested(65)],
    'cycle.yaml': ['too_deep', 'candidates: &a [*a]'],
    'aliases.yaml': ['too_many_aliases', `${bomb.join('\n')}\ncandidates: []`],
    'long-aliases.yaml': [
      'too_many_aliases',
      `a: &a ${'x'.repeat(MIB)}\ncandidates: [${Array(99).fill('*a')}]`,
    ],
  };
  const { run } = workspace({
    'agenda.json': AGENDA,
    'p/level-64.json': nested(64),
    ...Object.fromEntries(Object.entries(files).map(([name, [, content]]) => [`p/${name}`, content])),
  });
  const { diagnostics } = run('allocate agenda.json p -o -', {
    NODE_OPTIONS: '--max-old-space-size=256',
  }).json;
  expect(Object.fromEntries(diagnostics.map(({ file, code }) => [file, code]))).toEqual(
    Object.fromEntries(Object.entries(files).map(([name, [code]]) => [name, code])),
  );
});

test('a file of junk gives a hundred warnings, and says that there are more', () => {
  const { run } = workspace({
    'agenda.json': AGENDA,
    'p/ada.json': { candidates: [...POOL.candidates, ...Array(5000).fill(0)] },
  });
  const { assignments, diagnostics } = run('allocate agenda.json p -o -').json;
  expect([assignments[0].candidate, diagnostics.length, diagnostics.at(-1).code]).toEqual([
    'a',
    101,
    'more_warnings',
  ]);
});

test('a plan at the limit of nesting opens again from the allocation', () => {
  const { run } = workspace({
    'agenda.json': AGENDA,
    'p/ada.jsonl': `{"id": "a", "quality": 1, "family": "x", "deep": ${'['.repeat(63)}${']'.repeat(63)}}`,
  });
  for (const file of ['a.json', 'a.yaml']) {
    run(`allocate agenda.json p -o ${file}`);
    expect(run(`show ${file} --format tsv`).stdout).toBe('ada\tkept\town_choice\ta\n');
  }
});

test('a failed write leaves the old file whole, and nothing else', () => {
  const { root, read, shell } = exampleRound();
  const [before, names] = [read('allocation.json'), readdirSync(root)];
  expect(shell('ulimit -f 1; cohort allocate agenda.yaml pools --disable')).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^allocation.json: error: Cannot write[^\n]*\n$/),
  });
  expect([read('allocation.json'), readdirSync(root)]).toEqual([before, names]);
});

test.each([
  'allocate agenda.yaml pools -o ./agenda.yaml',
  'allocate agenda.yaml pools -o link',
  'measure allocation.json reports -o allocation.json',
  'measure allocation.json reports -o reports/bo.yaml',
])('%s would overwrite an input, and is refused', (args) => {
  const { run, shell } = exampleRound();
  const state = () => shell('ln -sf pools/ada.yaml link; cat *.* */*').stdout;
  const before = state();
  expect(run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('is an input') });
  expect(state()).toBe(before);
});

test('a large cohort needs few descriptors, survives a slow pipe, ends quietly at head, and is summarised', () => {
  const { root, shell, run } = workspace();
  writeCohort(root, cohortOf('caps', 400));
  expect(
    shell('ulimit -n 64; cohort allocate agenda.json pools -o - | (sleep 1; tee allocation.json)').json
      .assignments,
  ).toHaveLength(400);
  expect(shell('set -o pipefail; cohort show allocation.json --format json | head -1')).toEqual({
    status: 0,
    stdout: '{\n',
    stderr: '',
  });
  const { stdout } = run('show allocation.json');
  expect(stdout).toContain('The allocation file has all 400 agents.');
  expect(stdout.split('\n').length).toBeLessThan(40);
});

test('the same input gives the same bytes, whatever the names of the files, the locale or the folder', () => {
  const { root, read, shell } = exampleRound();
  const other = workspace({}, 'example');
  other.shell(
    'cd pools; n=9; for file in *; do echo "agent: ${file%.*}" >> $file; mv $file $((n--)).yaml; done',
  );
  expect(
    shell(`cd /; cohort allocate ${other.root}/agenda.yaml ${other.root}/pools -o -`, {
      LC_ALL: 'tr_TR.UTF-8',
      TZ: 'Asia/Tokyo',
    }).stdout,
  ).toBe(read('allocation.json'));
  expect(read('allocation.json')).not.toContain(root);
});

test.each(['__proto__', 'constructor', 'toString'])('%s is an ordinary agent, axis and label', (name) => {
  const labels = `{"${name}": "${name}"}`;
  const { run, read } = workspace({
    'agenda.yaml': `agents: [${name}, bo]\naxes:\n  ${name}: {caps: {${name}: 1}}\ntargets: [{min: 1, match: {${name}: ${name}}}]`,
    [`p/${name}.json`]: `{"candidates": [{"id": "${name}", "quality": 1, "labels": ${labels}}]}`,
    'p/bo.json': { candidates: [{ id: 'a', quality: 1, labels: {} }] },
    [`r/${name}.yaml`]: `labels: ${labels}`,
  });
  run('allocate agenda.yaml p -o a.yaml');
  expect(
    parse(read('a.yaml'))
      .assignments.map((entry) => Object.entries(entry.labels))
      .sort(),
  ).toEqual([[[name, null]], [[name, name]]]);
  const { axes, targets } = run('measure a.yaml r -o m.json --format json').json;
  expect([Object.entries(axes[0].actual.counts), Object.entries(axes[0].caps), targets[0].actual]).toEqual([
    [[name, 1]],
    [[name, 1]],
    1,
  ]);
  for (const args of [
    'show m.json --format html',
    `show a.yaml --agent ${name}`,
    'brief a.yaml --agent bo --replan',
    'schema pool --agenda agenda.yaml',
  ]) {
    expect(run(args)).toMatchObject({
      status: 0,
      stdout: expect.not.stringMatching(/native code|\[object|NaN/),
    });
  }
});

test('in a pattern the path decides the agent, and a folder with no pool is an agent too', () => {
  const { run } = workspace({
    'agenda.json': AGENDA,
    'wt/job-ada/pool.yaml': { agent: 'bo', ...POOL },
    'wt/job-cy/log': '',
    'wt/other/pool.yaml': POOL,
  });
  const result = run('allocate agenda.json wt/job-{agent}/pool.yaml -o -');
  expect(outcomes(result)).toEqual({ ada: 'own_choice', cy: 'missing_pool' });
  expect(result.json.diagnostics[0]).toMatchObject({ code: 'agent_mismatch', file: 'job-ada/pool.yaml' });
  expect(result.stderr).toMatch(/^wt\/job-ada\/pool.yaml:1:10: warning: /);
  expect(
    run('measure agenda.json wt/job-{agent}/report.yaml --format json').json.missing_reports.map(
      ({ agent }) => agent,
    ),
  ).toEqual(['ada', 'cy']);
});

test('--agents is the cohort, in place of the agenda and the files', () => {
  const { run } = workspace({
    'agenda.json': { ...AGENDA, agents: ['bo'] },
    'p/ada.json': POOL,
    'p/bo.json': POOL,
  });
  const result = run('allocate agenda.json p --agents ada,cy -o -');
  expect(outcomes(result)).toEqual({ ada: 'own_choice', cy: 'missing_pool' });
  expect(result.json.diagnostics.map(({ code }) => code)).toEqual(['outside_cohort', 'missing_pool']);
});

test('an agenda or a plan may be a pipe', () => {
  const { shell, measured } = exampleRound();
  for (const script of [
    'cohort measure <(cohort allocate <(cat agenda.yaml) pools -o -) reports',
    'cat allocation.json | cohort measure /dev/stdin reports',
  ])
    expect(shell(script)).toMatchObject({ status: 0, stdout: measured.stdout });
});
