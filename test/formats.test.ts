import MarkdownIt from 'markdown-it';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { annotations } from '../src/output/github.js';
import { markdown } from '../src/output/markdown.js';
import { terminal } from '../src/output/terminal.js';
import { HOSTILE, hostileRound } from './support/hostile.js';
import { BIN, exampleRound, workspace } from './support/run.js';

const CONTROLS = /[^\P{Cc}\n]|\u202e/u;
const viewWith = (parts) => ({
  title: 'Title',
  verdict: 'Verdict.',
  tone: 'bad',
  advice: [],
  next: [],
  blocks: [],
  annotations: [],
  ...parts,
});

test("users' text never reaches a terminal as a control, or a CI log as a command", () => {
  const { run, commands } = hostileRound();
  for (const command of commands) {
    for (const COLUMNS of ['20', '57', '80', '300']) {
      const { stdout, stderr, status } = run(command, { COLUMNS });
      expect(status).toBe(0);
      expect(stdout + stderr).not.toMatch(CONTROLS);
      expect(stdout + stderr).not.toMatch(/^\s*::|##\[/m);
    }
    for (const format of ['json', 'markdown', 'html']) {
      const { stdout, status } = run(`${command} --format ${format}`);
      expect([status, stdout.length > 0]).toEqual([0, true]);
      expect(stdout).not.toMatch(new RegExp(`${CONTROLS.source}|^\\s*::|##\\[`, 'mu'));
    }
  }
  expect(run(['show', 'a.json', '--agent', `${HOSTILE[6]}\n::x`]).stderr).not.toMatch(CONTROLS);
  expect(run('show a.json --format json').json.round).toBe(HOSTILE.toReversed().join(' '));
});

test("users' text stays text in Markdown", () => {
  const { run, commands } = hostileRound();
  const rendered = commands.map((command) =>
    new MarkdownIt({ html: true }).render(run(`${command} --format markdown`).stdout),
  );
  for (const page of rendered) {
    expect(page).toMatch(/^<h3>/);
    expect(page).not.toMatch(/<(script|code(?! class)|a|em)\b|@name|#12|:\/\/|<strong>b</);
  }
  for (const cell of ['&lt;script&gt;alert(1)&lt;/script&gt;', 'a|b', '`code`', ']]&gt;', "&quot;'&amp;amp;"])
    expect(rendered[0]).toContain(`<td>${cell}</td>`);
});

test('the github format escapes its annotations, keeps to ten a level, and appends the summary', () => {
  const { run, read, write } = hostileRound();
  write({ 'summary.md': 'Earlier.\n' });
  const { stdout, status } = run('measure a.json r --format github --fail-on-collapse', {
    GITHUB_STEP_SUMMARY: 'summary.md',
  });
  const levels = stdout.match(/^\s*::.*/gm).map((line) => /^::(error|warning) title=[^:,]*::/.exec(line)[1]);
  expect([status, levels]).toEqual([1, ['error', ...Array(10).fill('warning')]]);
  expect(stdout).toContain('%250A');
  expect(read('summary.md')).toBe(`Earlier.\n\n${run('show m.json --format markdown').stdout}`);
  expect(
    annotations(viewWith({ annotations: [{ level: 'error', title: 'a,b:c', message: '5%\nx' }] }), []),
  ).toBe('::error title=a%2Cb%3Ac::5%25\\nx\n');
});

test('a summary that is full, or cannot be written, changes no exit code', () => {
  const { run, read, write } = exampleRound();
  write({ 'full.md': 'x'.repeat(2 ** 20 - 600) });
  expect(
    ['full.md', 'nowhere/summary.md'].map(
      (GITHUB_STEP_SUMMARY) => run('show measurement.json --format github', { GITHUB_STEP_SUMMARY }).status,
    ),
  ).toEqual([0, 0]);
  expect(Buffer.byteLength(read('full.md'))).toBeLessThanOrEqual(2 ** 20);
  expect(read('full.md')).toMatch(/Collapsed on mechanism[^]*left out for size/);
});

test('Markdown folds a long list, and fits a PR comment', () => {
  const list = { kind: 'list', title: 'Drift', items: Array(300).fill('x'.repeat(100)) };
  const text = markdown(viewWith({ blocks: [list, list, list] }));
  expect([text.match(/<details>/g).length, text.match(/<\/details>/g).length]).toEqual([2, 2]);
  expect(text.length).toBeLessThan(65_536);
});

test.each([24, 40, 60, 80, 120])('tables fit %i columns, in any script, and lose no text', (width) => {
  const rows = [
    [
      '検索インデックスを分割するエージェント',
      '0.25',
      'One long reason, that goes on for much more than any narrow column has room for.',
    ],
  ];
  const text = terminal(
    viewWith({
      blocks: [
        {
          kind: 'table',
          columns: [{ title: 'agent' }, { title: 'HHI', kind: 'figure' }, { title: 'reason', kind: 'prose' }],
          rows,
        },
      ],
    }),
    { width, colour: true },
  );
  expect(Math.max(...text.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
  for (const piece of [...rows[0][0], ...rows[0][2].split(' ')]) expect(text).toContain(piece);
});

test('colour is for a terminal only, and NO_COLOR is obeyed', () => {
  const { shell, write } = exampleRound();
  write({ 'terminal.cjs': 'process.stdout.isTTY = true;' });
  const coloured = (flags, env) =>
    shell(`node ${flags} "${BIN}" show measurement.json`, env).stdout.includes('\u001b[');
  expect([
    coloured('', { FORCE_COLOR: '1' }),
    coloured('-r ./terminal.cjs', {}),
    coloured('-r ./terminal.cjs', { NO_COLOR: '1' }),
  ]).toEqual([false, true, false]);
});

test('a bug of ours is exit 2, with the version and the stack', () => {
  const { shell } = workspace({
    'bug.cjs':
      'const { stringify } = JSON; JSON.stringify = (value) => (value?.$schema ? null.x : stringify(value));',
  });
  expect(shell(`node -r ./bug.cjs "${BIN}" schema pool`)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(
      /^cohort: error: This is a bug in cohort \d+\.\d+\.\d+ .*\nTypeError.*\n +at /,
    ),
  });
});
