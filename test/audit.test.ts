import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { MAX_LOG_ROWS } from '../src/base/limits.js';
import { readLog } from '../src/history/log/log.js';
import { allocate, audit, render } from '../src/index.js';
import { poolIn } from './support/reading.js';
import { runIn, workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { IDEA_AGENDA, IDEAS, judgeBy } from './support/texts.js';

const LOG = readFileSync('fixtures/log/results.tsv', 'utf8');
const [HEADER, ...ROWS] = LOG.trimEnd()
  .split('\n')
  .map((line) => line.split('\t'));
const RECORDS = ROWS.map((row) => Object.fromEntries(HEADER.map((name, at) => [name, row[at]])));
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const saved = (delimiter, always = false, rows = [HEADER, ...ROWS]) =>
  rows
    .map(
      (row) =>
        `${row.map((cell) => (always || /[",;\n]/.test(cell) ? quoted(cell) : cell)).join(delimiter)}\r\n`,
    )
    .join('');
const read = (content, fields = {}) => readLog({ name: 'log', bytes: Buffer.from(content) }, fields);
const textsIn = (content) => read(content).log.experiments.map(({ text }) => text);

test('says which rounds collapsed, and tells repeats within a round from those of earlier ones', () => {
  const { json, status } = runIn('fixtures/log', 'audit results.tsv --format json --fail-on-collapse');
  expectValid('audit', json);
  expect(status).toBe(1);
  expect(json).toMatchObject({
    rounds_from: 'rebuilt',
    rounds: [
      { round: '1', hhi: 0.625, verdict: 'collapsed' },
      { verdict: 'inconclusive', doubt: 'unsettled' },
      { verdict: 'inconclusive', doubt: 'unsettled' },
    ],
    retries: { count: 1, helped: 0 },
    resembles: { earlier: 1, same_round: 1 },
  });
  expect(
    json.experiments
      .filter(({ repeats }) => repeats)
      .map(({ id, repeats, repeat }) => `${id} ${repeats} ${repeat}`),
  ).toEqual(['02 01 same_round', '07 04 earlier']);
  expect(json.experiments.flatMap(({ id, resembles }) => (resembles ? `${id} ${resembles}` : []))).toEqual([
    '03 01',
    '09 05',
  ]);
});

test.each(
  Object.entries({
    CSV: saved(','),
    'semicolons, all quoted, with a BOM': `\ufeff${saved(';', true)}`,
    "a spreadsheet's TSV in UTF-16": Buffer.from(`\ufeff${saved('\t')}`, 'utf16le'),
    'a title and empty rows': `sep=;\r\nSummary;;;\r\nRun: May\r\n;;;\r\n${saved(';').replaceAll('\r\n', '\r\n;;;\r\n')}`,
    'another letter case, and spare columns': saved(
      ',',
      false,
      [HEADER.map((name) => name.toUpperCase()), ...ROWS].map((row) => ['', ...row, '']),
    ),
    'a header that comes again': LOG.replace('\n05', `\n${HEADER.join('\t')}\n05`),
    'JSON Lines': RECORDS.map((record) => JSON.stringify(record)).join('\n'),
    JSON: JSON.stringify(RECORDS, null, 2),
    'JSON on one line, under a key': JSON.stringify({ experiments: RECORDS }),
    YAML: `# My log\n${stringify(RECORDS).replaceAll('id: "01"', 'id: 01')}`,
  }),
)('%s gives the same experiments', (_, content) => {
  const { log, diagnostics } = read(content);
  expect(log.experiments).toEqual(read(LOG).log.experiments);
  expect(diagnostics.filter(({ severity }) => severity !== 'note')).toEqual([]);
});

test('a stray quote is text, and a quoted cell may hold lines and separators', () => {
  expect(textsIn('id\ttext\n1\t"opens\n2\t"Fast" path\n3\tcloses"\n4\t"two\nlines"\n5\t"a\tb"\n')).toEqual([
    '"opens',
    '"Fast" path',
    'closes"',
    'two\nlines',
    'a\tb',
  ]);
  expect(textsIn('id,text\n1,"opens\n2,plain\n3,"x, y\n\nz"\n')).toEqual(['"opens', 'plain', 'x, y\n\nz']);
});

test.each([
  ['id,text\n1,a\n2,b,c\n3,\n4,d', [3, 4]],
  ['{"text": "a"}\n{"text": "b\noops\n{"text": "d"}', [2, 3]],
  ['- text: a\n- 7\n- text: d', [2]],
])('a bad row of %j costs that row, with its line', (content, lines) => {
  expect([textsIn(content), read(content).diagnostics.map(({ line }) => line)]).toEqual([['a', 'd'], lines]);
});

test('with no text column it lists the columns, and --field names one', () => {
  const { run } = workspace({
    'log.csv': `Tuesday\nwho,what\n${IDEAS.cache.map((text) => `agent ada,"${text}"`).join('\n')}`,
  });
  expect(run('audit log.csv')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"who" and "what"'),
  });
  expect(run('audit log.csv --field text=whatt').stderr).toContain('Did you mean "what"');
  const { json, status } = run('audit log.csv --field text=what --format json --fail-on-collapse');
  expect([status, json.rounds, json.experiments[1].repeats]).toEqual([3, [], '1']);
});

test('rounds that a column names go in their natural order', () => {
  const { rounds, experiments } = audit([
    { round: 10, text: IDEAS.cache[0] },
    { round: 9, text: IDEAS.cache[1] },
  ]);
  expect([rounds.map(({ round }) => round), experiments.map(({ repeats }) => repeats)]).toEqual([
    ['9', '10'],
    ['2', null],
  ]);
});

test.each([['round'], ['agent']])(
  'rows with no text leave their round in doubt, by the %s column',
  (column) => {
    const texts = [IDEAS.cache[0], '', '', IDEAS.shard[0], '', 'Prune the tree'];
    const rows = texts.map((text, at) => ({ text, [column]: column === 'round' ? 1 : `agent ${at}` }));
    const { experiments, rounds, verdict } = audit(rows);
    expect([experiments.length, rounds[0].experiments, verdict]).toEqual([3, 6, 'inconclusive']);
  },
);

const VARIED = ['shard', 'stop', 'batch'].map((name) => IDEAS[name][0]);
const jsonLines = (texts, round) => texts.map((text) => JSON.stringify({ round, text }));
const SEVEN = jsonLines([...VARIED.slice(0, 2), ...Array(4).fill(IDEAS.cache[0]), VARIED[2]], 1);
const cut = (lines, at) =>
  lines.map((line) => (line.includes('Cache') ? line.slice(0, at) : line)).join('\n');

test.each([
  ['rows that are cut off', cut(SEVEN, 25), 'inconclusive', [7]],
  ['rows that are cut off before their round', cut(SEVEN, 5), 'inconclusive', [7]],
  ['a cut row of no known round', [...jsonLines(VARIED, 1), '{"ro'].join('\n'), 'inconclusive', [3]],
  ['a list that is cut off', `[${jsonLines(VARIED, 1)},`, 'inconclusive', [3]],
  ['a cut row that cannot matter', cut(jsonLines([...VARIED, 'Cache', 'Prune'], 1), 25), 'healthy', [5]],
  [
    'rows that are too wide',
    `round,text\n${VARIED.map((text) => `1,${text}\n1,Cache, again\n`).join('')}`,
    'inconclusive',
    [6],
  ],
  [
    'a round that only its first row names',
    `round,text\n1,${VARIED.join('\n,')}\n2,Cache it\n,Cache it\n,Cache it`,
    'collapsed',
    [3, 3],
  ],
  [
    'two stray quotes',
    `round,text\n1,"Cache it\n1,Cache it\n1,Cache it"\n1,${VARIED[0]}\n1,${VARIED[1]}`,
    'collapsed',
    [5],
  ],
  [
    'two stray quotes before other cells',
    `text,agent\n"Cache it,a\nCache it,b\nCache it",c\nShard,d\nPrune,e`,
    'collapsed',
    [5],
  ],
])('a log with %s is never green over a collapse', (_, content, verdict, sizes) => {
  const result = audit(content, { judge: judgeBy(/Cache/) });
  expect([result.verdict, result.rounds.map(({ experiments }) => experiments)]).toEqual([verdict, sizes]);
});

test('a quoted cell of 600 lines is one experiment', () => {
  const long = Array.from({ length: 600 }, (_, at) => `Step ${at}, and then the next`).join('\n');
  expect(textsIn(`id,text\n1,"${long}"\n2,plain\n`)).toEqual([long, 'plain']);
});

test('a round of fewer than three does not count toward the verdict', () => {
  const rows = [...['cache', 'shard', 'stop'].map((name) => [1, name]), [2, 'pool'], [2, 'pool']];
  const { rounds, verdict } = audit(
    rows.map(([round, name]) => ({ round, text: IDEAS[name][0] })),
    { judge: judgeBy() },
  );
  expect([rounds.map((round) => round.verdict), verdict]).toEqual([['healthy', 'inconclusive'], 'healthy']);
});

test('an idea that once helped is never counted as a retry', () => {
  const retries = (...statuses) =>
    audit(statuses.map((status) => ({ status, text: IDEAS.cache[0] }))).retries.count;
  expect([retries('discard', 'discard', 'keep'), retries('keep', 'discard', 'discard')]).toEqual([2, 0]);
});

test('a column that may hold the agents is offered in the first lines', () => {
  const rows = ['ada', 'bo', 'ada', 'bo'].map((member) => `${member},${IDEAS.cache[0]}\n`);
  const { stdout } = workspace({ 'log.csv': `member,text\n${rows.join('')}` }).run('audit log.csv');
  expect(stdout.split('\n\n')[0]).toContain('--field agent=member');
});

test('the page draws a round in which no row has a text', () => {
  const rows = [IDEAS.cache[0], IDEAS.cache[1], ''].map((text) => ({ text, round: text ? 'r1' : 'r2' }));
  expect(render(audit(rows), 'html')).toMatch(/<text[^>]*>r2<\/text/);
});

test('a log past the limit is refused', () =>
  expect(read(`text\n${'a\n'.repeat(MAX_LOG_ROWS + 1)}`).diagnostics).toMatchObject([
    { code: 'too_many_rows' },
  ]));

test('branches are one round, by their messages and their patches', () => {
  const { shell } = workspace();
  const { json, status } = shell(`git init -qb main; git commit -qm start --allow-empty
    try() { git switch -qc try/$1 main; seq -f "$3(item, %g)" 9 > $1.js; git add -A; git commit -qm "$2" -m 'Signed-off-by: Some Long Name'; }
    try ada '${IDEAS.cache[0]}' a; try bo '${IDEAS.cache[1]}' b; try cy 'Tidy up' b; try dee Shard d; try eli Prune e
    cohort audit --branches 'try/{agent}' --base main --format json --fail-on-collapse`);
  expectValid('audit', json);
  expect([status, json.ideas.map(({ members }) => members.join())]).toEqual([1, ['ada,bo,cy', 'eli', 'dee']]);
});

const FOREIGN = [
  { Name: 'one', Plan: { Text: IDEAS.cache[0] }, Novelty: 8, Ease: 5, metrics: { loss: 2 } },
  { Name: 'two', Plan: { Text: IDEAS.shard[0] }, Novelty: 6, metrics: { loss: 1 } },
];

test.each([
  [
    ['Novelty', 'Ease'],
    [6.5, null],
  ],
  ['-metrics.loss', [-2, -1]],
])("a pool in another tool's format is read with the quality %j", (quality, qualities) => {
  const agenda = {
    axes: IDEA_AGENDA.axes,
    fields: { candidates: 'ideas', id: 'Name', summary: 'Plan.Text', quality },
  };
  for (const content of [
    JSON.stringify(FOREIGN),
    stringify({ ideas: FOREIGN }),
    FOREIGN.map((one) => JSON.stringify(one)).join('\n'),
  ])
    expect(poolIn(content, 'ada.json', agenda).candidates).toMatchObject(
      FOREIGN.map((plan, at) => ({ id: plan.Name, text: plan.Plan.Text, quality: qualities[at], plan })),
    );
});

test('a pool with no usable quality is shown the line that would give it one', async () => {
  const { diagnostics } = await allocate(IDEA_AGENDA, { ada: FOREIGN });
  expect(diagnostics.map(({ message }) => message).join()).toContain(
    'fields: { quality: [Novelty, Ease, metrics.loss] }',
  );
});
