// The three steps of reading, each by itself.
import { expect, test } from 'vitest';
import { classify } from '../src/parse/classify.js';
import { extract } from '../src/parse/extract/extract.js';
import { searchFor } from '../src/parse/extract/piece.js';
import { Field } from '../src/parse/field.js';
import { documentIn } from '../src/parse/select.js';
import { POOL, reportKind } from '../src/round/read/kinds.js';
import { excerpt } from './support/reading.js';

const REPORT = reportKind([{ name: 'family', from: 'labels' }]);

test('extraction gives every piece with its place and its wrapping, whatever the keys mean', () => {
  const text =
    '---\nfoo: 1\n---\nSee {"foo": 2}.\n```yaml\nfoo: 3\n```\n<think>{"foo": 0}</think>\n\nfoo: 4\n';
  const [pieces] = extract(excerpt(text), searchFor(['foo'], false), true);
  expect(
    pieces.map(({ wrapping, parsed: { fields } }) => [wrapping, fields[0].value.foo, fields[0].place().line]),
  ).toEqual([
    ['front matter', 1, 2],
    ['prose', 2, 4],
    ['fence', 3, 6],
    ['bare', 4, 10],
  ]);
});

test.each([
  ['whole', POOL, { candidates: [{ id: 'a', quality: 1 }] }, []],
  ['part', POOL, { id: 'a', quality: 1 }, []],
  ['blank', POOL, { candidates: [{ id: 'c1', quality: null }] }, []],
  ['other', POOL, { name: 'x' }, []],
  ['whole', REPORT, { labels: { family: 'x' } }, ['What I built:']],
  ['echo', REPORT, { labels: { family: 'x' } }, ['The plan was:']],
  ['echo', REPORT, { id: 'a', quality: 1, family: 'x' }, []],
  ['blank', REPORT, { status: null, labels: { family: null } }, []],
])('a fenced piece is classified as %s: %#', (is, kind, value, leadIn) => {
  const piece = { parsed: { fields: [Field.of(value)] }, wrapping: 'fence', meantAsData: 'likely', leadIn };
  expect(classify(piece, kind).is).toBe(is);
});

test.each([
  ['a whole document beats one that may do', 'A {"status": "x"} B {"family": "y"}', { family: 'y' }],
  ['an envelope stands for its answer', '{"result": {"family": "y"}}', { family: 'y' }],
  ['a broken piece is not passed over', 'A {"family": "y"} B {"family" "z", "status": 1}', 'json_syntax'],
  ['an echo is no report', 'My plan: {"family": "y"}\nSo: {"status": "x"}\n\nBye', 'echoed_plan'],
])('in selection, %s', (_, text, expected) => {
  const found = documentIn(excerpt(text), REPORT, true);
  expect(found.failure?.finding.code ?? found.parts[0].value).toEqual(expected);
});
