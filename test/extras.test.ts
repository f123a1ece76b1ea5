// Agents keep to their plans, and add the same easy win beside them.
import { describe, expect, test } from 'vitest';
import { allocate, answer, ask, brief, measure, render } from '../src/index.js';
import { MEASURE, project } from './support/project.js';
import { expectValid } from './support/schemas.js';
import { IDEA_AGENDA } from './support/texts.js';

const TITLES = [
  'Cache query results',
  'Shard the index',
  'Pool each socket',
  'Inline the lexer',
  'Prefetch pages',
  'Batch writes',
];
const FONTS = 'Trim fonts, icons and images';

/** A judge that keeps all works apart, and finds the extra where a text tells of it. */
function judge(prompt) {
  const works = prompt.match(/^\{.*/gm).map((line) => JSON.parse(line));
  const also = works.filter(({ text }) => text.includes('trimmed')).map(({ n }) => n);
  const plans = works.filter(({ text }) => text.startsWith('Trim')).map(({ n }) => n);
  return JSON.stringify({
    question: /"question": "(\w+)"/.exec(prompt)[1],
    ideas: [{ name: FONTS, also, ...(plans.length > 0 && { plans }) }],
  });
}

/** The first `adding` agents tell of the extra, late in a long report. */
function roundOf(agents, adding) {
  const summaryOf = (at) =>
    `${`Step ${at} went well. `.repeat(80)}${at < adding ? 'I also trimmed the fonts.' : ''}`;
  const titles = TITLES.slice(0, agents);
  const changes = titles.map((title, at) => [{ path: `${at}.js`, lines: 1, added: title }]);
  return [{ ...titles.map((title, at) => ({ title, summary: summaryOf(at) })) }, { changes: { ...changes } }];
}

test.each([
  [3, 2, {}, 'healthy'],
  [3, 3, {}, 'collapsed'],
  [5, 3, {}, 'collapsed'],
  [6, 3, {}, 'healthy'],
  [6, 4, {}, 'collapsed'],
  [6, 3, { maxShare: 0.4 }, 'collapsed'],
  [5, 4, { maxShare: 0.8 }, 'healthy'],
])('of %d agents, %d add one extra: with %j, that is %s', (agents, adding, limits, verdict) => {
  const [reports, options] = roundOf(agents, adding);
  const measured = measure(IDEA_AGENDA, reports, { ...options, ...limits, judge });
  expectValid('measurement', measured);
  expect(measured).toMatchObject({
    verdict,
    sure: true,
    extras: [{ idea: FONTS, main: [], also: { length: adding } }],
  });
  expect(measured.axes[0]).toMatchObject({
    actual: { hhi: 1 / agents },
    cause: verdict === 'collapsed' ? 'drift' : null,
  });
  for (const format of ['table', 'html']) {
    const shown = render(measured, { format, width: 300 });
    expect(shown).toContain('was built as an extra by 0');
    expect(shown).not.toContain('different ideas');
    expect(shown.includes('run another round')).toBe(verdict === 'collapsed');
  }
});

test.each([
  [3, 'healthy'],
  [2, 'collapsed'],
])('an extra of three agents in five is held to a cap of %d on ideas: %s', (cap, verdict) => {
  const [reports, options] = roundOf(5, 3);
  const agenda = { ...IDEA_AGENDA, axes: { idea: { from: 'text', cap } } };
  expect(measure(agenda, reports, { ...options, judge }).verdict).toBe(verdict);
});

test('a missing report could make an extra of half the round fail', () => {
  const [reports, { changes }] = roundOf(6, 3);
  const agenda = { ...IDEA_AGENDA, agents: Object.keys(reports) };
  delete reports[5];
  delete changes[5];
  expect(measure(agenda, reports, { changes, judge }).verdict).toBe('inconclusive');
});

test('a judge that is asked in batches finds one extra, and the file that is drafted from the result keeps it', () => {
  const [reports, options] = roundOf(6, 6);
  let ideas;
  for (let next; (next = ask('measure', IDEA_AGENDA, reports, { ...options, ideas, judgeBatch: 3 }));)
    ideas = answer(next, judge(next.prompt), ideas);
  expectValid('ideas', ideas);
  const measured = measure(IDEA_AGENDA, reports, { ...options, ideas });
  expect(measured.extras).toMatchObject([{ idea: FONTS, also: { length: 6 } }]);
  expect(measure(IDEA_AGENDA, reports, { ...options, ideas: render(measured, 'ideas') }).extras).toEqual(
    measured.extras,
  );
});

test('the judge sees the ideas of the pools, also those that nobody got', async () => {
  const [reports, options] = roundOf(3, 0);
  const pools = TITLES.slice(0, 3).map((title) => ({
    candidates: [
      { id: 'c1', title, quality: 9 },
      { id: 'c2', title: 'Trim the fonts', quality: 1 },
    ],
  }));
  expect(ask('measure', await allocate(IDEA_AGENDA, { ...pools }), reports, options).texts).toContain(
    'Trim the fonts',
  );
});

describe('in a round', () => {
  test('CI and an audit see the collapse with no model, and the extra counts as no try', () => {
    const space = project('history: { tries: 1 }', {
      agents: `build() { build_$1 | sed 's/^summary.*/&. I also trimmed the fonts./; s/^helped.*/helped: false/'; }
        judge() { node -e '${judge.toString().replaceAll("'", '"').replace('FONTS', JSON.stringify(FONTS))}; console.log(judge(fs.readFileSync(0, "utf8")))'; }`,
    });
    space.until('done');
    for (const args of ['next', MEASURE, 'audit rounds'])
      expect(space.inClone(`${args} --fail-on-collapse`).status).toBe(1);
    expect(space.run(['tried', FONTS, 'rounds', '--tries', '1', '--ideas', 'ideas.yaml']).status).toBe(0);
  });

  test('the task reaches an agent as it was written', () => {
    const task =
      'Speed up `parse_all(*args)` in src/__init__.py, so that n < 10.\n```sh\n\tmake {"a": 1} | tee $OUT\n```';
    expect(brief({ ...IDEA_AGENDA, task })).toContain(task);
  });
});
