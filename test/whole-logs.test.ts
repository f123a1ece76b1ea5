// Every row, entry and file of a log becomes an experiment, or is counted in a warning.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { audit } from '../src/index.js';
import { readLog } from '../src/history/log/log.js';
import { folderSource } from '../src/history/sources.js';
import { workspace } from './support/run.js';

const read = (lines, name = 'log.md') => readLog({ name, bytes: Buffer.from([lines].flat().join('\n')) }, {});
const told = (lines) => read(lines).log.experiments.map(({ text, outcome }) => [text, outcome]);
const OPTIONS = { seed: Number(process.env.SEED ?? 1), numRuns: 200 * Number(process.env.RUNS ?? 1) };

/** The ways to write one experiment in Markdown. */
const ENTRIES = [
  (text, id) => `## OPT-${id}: ${text}\n\nThe profile points here.\n`,
  (text, id) => `## Experiment ${id}\n- **What**: ${text}\n- **Result**: Kept.\n`,
  (text, id) => `## Attempt ${id}\n\n### Hypothesis\n${text}\n\n### Result\nReverted.\n`,
  (text) => `## ${text}\nIt did little.\n`,
  (text, id) => `## What works\n- **OPT-${id}**: ${text}\n  - **Gain**: 12%\n`,
  (text) => `## Monday\n- ${text}: reverted\n`,
  (text, id) => `\n| id | status | description |\n|--|--|--|\n\n| ${id} | keep | ${text} |\n`,
  (text, id) => `\n| run | change | result |\n|--|--|--|\n| ${id} | ${text} \`a | b\` | discard |\n`,
  (text, id) => `\n| id | change |\n|--|--|\n| ${id} | ${text} | a | b |\n`,
];
const textFor = (at) => `Stream the export of table${'abcdefghijkl'[at]}x`;

/** How many rows, entries or files the warnings account for. */
const warnedOf = (diagnostics) =>
  diagnostics
    .filter(({ severity }) => severity !== 'note')
    .reduce((total, { message }) => total + Number(/^Left out (\d+)/.exec(message)?.[1] ?? 1), 0);

function expectWhole(count, experiments, diagnostics) {
  const found = Array.from(
    { length: count },
    (_, at) => experiments.filter(({ text }) => text.includes(textFor(at))).length,
  );
  expect(Math.max(...found)).toBeLessThanOrEqual(1);
  expect(found.filter((times) => times === 0).length).toBeLessThanOrEqual(warnedOf(diagnostics));
}

test('in any mix of headings, bullets and tables', () =>
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...ENTRIES), { minLength: 2, maxLength: 12 }), (forms) => {
      const { log, diagnostics } = read(['# Log\n', ...forms.map((form, at) => form(textFor(at), at + 1))]);
      expectWhole(forms.length, log.experiments, diagnostics);
      if (forms.every((form) => ENTRIES.indexOf(form) < 6))
        expect([log.experiments.length, diagnostics]).toEqual([forms.length, []]);
    }),
    OPTIONS,
  ));

test('in any mix of whole and broken rows', () => {
  const forms = {
    csv: [
      'id,text',
      (text, id) => `${id},${text}`,
      (text, id) => `${id},${text},more`,
      (text, id) => `${id},"${text}`,
      (text) => text,
    ],
    jsonl: [
      '{"id": 0, "text": "First"}',
      (text, id) => JSON.stringify({ id, text }),
      (text) => `{"text": "${text}`,
      (text) => JSON.stringify({ note: text }),
      (text) => text,
    ],
  };
  fc.assert(
    fc.property(
      fc.constantFrom('csv', 'jsonl'),
      fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 12 }),
      (kind, picks) => {
        const { log, diagnostics } = read(
          [forms[kind][0], ...picks.map((pick, at) => forms[kind][pick](textFor(at), at + 1))],
          `log.${kind}`,
        );
        const isThere = (at) => log.experiments.some(({ text }) => text.includes(textFor(at)));
        expect(picks.filter((_, at) => !isThere(at)).length).toBeLessThanOrEqual(warnedOf(diagnostics));
      },
    ),
    OPTIONS,
  );
});

test('in any mix of files in a folder', () => {
  const files = [
    [
      'md',
      (text) =>
        `---\nstatus: kept\n---\n# ${text}\n\n| run | status | description |\n|--|--|--|\n| 1 | keep | first |\n| 2 | keep | second |\n`,
    ],
    ['md', (text) => `# ${text}\n\n## Background\nSlow.\n`],
    ['md', (text) => text],
    ['json', (text) => JSON.stringify({ title: text })],
    ['json', (text) => JSON.stringify([text])],
    ['tsv', (text) => `status\tdescription\nkeep\t${text}`],
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...files), { minLength: 1, maxLength: 12 }), (picks) => {
      const sources = picks.map(([kind, form], at) => ({
        name: `${at}.${kind}`,
        bytes: Buffer.from(form(textFor(at))),
      }));
      const { logs, diagnostics } = folderSource('plans', sources, []);
      expectWhole(
        picks.length,
        logs.flatMap(({ experiments }) => experiments),
        diagnostics,
      );
    }),
    OPTIONS,
  );
});

test('a table goes on after a blank line, a later one may spell its columns otherwise, and code may hold a bar', () =>
  expect(
    told([
      '| id | status | description |\n|--|--|--|\n| 1 | keep | Use `a || b` |\n\n| 2 | discard | Pool it |\n',
      '## Day 2\n\n| id | result | change |\n|--|--|--|\n| 3 | improved but reverted | Subset it |',
    ]),
  ).toEqual([
    ['Use a || b', 'helped'],
    ['Pool it', 'not_helped'],
    ['Subset it', 'not_helped'],
  ]));

test('a folder of plans has its front matter, and says what else it holds', () => {
  const plan = (id, status) =>
    `---\nid: OPT-${id}\nstatus: ${status}\n---\n\n# Stream part ${id}\n\nIt is slow.\n`;
  const { json } = workspace({
    'p/a.md': plan(1, 'kept'),
    'p/b.md': plan(2, 'reverted'),
    'p/done/c.md': '',
    'p/d.txt': '',
  }).run('audit p -o -');
  expect(json).toMatchObject({
    experiments: [
      { id: 'OPT-1', outcome: 'helped', text: 'Stream part 1\nIt is slow.' },
      { id: 'OPT-2', outcome: 'not_helped' },
    ],
    diagnostics: [
      { severity: 'warning', message: expect.stringMatching(/2 files or folders.*d.txt and done/) },
    ],
  });
});

test.each([
  ['OPT-11 baseline', false],
  ['no changes made', false],
  ['#4: No-op', false],
  ['Re-run to check the noise (no code change)', false],
  ['Enable LTO (a flag only, no code change)', true],
  ['No changes tracking in the ORM', true],
])('the row %j has an idea: %s', (text, hasIdea) =>
  expect(audit([{ text }]).experiments[0].idea !== null).toBe(hasIdea),
);

test.each([
  [
    'a line of settings',
    '{"type":"config","metricName":"kb"}\n{"text":"Cache it","status":"keep","value":1}\n{"type":"config","metricName":"ms"}\n{"text":"Cache it","status":"keep","value":90}\n',
    3,
    90,
  ],
  ['a column', 'text,metric,value\nCache it,kb,1\nCache it,ms,90\n', 3, 90],
  ['a new header', 'id,text,value\n1,Cache it,90\nid,text,kb\n2,Cache it,1\n', 3, 90],
])('values are never ranked across a metric that %s changes', (_, log, line, value) =>
  expect(audit(log, { field: { metric: 'value' }, better: 'lower' })).toMatchObject({
    ideas: [{ count: 2, best: { value } }],
    diagnostics: expect.arrayContaining([expect.objectContaining({ code: 'metric_changes', line })]),
  }),
);

test.each([
  'run_id,status,start_time,tags.mlflow.runName,tags.mlflow.source.name\na1,FINISHED,2026-03-01,bright-owl-12,python train.py\n',
  'Name,State,Notes,Created\nfluent-sun-3,finished,-,2026-03-01\n',
  'Name,State,Created,Runtime,lr\nfluent-sun-3,finished,2026-03-01,30,0.1\n',
])('an export whose runs have only generated names is refused, with the flag to use: %#', (log) =>
  expect(() => audit(log)).toThrow(/only generated names.*--field text=COLUMN/),
);

test('colour codes are no part of a text, and a line with no bar under a table is a row of it', () => {
  const { log, diagnostics } = read('| id | text |\n|--|--|\n| 1 | \u001b[32mPool it\u001b[0m |\nShard it\n');
  expect([log.experiments[0].text, diagnostics]).toMatchObject(['Pool it', [{ code: 'bad_row', line: 4 }]]);
});
