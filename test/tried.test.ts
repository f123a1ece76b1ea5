import { expect, test } from 'vitest';
import { render, tried } from '../src/index.js';
import { repository } from './support/repository.js';
import { workspace } from './support/run.js';
import { JUDGE } from './support/works.js';
import { expectValid } from './support/schemas.js';

const LOG = [
  { id: 'e1', text: 'Pool the sockets per host', status: 'discard', lesson: 'The proxy pools them already' },
  { id: 'e2', text: 'Inline the lexer', status: 'keep' },
  { id: 'e3', text: 'Vendor the web fonts', status: 'crash' },
  { id: 'e4', text: 'Minify the style sheets' },
  { id: 'e5', text: 'Prefetch the next page of search results on hover', status: 'discard' },
];

test.each([
  ['Pool the sockets per host', ['--tries', '1'], 'closed', 1],
  ['Pool sockets per host', ['--tries', '1'], 'maybe', 0],
  ['Pool the sockets per host', [], 'open', 0],
  ['Inline the lexer', [], 'open', 0],
  ['Vendor the web fonts', [], 'open', 0],
  ['minify the style sheets', [], 'open', 0],
  ['Cache search results in memory', [], 'maybe', 0],
  ['Compress the uploads', [], 'new', 0],
])('%s %j is %s', (text, flags, answer, status) => {
  const result = workspace({ 'log.json': LOG }).run([
    'tried',
    text,
    'log.json',
    ...flags,
    '--format',
    'json',
  ]);
  expectValid('tried', result.json);
  expect([result.json.answer, result.status]).toEqual([answer, status]);
});

test('prints the earlier work with its outcome and lesson, as the library does', () => {
  const result = tried('Pool the sockets per host', LOG);
  expect(result.matches).toMatchObject([{ id: 'e1', outcome: 'not_helped', sure: true }]);
  expect(render(result, 'markdown')).toMatch(/did not help.*The proxy pools them already/s);
});

test('an unmerged branch is in progress, unless it is checked out or merged', () => {
  const { run, git } = repository("branch mine pool.js 'Pool the sockets per host'");
  const ask = () => run(['tried', 'Pool the sockets per host', '--format', 'json']);
  expect(ask()).toMatchObject({ status: 1 });
  expect(ask().json).toMatchObject({ answer: 'in_progress', matches: [{ id: 'mine' }] });
  git('git checkout -q mine');
  expect([ask().status, ask().json.answer]).toEqual([0, 'open']);
  git('git checkout -q main; git merge -q mine');
  expect([ask().status, ask().json.matches[0].outcome]).toEqual([0, 'landed']);
});

test('a reverted commit closes its idea', () => {
  const { run } = repository("commit pool.js 'Pool the sockets'; git revert --no-edit HEAD > /dev/null");
  expect(
    run(['tried', 'Pool the sockets', '--tries', '1', '--commits', 'main', '--format', 'json']).json.answer,
  ).toBe('closed');
});

test('an ideas file settles what words cannot, either way', () => {
  const REUSE = 'Keep connections alive';
  const answerTo = (text, ideas) =>
    workspace({ 'log.json': LOG, 'ideas.json': { ideas } }).run([
      'tried',
      text,
      ...'log.json --tries 1 --ideas ideas.json --format json'.split(' '),
    ]).json.answer;
  expect(answerTo(REUSE, [])).toBe('new');
  expect(answerTo(REUSE, [{ name: 'reuse', texts: [REUSE, LOG[0].text] }])).toBe('closed');
  const apart = ['Pool sockets per host', LOG[0].text].map((text) => ({ name: text, texts: [text] }));
  expect(answerTo('Pool sockets per host', apart)).toBe('new');
});

test('refuses an empty text', () => {
  expect(workspace({ 'log.json': LOG }).run(['tried', ' ', 'log.json']).status).toBe(2);
});

const asked = (space, text, ...flags) => space.run(['tried', text, '--format', 'json', ...flags]);

test('a neighbour stops no work, and the subject of any one commit does', () => {
  const space = repository(`
    branch sort a.js 'Sort the package list by source'
    git switch -q sort; commit b.js 'Cache the sort keys (#12)'; git switch -q main`);
  expect(asked(space, 'Sort the package list by publisher').json).toMatchObject({
    answer: 'maybe',
    matches: [{ id: 'sort' }],
  });
  expect(asked(space, 'cache the  sort keys').status).toBe(1);
});

test('the nearest five are found by their messages, names and paths', () => {
  const others = Array.from({ length: 6 }, (_, at) => `branch other-${at} ${at}.js 'Resize panel ${at}'`);
  const space = repository(
    `branch fix-1 thumbnail.js 'Address the finding'; branch gallery-grid a.js Mend\n${others.join('\n')}`,
  );
  const ids = asked(space, 'Resize each thumbnail of the gallery').json.matches.map(({ id }) => id);
  expect([ids.length, ids.slice(0, 2).sort()]).toEqual([5, ['fix-1', 'gallery-grid']]);
});

test('merged and reverted work is seen with no source named, and a squashed branch is not in progress', () => {
  const space = repository(`
    branch escape a.js 'Escape file names'; git merge -q --squash escape >/dev/null; git commit -qm 'Quote them (#3)'
    commit pool.js 'Pool the sockets'; git revert --no-edit HEAD >/dev/null`);
  expect(asked(space, 'Escape file names').json).toMatchObject({
    answer: 'open',
    matches: [{ outcome: 'landed' }],
  });
  expect(asked(space, 'Pool the sockets', '--tries', '1').json.answer).toBe('closed');
});

test("one's own work is not in the way on a detached head", () => {
  expect(
    asked(
      repository("branch mine a.js 'Stream the export'; git switch -q --detach mine"),
      'Stream the export',
    ).status,
  ).toBe(0);
});

test('an open pull request is in progress', () => {
  expect(tried('Stream the export', [{ number: 5, title: 'Stream the export', state: 'OPEN' }]).answer).toBe(
    'in_progress',
  );
});

test('a judge is asked once, finds an idea whatever its words, and files no question', () => {
  const others = Array.from({ length: 5 }, (_, at) => `commit ${at}.js 'Mend part ${at}'`).join('\n');
  const space = repository(`${others}\nbranch memo a.js 'Memoise lookups' 5`, { 'judge.cjs': JUDGE });
  const flags = ['--judge', 'node judge.cjs', '--judge-batch', '3', '--ideas', 'ideas.yaml'];
  expect(asked(space, 'Cache query results', ...flags).json.answer).toBe('in_progress');
  expect(space.read('prompts').match(/^Below are/gm)).toHaveLength(1);
  expect(space.shell('cat ideas.yaml').stdout).not.toContain('Cache query results');
});

test('a source that cannot be read is never new, and a shallow clone warns', () => {
  const space = repository("commit a.js 'Stream the export'; git clone -q --depth 1 file://$PWD shallow", {
    'log.json': '[{"title": ',
  });
  expect([asked(space, 'Pool', 'log.json').status, asked(space, 'Pool', 'absent.tsv').status]).toEqual([
    2, 2,
  ]);
  expect(space.shell("cd shallow; cohort tried 'Stream the export'")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning: .*shallow/),
  });
});
