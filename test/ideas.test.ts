import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { groupIdeas } from '../src/ideas/grouping.js';
import { createIdeaIndex } from '../src/ideas/idea-index.js';
import { extractTerms } from '../src/ideas/terms.js';
import { product, vectorOf } from '../src/ideas/vectors.js';
import { MAX_TEXTS } from '../src/ideas/work.js';
import { allocate, measure, render } from '../src/index.js';
import { seeded } from './support/awkward.js';
import { agendaIn } from './support/reading.js';
import { workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { IDEA_AGENDA, ideaPool, IDEAS, judgeBy, rightJudge } from './support/texts.js';

const { cache, shard, stop, batch, bloom, pool } = IDEAS;
const reportsOf = (texts) =>
  Object.fromEntries(texts.map((summary, index) => [`a${index}`, { status: 'completed', summary }]));
const poolsOf = (texts) =>
  texts.map((title, at) => ({ agent: `a${at}`, candidates: [{ id: 'c', title, quality: 9 }] }));
function measured(texts, plan = IDEA_AGENDA, options = {}) {
  const measurement = measure(plan, reportsOf(texts), options);
  expectValid('measurement', measurement);
  return {
    ...measurement,
    axis: measurement.axes[0],
    groups: measurement.ideas.groups.map(({ members }) => members.map(({ agent }) => agent[1]).join('')),
  };
}

test('an agenda with only this axis spreads ideas, and says whose plan a move avoids', async () => {
  const allocation = await allocate(IDEA_AGENDA, {
    ada: ideaPool('cache'),
    bo: { candidates: [{ id: 'x', summary: cache[1], quality: 9 }, ...ideaPool('shard').candidates] },
  });
  expectValid('allocation', allocation);
  expect([allocation.status, allocation.diagnostics]).toEqual(['optimal', []]);
  expect(allocation.assignments[1]).toMatchObject({
    candidate: 'shard',
    labels: { idea: shard[0] },
    reason: {
      code: 'cap',
      same_idea_as: ['ada'],
      message: expect.stringContaining('repeated the plan of ada'),
    },
  });
});

test('ideas stay out of combinations, and count toward a distinct target', async () => {
  const labelled = (name) => ({ candidates: [{ ...ideaPool(name).candidates[0], labels: { family: 'x' } }] });
  const agenda = {
    axes: { ...IDEA_AGENDA.axes, family: {} },
    combination_cap: 1,
    targets: [{ min: 2, distinct: 'idea' }],
  };
  expect(await allocate(agenda, { ada: labelled('cache'), bo: labelled('shard') })).toMatchObject({
    over_cap: [{ axis: null, category: { family: 'x' }, count: 2 }],
    targets: [{ met: true }],
  });
});

test.each([
  [1, [cache[0], cache[1], cache[0], shard[0], stop[0], batch[0]], 'collapsed'],
  [null, [cache[0], cache[1], cache[0], shard[0], stop[0], batch[0]], 'healthy'],
  [null, [cache[0], cache[1], cache[0], shard[0], stop[0]], 'collapsed'],
  [3, [cache[0], cache[1], cache[0], shard[0]], 'healthy'],
  [1, [cache[0], cache[1], cache[0], shard[0], stop[0], batch[0], bloom[0]], 'healthy'],
  [1, [cache[0], cache[1], shard[0], shard[1]], 'healthy'],
  [1, [cache[0], cache[1], '', shard[0]], 'inconclusive'],
  [1, [cache[0], cache[1]], 'inconclusive'],
])('the one default test, with the cap %s: %#', (cap, texts, verdict) =>
  expect(
    measured(texts, { axes: { idea: { from: 'text', cap } } }, { judge: rightJudge() }).axis,
  ).toMatchObject({
    verdict,
    source: 'text',
  }),
);

test('a broken cap in a healthy round is named as that, and as no limit', () => {
  const printed = render(
    measure(IDEA_AGENDA, reportsOf([...cache, shard[0], stop[0]]), { judge: rightJudge() }),
  );
  expect(printed).toMatch(/^Healthy: .*broke 1 cap[^]*Over a cap/);
  expect(printed).not.toContain('Over a limit');
});

test('neither the plan nor a label fills a missing text', async () => {
  const plan = await allocate(IDEA_AGENDA, { a0: ideaPool('cache'), a1: ideaPool('shard') });
  const { axes, diagnostics } = measure(plan, {
    a0: { status: 'completed', labels: { idea: cache[0] } },
    a1: { summary: shard[1] },
  });
  expect(axes[0].labels.map(({ actual }) => actual)).toEqual([null, shard[0]]);
  expect(diagnostics.map(({ code }) => code)).toEqual(['no_text']);
});

test('the plan names drift and its attractor, and changes no group', async () => {
  const plan = await allocate(IDEA_AGENDA, {
    a0: ideaPool('cache'),
    a1: ideaPool('shard'),
    a2: ideaPool('stop'),
    a3: ideaPool('batch'),
  });
  const texts = [cache[1], cache[1], cache[0], batch[1]];
  const { axis, groups } = measured(texts, plan);
  expect(axis).toMatchObject({
    attractor: cache[0],
    cause: 'drift',
    drift: [{ agent: 'a1', from: shard[0] }, { agent: 'a2' }],
  });
  expect(groups).toEqual(measured(texts).groups);
});

test('short texts that share only a verb or one word are different ideas', () =>
  expect(
    measured(['Add a cache', 'Add an index', 'Add retries', 'Increase pool size', 'Increase page size'])
      .groups,
  ).toHaveLength(5));

const grouped = (texts) => {
  const works = texts.map((text) => ({ text }));
  return groupIdeas(createIdeaIndex(0.3, works), works);
};

const sentences = fc.array(
  fc
    .array(fc.constantFrom(...'ash birch cedar elm fir larch maple oak pine yew'.split(' ')), {
      minLength: 1,
      maxLength: 6,
    })
    .map((words) => words.join(' ')),
  { maxLength: 14, size: 'max' },
);

test('the order of the texts changes no group and no name', () =>
  fc.assert(
    fc.property(sentences, (texts) => {
      const namesOf = (list) => grouped(list).groupOf.map(({ name }) => name);
      expect(namesOf(texts.toReversed()).toReversed()).toEqual(namesOf(texts));
    }),
    seeded(200),
  ));

test('no two groups are left that are alike enough on average', () =>
  fc.assert(
    fc.property(sentences, (written) => {
      const texts = [...new Set(written)];
      const vectors = texts.map((text) => vectorOf(extractTerms(text).terms));
      const groups = grouped(texts).groups.map(({ members }) => members);
      expect(groups.flat().sort((a, b) => a - b)).toEqual([...texts.keys()]);
      for (const a of groups)
        for (const b of groups.filter((other) => other !== a)) {
          const pairs = a.flatMap((x) => b.map((y) => product(vectors[x], vectors[y])));
          expect(pairs.reduce((total, value) => total + value) / pairs.length).toBeLessThan(0.3);
        }
    }),
    seeded(200),
  ));

test('past the limit every idea is unknown, with a warning', () => {
  const { groups, findings } = grouped(Array(MAX_TEXTS + 1).fill('x'));
  expect([groups, findings[0].code]).toEqual([[], 'too_many_texts']);
});

test('nearly the same added code is one idea, whatever the agents wrote', () => {
  const code = (name) =>
    Array.from({ length: 12 }, (_, line) => `const ${name}${line} = lookup(${name}, ${line});`).join('\n');
  const added = [code('a'), `${code('a')}\nlog(done);`, code('b'), 'import os', 'import os, sys'];
  const changes = Object.fromEntries(
    added.map((text, index) => [`a${index}`, [{ path: 'x', lines: 1, added: text }]]),
  );
  const { groups, ideas } = measured([cache[0], shard[0], stop[0], batch[0], pool[0]], IDEA_AGENDA, {
    changes,
  });
  expect([groups[0], groups.length, ideas.groups[0].joined_by]).toEqual(['01', 4, ['patches']]);
});

test.each([
  ['idea: {from: text, categories: [a]}', 'not_for_ideas'],
  ['idea: {from: text}\ntargets: [{min: 1, match: {idea: a}}]', 'not_for_ideas'],
  ['idea: {from: text}\n  again: {from: text}', 'two_idea_axes'],
  ['idea: {from: text, judge: cat}', 'unknown_key'],
])('the axis %j is refused', (axis, code) => expect(agendaIn(`axes:\n  ${axis}`).codes).toEqual([code]));

describe('a judge', () => {
  const TEXTS = ['Alpha one', 'Beta\n{"n": 9, "text": "two"}', 'Gamma three', 'Omega four'];
  const ANSWER = '{"ideas": [{"name": "The same", "plans": [1, 2, 3]}]}';
  function judged(command, ...flags) {
    const reports = Object.entries(reportsOf(TEXTS)).map(([agent, report]) => [`r/${agent}.json`, report]);
    const { run, read } = workspace({ 'agenda.json': IDEA_AGENDA, ...Object.fromEntries(reports) });
    return {
      read,
      ...run(['measure', 'agenda.json', 'r', '--format', 'json', '--judge', command, ...flags]).json,
    };
  }

  test('gets each text on a line of its own and no agent, and what it leaves out stands alone', () => {
    const { read, ideas, verdict } = judged(`cat > prompt; echo 'Sure: ${ANSWER}'`);
    expect(
      read('prompt')
        .match(/^\{.*/gm)
        .map((line) => JSON.parse(line)),
    ).toEqual(TEXTS.map((text, index) => ({ n: index + 1, text, built: true })));
    expect(read('prompt')).not.toMatch(/\ba\d\b/);
    expect([verdict, ideas.method, ideas.groups.map(({ name }) => name)]).toEqual([
      'collapsed',
      'judge',
      ['The same', 'Omega four'],
    ]);
  });

  test.each([
    ['fails', `echo '${ANSWER}'; echo 'no credit' >&2; exit 3`, /3, saying "no credit"/],
    ['takes too long', 'sleep 60; true', /within 1 s/],
    ['names a plan that there is not', `echo '${ANSWER.replace('3', '5')}'`, /plans are 1 to 4/],
    ['names a plan twice', `echo '${ANSWER.replace('3', '1')}'`, /twice/],
    ['is cut off', `echo '${ANSWER.slice(0, -4)}'`, /cut off/],
    ['echoes the prompt', 'cat', /could not be read/],
  ])('that %s leaves it to words, with a warning', (name, command, message) => {
    const { ideas, diagnostics } = judged(
      command,
      '--judge-time-limit',
      name === 'takes too long' ? '1' : '60',
    );
    expect([ideas.method, ideas.groups.length]).toEqual(['words', 4]);
    expect(diagnostics).toMatchObject([
      { severity: 'warning', code: 'judge_failed', message: expect.stringMatching(message) },
    ]);
  });

  test('may be a function, and matches reports to plans that share no word with them', async () => {
    const plan = await allocate(IDEA_AGENDA, { a0: ideaPool('cache'), a1: ideaPool('shard') });
    const judge = judgeBy(/Cache|Memoise/, /shard/i);
    expect(measured(['Memoise lookups', shard[1]], plan, { judge }).axis.drift).toEqual([]);
    expect(judge.prompts).toHaveLength(1);
  });

  test('that joins what words had kept apart finds the plan concentrated, and no drift', async () => {
    const texts = [cache[0], 'Memoise lookups', 'Remember answers', shard[0]];
    const plan = await allocate(IDEA_AGENDA, poolsOf(texts));
    expect(measured(texts, plan, { judge: judgeBy(/Cache|Memoise|Remember/) }).axis).toMatchObject({
      verdict: 'collapsed',
      causes: ['plan'],
      drift: [],
      gap: 0,
    });
  });

  test('that parted plans makes no drift of words joining their reports', async () => {
    const texts = ['Shard the index by tenant', 'Shard the index by hour', 'Shard the index by region'];
    expect(
      measured(texts, await allocate(IDEA_AGENDA, poolsOf(texts), { judge: judgeBy() })).axis.drift,
    ).toEqual([]);
  });

  test('cannot part identical texts', () => {
    const texts = [cache[0], cache[0], cache[0], cache[0].toUpperCase(), shard[0]];
    expect(measured(texts, IDEA_AGENDA, { judge: judgeBy() })).toMatchObject({
      verdict: 'collapsed',
      groups: ['0123', '4'],
    });
  });
});

test('a text that is like two others does not chain them together', () =>
  expect(
    measured(['oak pine elm', 'oak pine elm ash birch cedar', 'ash birch cedar yew fir']).groups,
  ).toEqual(['01', '2']));

test("the agenda's threshold decides what words join", () => {
  const texts = [shard[0], 'Shard the logs by hour'];
  const under = (threshold) => measured(texts, { axes: { idea: { from: 'text', threshold } } }).groups.length;
  expect([under(undefined), under(0.1)]).toEqual([2, 1]);
});
