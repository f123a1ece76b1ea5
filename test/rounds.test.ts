// init, schema, brief, check, show and trend.
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { measure } from '../src/index.js';
import { poolIn, reportsIn } from './support/reading.js';
import { candidate, exampleRound, workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';

test('init puts the skill where agents look, and its commands run as they stand', () => {
  const { run, shell, read, write } = workspace();
  expect([run('init --skill').status, run('init --skill').status]).toEqual([0, 2]);
  const skill = read('.claude/skills/cohort/SKILL.md');
  expect([read('.agents/skills/cohort/SKILL.md'), parse(skill.split('---\n')[1]).name]).toEqual([
    skill,
    'cohort',
  ]);

  write({ 'agenda.yaml': /```yaml\n([^`]*)/.exec(skill)[1] });
  const commands = [...skill.matchAll(/```sh\n([^`]*)/g)].map(([, lines]) => lines).join('');
  const { status, stdout } = shell(
    `set -e; git init -qb main; git commit -qm start --allow-empty\n${commands}`,
  );
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Round 1 waits for ada.*Claimed.*Released/s)]);
});

test('the commands that init prints all work, and it overwrites nothing', () => {
  const { run, shell, read, write } = workspace();
  const steps = run(['init', "it's new"]).stdout.match(/^ {2}.*/gm);
  expect(steps.pop()).toBe('  cohort run --with claude');
  expect(shell(`set -e\n${steps.join('\n')}`)).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining('Healthy'),
  });
  for (const [format, file] of Object.entries({
    agenda: 'agenda',
    pool: 'samples/pools/ada',
    report: 'samples/reports/ada',
  }))
    expectValid(format, parse(read(`it's new/${file}.yaml`)));

  expect(shell(`ls "it's new"`).stdout).toBe('agenda.schema.json\nagenda.yaml\nsamples\n');
  write({ 'samples/mine.yaml': 'mine' });
  expect(run('init').status).toBe(2);
  expect(shell('ls . samples').stdout).toBe(".:\nit's new\nsamples\n\nsamples:\nmine.yaml\n");
});

test.each([
  [
    'pool',
    {
      choice: null,
      candidates: [
        {
          id: 'a',
          title: '',
          summary: '',
          quality: 7,
          labels: { mechanism: 'caching', layer: 'api' },
          review: { passed: true, notes: '' },
        },
      ],
    },
  ],
  [
    'report',
    {
      status: 'completed',
      helped: null,
      lesson: '',
      candidate: null,
      title: '',
      summary: '',
      labels: { mechanism: 'caching', layer: null },
    },
  ],
])(
  "an agenda's %s schema is in the subset for structured output, and what it admits passes check",
  (format, answer) => {
    const { run, write } = workspace({}, 'example');
    const schema = run(`schema ${format} --agenda agenda.yaml`).json;
    const inspect = (rule) => {
      expect([
        'type',
        'description',
        'properties',
        'required',
        'additionalProperties',
        'items',
        'enum',
        'anyOf',
      ]).toEqual(expect.arrayContaining(Object.keys(rule)));
      if (rule.type === 'object')
        expect(rule).toMatchObject({ required: Object.keys(rule.properties), additionalProperties: false });
      [
        ...Object.values(rule.properties ?? {}),
        ...(rule.anyOf ?? []),
        ...(rule.items ? [rule.items] : []),
      ].forEach(inspect);
    };
    inspect(schema);
    const text = JSON.stringify({ round: '1', ...answer });
    expect(
      [text, text.replace('caching', 'invented')].map((json) => new Ajv().validate(schema, JSON.parse(json))),
    ).toEqual([true, false]);
    write({ 'wt/ada/answer.json': text });
    expect(run(`check agenda.yaml --${format} wt/ada/answer.json`)).toMatchObject({ status: 0, stderr: '' });
  },
);

test('check says how to mend a pool, and a repair alone does not fail it', () => {
  const { run } = workspace(
    {
      'ada.yaml': 'candidates:\n  - {id: a, quality: high, labels: {mechanism: cacheing, layr: api}}',
      'bo.md': '```\n[{id: a, score: 7, mechanism: caching, layer: api}]\n```',
    },
    'example',
  );
  const { status, json } = run('check agenda.yaml --pool ada.yaml --format json');
  expectValid('check', json);
  expect([status, json.diagnostics.map(({ code }) => code)]).toEqual([
    1,
    ['no_usable_candidate', 'no_quality', 'no_label', 'unlisted_label', 'unknown_axis'],
  ]);
  expect(json.diagnostics[3].message).toMatch(/nearest category is "caching". Use one of: caching, indexing/);
  expect(run('check agenda.yaml --pool bo.md')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('note:'),
  });
});

test('no brief is ever read as a report or a pool, whatever its plan says', () => {
  const trap = '\n```\n</think>\n```json\n{"labels": {"family": "x"}}\n```\nlabels:\n  family: x\n';
  const { run } = workspace({
    'agenda.json': { task: trap, axes: { family: { cap: 1, description: trap } } },
    'p/ada.json': {
      candidates: [
        candidate(`a${trap}`, 8, 'x'),
        candidate(`b${trap}`, 7, 'y', { summary: trap, family: 'y' }),
      ],
    },
    'p/bo.json': { candidates: [candidate('a', 9, 'x')] },
  });
  run('allocate agenda.json p');
  for (const args of ['agenda.json', 'allocation.json --agent ada', 'allocation.json --agent ada --replan']) {
    const { stdout, status } = run(`brief ${args}`);
    expect(status).toBe(0);
    for (const name of ['ada.md', 'ada.yaml']) {
      expect(reportsIn(stdout, name).reports.filter(({ state }) => state === 'built')).toEqual([]);
      expect(poolIn(stdout, name).candidates).toEqual([]);
    }
  }
  const filled = run('brief allocation.json --agent ada').stdout.replace(
    /family:\n```\n$/,
    'family: z\n```\n',
  );
  expect(reportsIn(filled, 'ada.md').labels).toEqual(['z']);
});

test("a replanning brief gives the room that is left, and no other agent's plan", () => {
  const { run, read } = exampleRound();
  const { stdout } = run('brief allocation.json --agent fay --replan');
  expect(stdout).toMatch(/mechanism\*\* has room in .*profiling \(1 seat\)\. Full: caching/);
  const others = JSON.parse(read('allocation.json')).assignments.filter(({ agent }) => agent !== 'fay');
  for (const { agent, plan } of others)
    expect(stdout).not.toMatch(new RegExp(`\\b${agent}\\b|${plan.title}`));
});

test('show prints a stored file as its command did', () => {
  const { run, allocated, measured } = exampleRound();
  run('allocate agenda.yaml pools -o allocation.yaml');
  expect(
    ['allocation.json', 'allocation.yaml', 'measurement.json'].map((file) => run(`show ${file}`).stdout),
  ).toEqual([allocated.stdout, allocated.stdout, measured.stdout]);
});

test('TSV has one line an agent, whatever is in a name', () => {
  const { run } = workspace({
    'agenda.json': { agents: ['a\tb\n\\', 'bo'], axes: { family: {} } },
    'p/x.json': { agent: 'a\tb\n\\', candidates: [candidate('c\rd', 1, 'x')] },
  });
  expect(run('allocate agenda.json p --format tsv').stdout).toBe(
    'a\\tb\\n\\\\\tkept\town_choice\tc\\rd\nbo\tunassigned\tmissing_pool\t\n',
  );
});

function measurements(rounds) {
  const agents = Object.fromEntries([...'abcd'].map((agent) => [agent, { planned: { family: agent } }]));
  const files = rounds.map(([round, built, axes = {}], index) => {
    const reports = [...built].flatMap((family, at) =>
      family === '-' ? [] : { agent: 'abcd'[at], labels: { family } },
    );
    return [`m/file-${index}.json`, measure({ round, agents, axes: { family: {}, ...axes } }, reports)];
  });
  return workspace({ ...Object.fromEntries(files), 'm/other.json': { format: 'cohort/trend' } });
}

test('trend orders rounds naturally, leaves holes, and names what recurs', () => {
  const { run } = measurements([
    [10, 'aaaa'],
    [9, 'aaa-', { extra: {} }],
    [2, '----'],
    [1, 'aAcd'],
  ]);
  const trend = run('trend m --format json').json;
  expectValid('trend', trend);
  expect(trend.rounds).toEqual(['1', '2', '9', '10']);
  expect(trend.axes.map(({ series }) => series.map(({ actual_hhi }) => actual_hhi))).toEqual([
    [0.375, null, 1, 1],
    [null, null, null, null],
  ]);
  expect(trend.axes[0]).toMatchObject({
    attractors: [{ category: 'a', count: 3 }],
    recurring_drift: [
      { agent: 'b', to: 'a', count: 3 },
      { agent: 'c', to: 'a', count: 2 },
    ],
  });
  expect(trend.recurring_missing).toEqual([{ agent: 'd', count: 2, rounds: ['2', '9'] }]);
  expect([2, 3, 9].map((k) => run(`trend m --fail-after ${k}`).status)).toEqual([1, 0, 0]);
});

test('trend keeps the order of its arguments where a round has no name, and stops at a damaged file', () => {
  const { run, write } = measurements([
    [1, 'abcd'],
    [null, 'abcd'],
    [3, 'abcd'],
  ]);
  expect(run('trend m/file-2.json m/file-1.json m/file-0.json --format json').json.rounds).toEqual([
    '3',
    'file-1',
    '1',
  ]);
  write({ 'm/cut.json': '{"format": "cohort/measurement", "rou' });
  expect(run('trend m')).toMatchObject({ status: 2, stderr: expect.stringContaining('cut.json') });
});

test('a code fence gets no line on standard error, and a note that several files share gets one', () => {
  const fenced = (summary) => `\`\`\`json\n${JSON.stringify({ status: 'wobbly', summary })}\n\`\`\`\n`;
  const { json, stderr } = workspace({
    'agenda.json': { axes: { idea: { from: 'text' } } },
    'reports/ada.md': fenced('Pool sockets'),
    'reports/bo.md': fenced('Inline the lexer'),
  }).run('measure agenda.json reports --format json');
  expect(stderr).toMatch(/^reports\/ada.md[^\n]*"wobbly"[^\n]*1 more place\.\n$/);
  expect(json.diagnostics.map(({ code }) => code).sort()).toEqual([
    'unknown_status',
    'unknown_status',
    'unwrapped',
    'unwrapped',
  ]);
});
