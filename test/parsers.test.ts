// Our own parsers, held to the reference parsers and fed noise. RUNS=200 makes this a fuzzer.
import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { readDiff } from '../src/changes/diff.js';
import { readLog } from '../src/history/log/log.js';
import { readJudgement } from '../src/ideas/judge/judgement.js';
import { json, yaml } from '../src/output/data.js';
import { largeResult } from '../src/parse/syntax/large-result.js';
import { looseJson } from '../src/parse/syntax/loose-json.js';
import { parseYaml } from '../src/parse/syntax/yaml.js';
import { seeded } from './support/awkward.js';
import { agendaIn, excerpt, poolIn, reportsIn } from './support/reading.js';
import { WRAPPINGS } from './support/wrappings.js';

const TRAPS = [
  'no',
  'Y',
  'on',
  'null',
  '~',
  '1e3',
  'e3',
  '1:30',
  '0o7',
  '1_000',
  '2026-01-02',
  '<<',
  '=',
  '__proto__',
  '',
  ' a',
  'a: b',
  'a #b',
  '\u0085',
  '\u2028',
  '\u007f',
  '\ufeff',
  '##[x',
  'k'.repeat(1100),
];
const text = fc.oneof(fc.constantFrom(...TRAPS), fc.string(), fc.string({ unit: 'binary', maxLength: 4 }));
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.constantFrom(null, true, 0, -1.5, 1e-7, 1.5e-9, 1e21), fc.integer()),
    fc.array(tie('data'), { maxLength: 3 }),
    fc.dictionary(text, tie('data'), { maxKeys: 3 }),
  ),
}));
const document = data.map((value) => JSON.parse(JSON.stringify({ top: value })));

const NOISE = [
  '{',
  '}',
  '[',
  ']',
  '"',
  "'",
  ':',
  ': ',
  ',',
  '\n',
  '\n  ',
  '\n- ',
  '- ',
  ' ',
  '\t',
  '\\',
  '#',
  ' #',
  '//',
  '/*',
  '```',
  '\n---\n',
  '*a',
  '&a ',
  '!',
  '!!map ',
  '<<: ',
  '? ',
  '|',
  '>',
  '%',
  '(',
  '<think>',
  '</think>',
  '\u00a0',
  'null',
  '1.0',
  '8,5',
  'x',
  'labels: ',
  'candidates',
  '\u001b[',
];
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom('', ...NOISE)), { maxLength: 4 });
const mutated = (original, changes) =>
  changes.reduce(
    (now, [at, drop, insert]) =>
      now.slice(0, at % (now.length + 1)) + insert + now.slice((at % (now.length + 1)) + drop),
    original,
  );

const SAMPLE = {
  round: 3,
  status: 'done',
  labels: { family: 'x' },
  candidates: [
    {
      id: 'a',
      summary: 'Two words, and more',
      quality: 8.5,
      labels: { family: 'cache' },
      tags: [['x'], [], null],
      review: { passed: true },
    },
    { id: 'b', quality: -2 },
  ],
};
const AGENDA = {
  agents: { ada: { planned: { family: 'x' } } },
  axes: { family: { cap: '50%', categories: ['x', 'y'], caps: { x: 1 }, aliases: { y: ['z'] } } },
  targets: [{ min: 1, match: { family: 'x' } }],
  quality: { scale: [0, 1] },
};

test('the lenient JSON parser agrees with JSON.parse on valid JSON', () =>
  fc.assert(
    fc.property(document, fc.constantFrom(0, 2), (value, indent) => {
      const { field } = looseJson(excerpt(JSON.stringify(value, null, indent)));
      expect([field.value, field.origin.findings]).toEqual([value, []]);
    }),
    seeded(300),
  ));

test.each([0, 500, 501, 700])('JSON that we write reads back the same, with a list of %i', (length) => {
  const value = {
    first: 1,
    list: Array.from({ length }, (_, index) => ({ index, text: '##[\u009b' })),
    last: [],
  };
  expect(JSON.parse(json(value))).toEqual(value);
  expect(json(value)).not.toMatch(/##\[|\u009b/);
});

test('YAML that we write reads back the same under 1.1, under 1.2, and by our own reader', () =>
  fc.assert(
    fc.property(document, (value) => {
      const written = yaml(value);
      expect(written).not.toMatch(/[\u007f-\u009f\u2028\u2029]|: \d+e[+-]/);
      // The yaml package merges even a quoted "<<" under 1.1, which the specification does not.
      for (const version of written.includes('"<<"') ? ['1.2'] : ['1.1', '1.2'])
        expect(parse(written, { version })).toEqual(value);
      expect(parseYaml(excerpt(written)).fields[0].value).toEqual(value);
    }),
    seeded(300),
  ));

test('no damage to a file crashes a reader, or loses an agent in silence', () =>
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(WRAPPINGS)), edits, (wrap, changes) => {
      const damaged = (sample) =>
        Buffer.from(mutated(Buffer.from(wrap(sample)).toString('latin1'), changes), 'latin1');
      const { pool, warnings } = poolIn(damaged(SAMPLE));
      expect(pool.state === 'read' || warnings.length > 0).toBe(true);
      expect(reportsIn(damaged(SAMPLE)).reports).not.toEqual([]);
      const { agenda, diagnostics } = agendaIn(damaged(AGENDA));
      expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(agenda === undefined);
    }),
    seeded(1500),
  ));

test('no damage to a diff crashes its reader', () => {
  const diff =
    'diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1,2 +1 @@\n-a\n b\ndiff --git "a/\\303\\251" b/y\nrename from "\\303\\251"\nrename to y\n';
  fc.assert(
    fc.property(edits, (changes) => {
      const read = readDiff(Buffer.from(mutated(diff, changes)));
      expect(
        Array.isArray(read) ? read.every(({ path }) => typeof path === 'string') : read.code === 'bad_diff',
      ).toBe(true);
    }),
    seeded(500),
  );
});

test('a large YAML result is read in batches, to the same value', () => {
  const entries = Array.from({ length: 1050 }, (_, index) => ({
    index,
    nested: [{ text: 'x '.repeat(600) }],
  }));
  const value = { format: 'cohort/allocation', entries, empty: [], map: { list: [1, 2] } };
  expect(largeResult(excerpt(yaml(value))).fields[0].value).toEqual(value);
  expect(largeResult(excerpt(`${yaml(value)}broken: [`))).toBeNull();
});

test('no damage to a log or a transcript crashes its reader', () => {
  const rows = [
    { id: 1, agent: 'a', description: 'One, "two"' },
    { id: 2, agent: 'b', description: 'Three' },
  ];
  const logs = [
    'id,description\n1,"a\nb"\n2,c\n',
    readFileSync('fixtures/log/results.tsv', 'utf8'),
    stringify(rows),
    JSON.stringify(rows),
    rows.map((row) => JSON.stringify(row)).join('\n'),
  ];
  const transcripts = readdirSync('fixtures/cases/envelopes', { recursive: true })
    .filter((name) => name.endsWith('ada.json'))
    .map((name) => readFileSync(`fixtures/cases/envelopes/${name}`, 'utf8'));
  fc.assert(
    fc.property(
      fc.constantFrom(...logs),
      fc.constantFrom(...transcripts),
      edits,
      (log, transcript, changes) => {
        const read = readLog({ name: 'log', bytes: Buffer.from(mutated(log, changes)) }, {});
        expect(read.log === null).toBe(read.diagnostics.some(({ severity }) => severity === 'error'));
        const { pool, warnings } = poolIn(mutated(transcript, changes));
        expect(pool.state === 'read' || warnings.length > 0).toBe(true);
        expect(
          readJudgement(
            {
              name: 'answer',
              bytes: Buffer.from(mutated('{"ideas": [{"name": "a", "plans": [1, 2]}]}', changes)),
            },
            { id: 'q', works: Array(3).fill({ text: '' }) },
          ),
        ).toSatisfy(
          (answer) =>
            'failure' in answer || answer.every(({ members }) => members.every((member) => member < 3)),
        );
      },
    ),
    seeded(500),
  );
});
