// Logs as people really keep them.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { audit, render } from '../src/index.js';
import { runIn, workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { IDEA_AGENDA } from './support/texts.js';

const FOLDER = 'fixtures/cases/logs';
const CASES = JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8'));

const audited = (files, ...args) => workspace(files).run(['audit', ...args, '--format', 'json']);
const valuesOf = ({ experiments }, key) => experiments.map((one) => one[key]);
const csv = (rows, delimiter = ',') => rows.map((row) => `${row.join(delimiter)}\r\n`).join('');

test.each(Object.entries(CASES))('case %s', (name, { flags = [], why, ...expected }) => {
  const { json } = runIn(FOLDER, ['audit', name, ...flags, '--format', 'json']);
  expectValid('audit', json);
  expect(
    {
      ids: valuesOf(json, 'id'),
      agents: valuesOf(json, 'agent'),
      outcomes: valuesOf(json, 'outcome'),
      rounds: json.rounds.length,
      repeats: json.experiments.filter(({ repeats, resembles }) => repeats ?? resembles).length,
      warnings: json.diagnostics.filter(({ severity }) => severity === 'warning').length,
    },
    why,
  ).toMatchObject(expected);
});

test.each(['notes.md', 'table.md', 'config-line.jsonl', 'newest-first.csv', 'pull-requests.json'])(
  '%s reads the same as Windows saves it, and in a code fence',
  (name) => {
    const text = readFileSync(`${FOLDER}/${name}`, 'utf8');
    const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const [clean, ...saved] = [
      text,
      windows,
      Buffer.from(windows, 'utf16le'),
      `\`\`\`text\n${text}\`\`\`\n`,
    ].map((content) => audited({ [name]: content }, name).json.experiments);
    expect(saved).toEqual([clean, clean, clean]);
  },
);

test.each(['notes.md', 'table.md', 'attempts', 'statuses.tsv'])('--history reads %s too', (name) => {
  const space = workspace(
    {
      'agenda.json': IDEA_AGENDA,
      'pools/a.json': { candidates: [{ title: 'Vendor the fonts', quality: 1 }] },
    },
    'cases/logs',
  );
  const { json } = space.run(`allocate agenda.json pools --history ${name} --format json`);
  expect(json.history).toMatchObject({ experiments: CASES[name].outcomes.length });
});

describe('columns', () => {
  test('with no usual name, the one column of prose is the text, and a note says so', () => {
    const { json } = audited({ 'log.csv': 'who,what\na,Pool the sockets\nb,Inline the lexer\n' }, 'log.csv');
    expect(json.columns.text).toBe('what');
    expect(json.diagnostics).toMatchObject([{ code: 'prose_column' }]);
  });

  test("iterations are one agent's, though a retry shares its number, and rounds where several rows do", () => {
    const roundsOf = (numbers) =>
      audit(numbers.map((iteration, at) => ({ iteration, text: `Idea ${at}` }))).rounds.length;
    expect([roundsOf([1, 2, 3, 3, 4, 5]), roundsOf([1, 1, 2, 2, 3, 3])]).toEqual([0, 3]);
  });

  test('two columns of prose are no ground for a guess', () => {
    const { status, stderr } = audited(
      { 'log.csv': 'what,why\nPool the sockets,They are slow\n' },
      'log.csv',
    );
    expect(status).toBe(2);
    expect(stderr).toMatch(/"what" and "why".*--field text=/s);
  });

  test('a missing header is named as the cause, with the way to count columns', () => {
    expect(runIn(FOLDER, 'audit no-header.tsv').stderr).toMatch(/header.*--field text=4/s);
  });

  test('in an export of Weights & Biases, Name is only an id', () => {
    const rows = [
      ['Name', 'State', 'Notes', 'Created', 'method'],
      ['pool-sockets-3', 'finished', 'Pool the sockets per host', '2026-03-03T10:00:00.000Z', 'adam'],
      ['pool-sockets-2', 'crashed', 'Inline the lexer', '2026-03-02T10:00:00.000Z', 'adam'],
      ['pool-sockets-1', 'finished', 'Pool the sockets', '2026-03-01T10:00:00.000Z', 'adam'],
    ];
    expect(audited({ 'runs.csv': csv(rows) }, 'runs.csv').json.experiments).toMatchObject([
      { id: 'pool-sockets-1', text: 'Pool the sockets', repeats: null },
      { id: 'pool-sockets-2', outcome: 'not_built', repeats: null },
      { id: 'pool-sockets-3', repeats: 'pool-sockets-1' },
    ]);
  });
});

describe('times', () => {
  const logAt = (times) => ({
    'log.csv': csv(
      [['id', 'date', 'text'], ...times.map((time, at) => [`e${at}`, time, 'Pool sockets'])],
      ';',
    ),
  });

  test.each([
    ['ISO', ['2026-04-01', '2026-03-20', '2026-03-02']],
    ['with dots', ['01.04.2026 09:00', '20.03.2026 10:00', '02.03.2026 11:00']],
    ['day first', ['1/4/2026', '20/3/2026', '2/3/2026']],
    ['month first', ['4/1/26 9:00 AM', '3/20/26 1:00 PM', '3/2/26 2:00 PM']],
    ['in words', ['1 Apr 2026', 'Mar 20, 2026', '2 March 2026']],
    ["as a spreadsheet's days", ['46113', '46101,5', '46083']],
    ['as seconds', ['1775000000', '1774000000', '1772400000']],
  ])('rows that come newest first are turned, with dates %s', (_, times) => {
    expect(valuesOf(audited(logAt(times), 'log.csv').json, 'id')).toEqual(['e2', 'e1', 'e0']);
  });

  test('where the order hangs on whether days come first, the file stands and a warning says why', () => {
    const { json } = audited(logAt(['3/1/2026', '2/2/2026', '1/3/2026']), 'log.csv');
    expect(valuesOf(json, 'id')).toEqual(['e0', 'e1', 'e2']);
    expect(json.diagnostics).toMatchObject([{ code: 'ambiguous_dates' }]);
  });
});

describe('Markdown', () => {
  test.each([
    [
      'headings',
      '# Log\n\n## Pool the sockets\n\n- Status: reverted\n\n## Inline the lexer\n\n- Status: kept\n',
    ],
    [
      'bold keys',
      '**Change:** Pool the sockets\n**Result:** ❌\n\n**Change:** Inline the lexer\n**Result:** ✅\n',
    ],
    ['plain items', '# Tried\n\n1. Pool the sockets: reverted\n2. Inline the lexer — kept\n'],
    [
      'a table after one of settings',
      '| key | value |\n|-|-|\n| seed | 1 |\n\n| What changed | Result |\n|:--|--:|\n| Pool the **sockets** | ❌ |\n| Inline the `lexer` | ✅ |\n',
    ],
  ])('%s', (_, text) => {
    expect(audited({ 'log.md': text }, 'log.md').json.experiments).toMatchObject([
      { text: 'Pool the sockets', outcome: 'not_helped' },
      { text: 'Inline the lexer', outcome: 'helped' },
    ]);
  });
});

describe('a folder', () => {
  const REPORTS = ['Pool sockets', 'Pool the sockets', 'Pool all sockets'].map((summary, at) => [
    `reports/a${at}.json`,
    { summary, helped: false },
  ]);

  test("of measurements is a campaign's rounds, and its loose reports are passed over", () => {
    const space = workspace({
      'agenda.yaml': stringify(IDEA_AGENDA),
      ...Object.fromEntries(REPORTS),
      'all/loose.json': { summary: 'Vendor the fonts', helped: false },
    });
    for (const round of [1, 2])
      space.shell(
        `sed -i.bak 's/^{\\("round":1,\\)*/{"round":${round},/' reports/*.json; cohort measure agenda.yaml reports --round ${round} -o all/m${round}.json`,
      );
    const { json, status } = space.run('audit all --format json --fail-on-collapse');
    expectValid('audit', json);
    expect(status).toBe(1);
    expect(json).toMatchObject({ read_from: 'measurements', repeats: { same_round: 2, earlier: 3 } });
    expect(valuesOf(json, 'id')).toEqual(['1/a0', '1/a1', '1/a2', '2/a0', '2/a1', '2/a2']);
  });

  test('with a damaged record is never green', () => {
    const records = ['Pool sockets', 'Inline the lexer', 'Prefetch pages'].map((title, at) => [
      `runs/${at}.json`,
      { title, agent: `a${at}` },
    ]);
    const files = Object.fromEntries(records);
    expect(audited(files, 'runs').json.doubt).toBe('unsettled');
    expect(audited({ ...files, 'runs/3.json': '{"title": "Pool so' }, 'runs').json).toMatchObject({
      verdict: 'inconclusive',
      rounds: [{ experiments: 3 }],
      diagnostics: [{ code: 'bad_row' }],
    });
  });
});

describe('--format tsv', () => {
  test('has a row for each experiment: its id, its idea and the id that it repeats', () => {
    expect(runIn(FOLDER, 'audit newest-first.csv --format tsv').stdout.split('\n')).toEqual([
      'r1\tCache query results in memory\t',
      expect.stringMatching(/^r2\t[^\t]+\t$/),
      'r3\tCache query results in memory\tr1',
      '',
    ]);
  });

  test.each(['=1+1', '+1 a', '-2 b', '@SUM(A1)', '"open', '##[error]no', '::error::no', 'a\tb\nc'])(
    'keeps %j as text',
    (id) => {
      const rows = render(audit([{ id, text: `${id} sockets` }]), 'tsv').trimEnd();
      expect(rows.split('\n')).toHaveLength(1);
      expect(rows.split('\t')).toHaveLength(2);
      expect(rows).not.toMatch(/(^|\t)[=+\-@"]|##\[|^::/);
    },
  );
});
