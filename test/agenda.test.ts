import { expect, test } from 'vitest';
import { keyOf } from '../src/base/spelling.js';
import { seats } from '../src/round/agenda.js';
import { agendaIn, poolIn } from './support/reading.js';

const withAxis = (settings, rest = '') => `axes:\n  family:\n    ${settings}\n${rest}`;

test.each([
  [withAxis('capp: 2'), 'unknown_key', 3, 5, /Did you mean "cap"/],
  [withAxis('cap: 2', 'target: []'), 'unknown_key', 4, 1, /Did you mean "targets"/],
  ['{\n  "axes": {"family": {"wieght": 1}}\n}', 'unknown_key', 2, 23, /Did you mean "weight"/],
  ['round: 1', 'missing_key', 1, 1, /"axes"/],
  ['axes: [family]', 'bad_value', 1, 7, /must be a map/],
  [withAxis('cap: 1.0'), 'ambiguous_amount', 3, 10, /Write 1 or "100%"/],
  ['{"axes": {"family": {"cap": 1.0}}}', 'ambiguous_amount', 1, 29, /Write 1 or "100%"/],
  [withAxis('cap: 2.5'), 'bad_amount', 3, 10, /"34%"/],
  [withAxis('cap: 120%'), 'bad_amount', 3, 10, /100%/],
  [withAxis('cap: -1'), 'bad_value', 3, 10, /at least 0/],
  [withAxis('cap: two'), 'bad_value', 3, 10, /"34%"/],
  [withAxis('cap: 1\n    cap: 2'), 'duplicate_key', 4, 5, /lines 3 and 4/],
  [withAxis('categories: [a_b, A-B]'), 'named_twice', 3, 23, /same as "a_b"/],
  [withAxis('{categories: [x, y], aliases: {x: [y]}}'), 'named_twice', 3, 36, /alias "y"/],
  [withAxis('{categories: [cache], caps: {cahce: 1}}'), 'no_such_category', 3, 41, /Did you mean "cache"/],
  [
    withAxis('cap: 2', 'targets:\n  - {min: 1, distinct: famly}'),
    'no_such_axis',
    5,
    24,
    /Did you mean "family"/,
  ],
  [withAxis('cap: 2', 'targets:\n  - {min: 1}'), 'target_kind', 5, 5, /either/],
  [withAxis('cap: 2', 'require: [reveiw]'), 'bad_choice', 4, 11, /Did you mean "review"/],
  [withAxis('cap: 2', 'quality: {scale: [5, 5]}'), 'bad_scale', 4, 18, /rise/],
  [withAxis('cap: 2', 'agents: [ada, ada]'), 'named_twice', 4, 15, /agent "ada"/],
  [withAxis('cap: 2', 'agents: [ada, Ada]'), 'named_twice', 4, 15, /"Ada" is the same as "ada"/],
  [withAxis('cap: 2', 'agents: {ada: {}, ADA: {}}'), 'named_twice', 4, 19, /"ADA" is the same as "ada"/],
  [withAxis('cap: 2', 'version: 2'), 'bad_value', 4, 10, /must be 1/],
  [withAxis('cap: 2', '---\ntargets: []'), 'two_documents', 5, 1, /Keep one/],
  [withAxis('categories: [a, b'), 'yaml_syntax', 3, 22, /Invalid YAML/],
  ['{"axes": {"family": {"cap": 2}', 'cut_off', 1, 31, /cut off/],
])('%j is refused as %s, with its place', (content, code, line, column, message) => {
  const { agenda, diagnostics } = agendaIn(content);
  expect(agenda).toBeUndefined();
  expect(diagnostics).toContainEqual(
    expect.objectContaining({
      severity: 'error',
      code,
      line,
      column,
      message: expect.stringMatching(message),
    }),
  );
});

test.each([
  ['29%', 100, 29],
  ['0.29', 100, 29],
  ['0.57', 100, 57],
  ['33.4%', 3, 1],
  ['1%', 8, 1],
  ['100%', 8, 8],
  ['1', 8, 1],
  ['0', 8, 0],
  ['"2"', 8, 2],
  ['12,5 %', 16, 2],
])('the cap %s of %i agents is %i', (cap, size, expected) => {
  expect(seats(agendaIn(withAxis(`cap: ${cap}`)).agenda.axes[0].cap, size)).toBe(expected);
});

test('keys match as labels do, and names stay as spelled', () => {
  const { agenda, warnings } = agendaIn(
    '$schema: s\nx-note: 1\nRound: 1.10\nEnabled: no\nAgents: [007]\nAXES:\n  family: {Max-HHI: 0.5, Categories: [no, 1.10, null]}',
  );
  expect(warnings).toEqual([]);
  expect(agenda).toMatchObject({
    round: '1.10',
    enabled: false,
    axes: [{ limits: { max_hhi: 0.5 }, categories: new Set(['no', '1.10', 'null']) }],
  });
  expect([...agenda.roster.keys()]).toEqual(['007']);
});

test.each([
  ['Reward Shaping', 'reward_shaping', true],
  ['ｒｅｗａｒｄ', 're-ward', true],
  ['ИНДЕКС', 'индекс', true],
  ['top 1-2', 'top_1_2', true],
  ['1-2', '12', false],
  ['C++', 'C#', false],
  ['café', 'cafe', false],
])('%s and %s are one category: %s', (a, b, same) => expect(keyOf(a) === keyOf(b)).toBe(same));

test.each([
  ['REWARD FIX', 'reward_shaping', []],
  ['None', 'none', []],
  ['TBD', null, ['no_label']],
  ['Same as planned', null, ['no_label']],
  ['reward_shapping', null, ['unlisted_label']],
])('in a pool, the label %s is %s', (family, label, codes) => {
  const agenda = {
    axes: { family: { categories: ['reward_shaping', 'none'], aliases: { reward_shaping: ['reward fix'] } } },
  };
  const read = poolIn(
    JSON.stringify({ candidates: [{ id: 'a', quality: 1, labels: { family } }] }),
    'ada.json',
    agenda,
  );
  expect([read.candidates[0].labels, read.codes]).toEqual([[label], codes]);
});

test('a fenced agenda may end in a text of several paragraphs, and nothing else may follow it', () => {
  const fenced = '```yaml\naxes: {family: {}}\ntask: |\n  Make it faster.\n\n  Keep: the tests.\n```\n';
  expect(agendaIn(fenced).agenda.task).toBe('Make it faster.\n\nKeep: the tests.');
  expect(agendaIn(`${fenced}  cap: 2\n`).agenda).toBeUndefined();
});
