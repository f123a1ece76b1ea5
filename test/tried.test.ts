import { expect, test } from 'vitest';
import { render, tried } from '../src/index.js';
import { repository } from './support/repository.js';
import { workspace } from './support/run.js';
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
  expect(ask().json.answer).toBe('new');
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
