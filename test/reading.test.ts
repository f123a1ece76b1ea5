import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { allocate } from '../src/index.js';
import { seeded } from './support/awkward.js';
import { agendaIn, poolIn, reportsIn } from './support/reading.js';
import { runIn } from './support/run.js';
import { inProcess } from './support/solvers.js';
import { WRAPPINGS } from './support/wrappings.js';

const CASES = JSON.parse(readFileSync('fixtures/cases/expected.json', 'utf8'));

test('every case has its expected result', () =>
  expect(Object.keys(CASES).sort()).toEqual(readdirSync('fixtures/cases/pools').sort()));

test.each(Object.entries(CASES))('case %s', (name, { why, ...expected }) => {
  const { status, json } = runIn('fixtures/cases', `allocate agenda.yaml pools/${name} -o -`);
  const [{ candidate, quality, labels, plan, reason }] = json.assignments;
  const got = {
    candidate,
    quality,
    family: labels.family,
    summary: plan?.summary,
    reason: reason.code,
    noted: json.diagnostics.length > 0,
  };
  expect({ status, ...got }, why).toMatchObject({ status: 0, ...expected });
});

const SNIPPETS = [
  'word',
  ' ',
  ': ',
  ' #',
  '"',
  "'",
  '\\',
  '\n',
  '```',
  '\n```\n',
  '</think>',
  '<think>',
  '{"candidates": []}',
  ']',
  ',',
  '// ',
  '\n---\n',
  'é',
  '索引',
  '😀',
];
const freeText = fc.array(fc.constantFrom(...SNIPPETS), { maxLength: 5 }).map((parts) => parts.join(''));
const validPool = fc
  .array(
    fc.record({
      summary: freeText,
      quality: fc.constantFrom(8, 8.5, 85, -0.25),
      labels: fc.record({ family: fc.constantFrom('cache', 'no', '1.10', 'индекс', 'a: b') }),
      review: fc.record({ passed: fc.boolean() }),
    }),
    { minLength: 1, maxLength: 3 },
  )
  .map((candidates) =>
    JSON.parse(
      JSON.stringify({
        choice: 'c0',
        candidates: candidates.map((candidate, index) => ({ id: `c${index}`, ...candidate })),
      }),
    ),
  );

describe.each(Object.entries(WRAPPINGS))('%s', (name, wrap) => {
  test('gives the clean pool', () =>
    fc.assert(
      fc.property(validPool, fc.constantFrom('ada.json', 'ada.yaml', 'ada.md'), (pool, name) => {
        expect(poolIn(wrap(pool), name).pool).toEqual({ ...poolIn(JSON.stringify(pool)).pool, file: name });
      }),
      seeded(40),
    ));

  test('gives the clean report and agenda', () => {
    expect(reportsIn(wrap({ status: 'completed', labels: { family: 'index' } }))).toMatchObject({
      labels: ['index'],
      warnings: [],
    });
    expect(reportsIn(wrap({ agent: 'ada', status: 'failed' }))).toMatchObject({
      reports: [{ state: 'not_built' }],
      warnings: [],
    });
    // What could be more of an agenda may not stand outside it.
    const written = { axes: { family: { cap: 2 } } };
    const isRefused = /answer twice|beside code|prose around YAML/.test(name);
    expect(agendaIn(wrap(written)).agenda?.written).toEqual(isRefused ? undefined : written);
  });
});

test('a valid file is never altered, and nothing is said of it', () =>
  fc.assert(
    fc.property(validPool, fc.constantFrom('json', 'yaml', 'flow YAML'), (pool, form) => {
      const { candidates, diagnostics } = poolIn(WRAPPINGS[form](pool));
      expect(candidates.map(({ plan }) => plan)).toEqual(pool.candidates);
      expect(
        diagnostics.filter(({ code }) => !['choice_not_usable', 'no_usable_candidate'].includes(code)),
      ).toEqual([]);
    }),
    seeded(200),
  ));

test('a JSON pool cut at any byte yields only whole, unchanged candidates, and all of those', () =>
  fc.assert(
    fc.property(
      validPool,
      fc.constantFrom(0, 2),
      fc.constantFrom('', '```json\n'),
      (pool, indent, opening) => {
        const bytes = Buffer.from(opening + JSON.stringify(pool, null, indent));
        let most = 0;
        for (let length = 0; length < bytes.length; length++) {
          const { candidates, warnings } = poolIn(bytes.subarray(0, length));
          expect(candidates.map(({ plan }) => plan)).toEqual(
            pool.candidates.slice(0, Math.max(most, candidates.length)),
          );
          expect(warnings).not.toEqual([]);
          most = candidates.length;
        }
        expect(most).toBe(pool.candidates.length);
      },
    ),
    seeded(25),
  ));

const yamlWith = (lines) =>
  `candidates:\n  - id: a\n    quality: 6\n    labels: {family: cache}\n  - id: b\n    quality: 8\n    labels: {family: index}\n    ${lines}\n`;
const jsonWith = (entry) =>
  `{"candidates": [\n  {"id": "a", "quality": 6, "labels": {"family": "cache"}},\n  {"id": "b", ${entry}, "quality": 8, "labels": {"family": "index"}},\n  {"id": "c", "quality": 5, "labels": {"family": "queue"}}\n]}`;
const ids = ({ candidates }) => candidates.map(({ id }) => id).join('');

test.each([
  [yamlWith('summary: Step 1: cut\n      and step 2: join'), 'Step 1: cut and step 2: join'],
  [yamlWith('summary: "Fast" path'), '"Fast" path'],
  [yamlWith("summary: 'don't cache'"), "don't cache"],
  [yamlWith('summary: "use \\gamma and \\theta"'), 'use \\gamma and \\theta'],
  [yamlWith('summary: `make` first'), '`make` first'],
  [yamlWith('summary: **Bold** move'), '**Bold** move'],
  [yamlWith('summary: [WIP] shrink it'), '[WIP] shrink it'],
  [yamlWith('summary: Ends with:'), 'Ends with:'],
  [jsonWith('"summary": "one\ntwo\tthree"'), 'one\ntwo\tthree'],
  [jsonWith('"summary": "C:\\new\\data, \\"so\\""'), 'C:\\new\\data, "so"'],
  [jsonWith('"summary": "the "best" idea"'), 'the "best" idea'],
  [jsonWith('summary: “curly”'), 'curly'],
  [jsonWith('"summary": "see https://a.example/*x*/", "n": -Infinity'), 'see https://a.example/*x*/'],
])('free text is read as it was meant: %j', (content, summary) => {
  const { candidates, warnings, codes } = poolIn(content);
  expect(candidates[1].plan.summary).toBe(summary);
  expect(warnings).toEqual([]);
  expect(codes).not.toEqual([]);
});

test.each([
  ['a missing colon', jsonWith('"summary" "x"'), 'ac', 3],
  ['a missing quote', jsonWith('"summary": "x'), 'ac', 3],
  ['two values for a key', jsonWith('"labels": {"family": "queue"}'), 'ac', 3],
  [
    'a broken line',
    '{"id": "a", "quality": 1, "labels": {"family": "x"}}\n{"id": "b", "qual\n{"id": "c", "quality": 1, "labels": {"family": "x"}}',
    'ac',
    2,
  ],
  ['bad indentation', yamlWith('review:\n       notes: x\n      passed: false'), 'a', 5],
  ['an open quote', yamlWith('summary: "cut of'), 'a', 5],
  ['a review with no line break', yamlWith('review: passed: false'), 'a', 5],
  ['a repeated id', yamlWith('title: x\n  - {id: a, quality: 9}'), 'ab', 9],
])('%s costs one candidate, and is placed', (_, content, kept, line) => {
  const read = poolIn(content);
  expect(ids(read)).toBe(kept);
  expect(read.warnings[0].line).toBe(line);
});

test.each([
  [
    'two answers',
    `\`\`\`yaml\n${yamlWith('title: x')}\`\`\`\nOr:\n${jsonWith('"n": 1')}`,
    'two_documents',
    /lines 2 and 12/,
  ],
  ['two lists of candidates', yamlWith('title: x') + yamlWith('title: y'), 'duplicate_key', /lines 1 and 9/],
  [
    'prose inside YAML',
    yamlWith('title: x\nOh, wait.\n    review: {passed: false}'),
    'interrupted_yaml',
    /Other text/,
  ],
  ['reasoning that never ends', `<think>${jsonWith('"n": 1')}`, 'no_document', /begins "<think>/],
  [
    'a failed turn',
    '{"type":"turn.started"}\n{"type":"turn.failed","error":{"message":"Out of credit"}}',
    'agent_failed',
    /Out of credit/,
  ],
  ['a binary file', Buffer.from([0x89, 0x50, 0, 0, 1]), 'binary_file', /binary/],
])('%s costs the agent, with the cause', (_, content, code, message) => {
  const { pool, warnings } = poolIn(content);
  expect(pool.state).toBe('unreadable');
  expect(warnings[0]).toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([
  ['a list', '- {id: a, quality: 1, family: x}\n- {id: b, quality: 2, family: y}'],
  ['a map by id', 'candidates:\n  a: {quality: 1, family: x}\n  b: {quality: 2, family: y}'],
  ['a YAML stream', 'id: a\nquality: 1\nfamily: x\n---\nid: b\nquality: 2\nfamily: y'],
  [
    'lines under a heading',
    '{"agent": "ada"}\n{"id": "a", "score": 1, "family": "x"}\n{"id": "b", "score": 2, "family": ["y"]}',
  ],
  [
    'a fence each',
    'A:\n```json\n{"id": "a", "score": 1, "family": "x"}\n```\nB:\n```json\n{"id": "b", "score": 2, "family": "y"}\n```',
  ],
  [
    'an assignment in code',
    "```python\npool = {'candidates': [{'id': 'a', 'score': 1, 'family': 'x'}, {'id': 'b', 'score': 2, 'family': 'y'}]}\n```",
  ],
  [
    'an answer after a sketch of the format',
    'As {"candidates": [...]}, then:\n[{id: a, score: 1, family: x}, {id: b, review: {score: 2}, family: y}]',
  ],
  [
    'a fence that closes on the last line',
    '```yaml\n- {id: a, score: 1, family: x}\n- id: b\n  score: 2\n  family: y```\nBye.',
  ],
  ['a wrapper', 'pool:\n  CANDIDATES: [{Id: a, SCORE: 1, Family: x}, {Id: b, SCORE: 2, Family: y}]'],
  [
    'merge keys',
    'x-base: &base {quality: 1, labels: {family: x}}\ncandidates:\n  - {<<: *base, id: a}\n  - {id: b, quality: 2, <<: [*base], labels: {family: y}}',
  ],
  [
    'no-break spaces',
    'candidates:\n- id:\u00a0a\n  quality: 1\n  family: x\n-\u00a0{id: b, quality: 2, family: y}',
  ],
  ['tabs', 'candidates:\n\t- id: a\n\t\tquality: 1\n\t\tfamily: x\n\t- id: b\n\t\tquality: 2\n\t\tfamily: y'],
])('%s is a pool', (_, content) => {
  const { candidates, warnings } = poolIn(content, 'ada.yaml');
  expect(candidates).toMatchObject([
    { id: 'a', quality: 1, labels: ['x'] },
    { id: 'b', quality: 2, labels: ['y'] },
  ]);
  expect(warnings).toEqual([]);
});

test.each(['007', '1.10', '1e3', '0x1F', 'true', 'NO', '2026-01-02', '12345678901234567890', '.inf'])(
  'the id and label %s stay as spelled',
  (word) => {
    expect(
      poolIn(`candidates:\n  - id: ${word}\n    quality: 1\n    labels:\n      family: ${word}`).candidates,
    ).toMatchObject([{ id: word, labels: [word] }]);
    expect(
      poolIn(`{"candidates": [{"id": ${word}, "quality": 1, "labels": {"family": ${word}}}]}`).candidates,
    ).toMatchObject([{ id: word, labels: [word] }]);
  },
);

test.each([
  [['8,5', '"7.25"', '1,000'], undefined, [8.5, 7.25, null]],
  [['8/10', '6 out of 10', '7'], undefined, [8, 6, 7]],
  [['8/10', '4/5', '7'], undefined, [null, null, 7]],
  [
    ['8/10', '4/5', '50%'],
    [0, 100],
    [80, 80, 50],
  ],
  [
    ['8/10', '1/0'],
    [1, 10],
    [8, null],
  ],
  [['7-8', '~8', 'true', '""', '[8]', '.nan', '1e999'], undefined, Array(7).fill(null)],
])('the qualities %j on the scale %j are %j', (written, scale, expected) => {
  const pool = `candidates:\n${written.map((quality, index) => `  - {id: c${index}, quality: ${quality}, family: x}`).join('\n')}`;
  expect(
    poolIn(pool, 'ada.yaml', { axes: { family: {} }, quality: { scale } }).candidates.map(
      ({ quality }) => quality,
    ),
  ).toEqual(expected);
});

test.each([
  ...[
    'review: {passed: "False"}',
    'review: rejected',
    'review: false',
    'rejected: true',
    'status: Rejected',
    'review: {verdict: fail}',
    'review: {approved: no}',
    'fatal_flaws: leaks',
    'review: [{passed: true}, {passed: false}]',
    'review: {passed: maybe}',
  ].map((line) => [line, true]),
  ...[
    'review: Looks sound.',
    'rejected: false',
    'status: draft',
    'review: {passed: yes, fatal_flaws: [none]}',
    'review: {passed: null}',
    'review: Fails rarely, and is cheap.',
  ].map((line) => [line, false]),
])('with %s, rejected is %s', (line, rejected) =>
  expect(poolIn(yamlWith(line)).candidates[1].rejected).toBe(rejected),
);

test.each([
  '{"status": "completed", "plan": {"labels": {"family": "cache"}}}',
  '{"plan": {"labels": {"family": "cache"}}}',
  '{"status": "completed", "result": {"labels": {"family": "cache"}}}',
  '{"status": "completed", "summary": "```json\\n{\\"labels\\": {\\"family\\": \\"cache\\"}}\\n```"}',
  '{"status": oops!: "plan": {"labels": {"family": "cache"}}}',
  '{"plan": {"labels": {"family": "cache"}}, "labels": {"family": "ind',
  '{"labels": {"family": "cache"}, "status": "fai',
  '{"labels": {"family": "cache"}}, "status": "failed"}',
  '{"labels": {"family": "cache"}, "status": "failed", "status": "completed"}',
  'plan: {"labels": {"family": "cache"}}',
  'assigned plan:\n  labels: {"family": "cache"}',
  'candidate:\n  id: c1\n  labels:\n    family: cache',
  'The plan was:\n```yaml\nlabels: {family: cache}\n```\nI gave up.',
  '## Plan\n\nIt read:\n\n```yaml\nlabels: {family: cache}\n```\n\n## Outcome\n\nI gave up.',
  'Given:\n```json\n{"id": "c1", "quality": 8, "labels": {"family": "cache"}}\n```',
  '---\nstatus: failed\n---\n```yaml\nlabels: {family: cache}\n```',
  'Outcome\n\n- status: failed\n- family: cache',
  'labels: {family: as planned}',
])('no label is read from the report %j', (content) => {
  for (const name of ['ada.json', 'ada.md']) expect(reportsIn(content, name).labels).toEqual([]);
});

test('a report is read beside an echo of its plan', () => {
  expect(
    reportsIn(
      'My plan:\n```yaml\nlabels: {family: cache}\n```\nWhat I built:\n```yaml\nfamily: index\n```',
      'ada.md',
    ).labels,
  ).toEqual(['index']);
});

test.each([
  '# Notes\n\nNothing {here}.',
  'Status: going well\nNext: more',
  '---\ntitle: Notes\n---\nText',
  '```json\n{"name": "x"}\n```',
  '[a link](x)',
  '',
])('the Markdown %j is prose', (content) => {
  expect(poolIn(content, 'notes.md')).toMatchObject({ pool: undefined, diagnostics: [] });
  expect(reportsIn(content, 'notes.md')).toMatchObject({ reports: [], diagnostics: [] });
});

test('the library reads text as it would a file', async () => {
  const agenda = parse(readFileSync('fixtures/cases/agenda.yaml', 'utf8'));
  const { assignments } = await allocate(
    agenda,
    { ada: WRAPPINGS['a fence'](parse(yamlWith('title: x'))) },
    { solver: inProcess() },
  );
  expect(assignments).toMatchObject([{ agent: 'ada', candidate: 'b' }]);
});

test.each([
  ['{"type": "experiment", "status": "failed", "error": "Out of memory"}', 'not_built'],
  ['{"status": "completed", "stats": {}, "result": "A little better."}', 'built'],
  ['{"summary": "Tried it.", "result": "A little better."}', 'built'],
  ['{"type": "result", "is_error": false, "result": "I could not."}', 'unreadable'],
  ['{"error": {"message": "Overloaded"}}', 'unreadable'],
])('the report %s is %s', (content, state) => expect(reportsIn(content).reports).toMatchObject([{ state }]));
