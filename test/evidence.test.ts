// What counts as evidence that two works are one idea, and what is only a guess.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allocate, audit, brief, measure, render } from '../src/index.js';
import { workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { IDEA_AGENDA, IDEAS, judgeBy } from './support/texts.js';
import { edit, round } from './support/works.js';

const CASES = JSON.parse(readFileSync('fixtures/cases/texts.json', 'utf8'));
const FOUR = ['Pool sockets', 'Inline the lexer', 'Prefetch pages', 'Minify styles'];
const ONE_COMPONENT = CASES['one-component'].texts;

const rowsOf = (texts) => texts.map((text, at) => ({ id: `e${at}`, agent: `a${at}`, text }));
const reportsOf = (texts) => texts.map((summary, at) => ({ agent: `a${at}`, summary }));
const poolOf = (...titles) => ({
  candidates: titles.map((title, at) => ({ id: `c${at}`, title, quality: 9 - at })),
});

test.each(Object.entries(CASES))('case %s', (_, { texts, ideas, not }) => {
  const [audited, measured] = [audit(rowsOf(texts)), measure(IDEA_AGENDA, reportsOf(texts))];
  expectValid('audit', audited);
  expectValid('measurement', measured);
  if (ideas) expect([audited.ideas.length, measured.ideas.groups.length]).toEqual([ideas, ideas]);
  else for (const { verdict, sure } of [audited, measured]) expect([verdict, sure]).not.toEqual([not, true]);
});

test.each([
  ['a persona', (text) => `🚀 Speed Demon: ${text}`],
  ['a tag', (text) => `[nightly-tuner] ${text}`],
  ['a numbered opening', (text, at) => `Attempt ${at} of the assigned task. ${text}`],
  ['an opening with no stop', (text) => `This pull request implements the assigned plan to ${text}`],
  [
    'a template',
    (text) => `${text}\n\n## Why\n<!-- Say why this matters -->\n## Testing\n- [x] Unit tests pass locally`,
  ],
  [
    'a result with figures',
    (text, at) => `${text}. Benchmark latency fell by ${at + 3}% on the nightly suite.`,
  ],
  [
    'German function words',
    (_, at) =>
      `Die ${['Abfragen', 'Bilder', 'Seiten', 'Daten'][at]} werden nicht mehr mit dem ${['Puffer', 'Filter', 'Leser', 'Index'][at]}`,
  ],
  ['a ticket key', (_, at) => `Resolve SHOP-${100 + at}`],
])('%s joins no ideas', (_, dress) => expect(audit(rowsOf(FOUR.map(dress))).ideas).toHaveLength(4));

test.each([
  ['one setting with several values', [4, 8, 16, 32].map((n) => `Set the worker count to ${n}`)],
  ['a setting after a tag', [4, 8, 16, 32].map((n, at) => `P${at}a: WorkerCount 2→${n}. ${FOUR[at]}.`)],
  ['one ticket in several words', ['Fix issue #12', 'Resolve #12', 'Address bug 12']],
  ['one short title', FOUR.map((text) => `Query cache\n${text} for every tenant and region`)],
  ['one subject that was merged thrice', [11, 12, 13].map((n) => `Memoise (#${n})`)],
  [
    'a title that the summaries take up',
    ['keys', 'size', 'expiry'].map(
      (what) => `Query cache\nThe cache of each query has its ${what} tuned per tenant and region.`,
    ),
  ],
  [
    'a last sentence after bare numbers',
    [1, 2, 3].map((n) => `Attempt ${n}. Cache query results in memory.`),
  ],
])('%s is one idea', (_, texts) => expect(audit(rowsOf(texts)).ideas).toHaveLength(1));

describe('branches', () => {
  const audited = (name, more = '') =>
    workspace().shell(`source "${resolve('fixtures/cases/branches.sh')}" ${name}\n${more}
      cohort audit --branches 'try/{agent}' --base main -o -`).json;

  test.each(['opening-commit', 'wip', 'copied-commit', 'licence-header'])('case %s has four ideas', (name) =>
    expect(audited(name)).toMatchObject({
      verdict: expect.not.stringMatching('collapsed'),
      ideas: { length: 4 },
    }),
  );

  test('the same lines join what words do not, and the group names the file', () => {
    const result = audited('same-lines');
    expectValid('audit', result);
    expect(result).toMatchObject({
      ideas: [
        { members: ['ada', 'bo', 'cy'], joined_by: expect.arrayContaining(['place']), file: 'lexer.js' },
        {},
      ],
      conflicts: [],
    });
    expect(render(result)).toContain('the same lines of lexer.js');
  });

  test('the place alone makes no sure collapse, and such patches are likely to conflict', () => {
    const result = audited('one-function');
    expect(result).toMatchObject({ sure: false, ideas: { length: 4 }, conflicts: { length: 6 } });
    expect(render(result)).toContain('ada and bo change the same or neighbouring lines of lexer.js');
  });

  test('branches that are copies of each other are one idea', () => {
    const copy = (name) =>
      `fork ${name}; GIT_COMMITTER_NAME=${name} git cherry-pick main..try/ada >/dev/null`;
    expect(audited('copied-commit', `${copy('eli')}`).ideas[0].members).toEqual(['ada', 'eli']);
  });
});

test('in a measurement, alike words over different places are a doubt, and one word over one patch is one idea', () => {
  const changed = (...lines) => ({ ...lines.map((removed) => [{ path: 'a.js', lines: 1, removed }]) });
  const reports = (texts) => ({ ...texts.map((summary) => ({ summary })) });
  const apart = measure(IDEA_AGENDA, reports(ONE_COMPONENT), {
    changes: changed('one()', 'two()', 'three()', 'four()'),
  });
  const same = measure(IDEA_AGENDA, reports(Array(3).fill('wip')), {
    changes: changed('one()', 'one()', 'one()'),
  });
  expect([apart.verdict, apart.sure, same.verdict, same.sure]).toEqual([
    'inconclusive',
    false,
    'collapsed',
    true,
  ]);
});

describe('the place of a patch', () => {
  const measured = (texts, diffs) => round(texts, diffs).measured().json;

  test('groups works whose words are somewhat alike, and asserts no repeat', () => {
    const texts = ['Lexer skips blanks early', 'Lexer interns keywords once', 'Lexer reads bytes directly'];
    const { ideas, verdict } = measured(
      texts,
      ['skipBlanks()', 'internKeywords()', 'readBytes()'].map((code) => edit(10, code)),
    );
    expect([ideas.groups.length, verdict]).toEqual([1, 'inconclusive']);
  });

  test('passes a round only where the texts say something', () => {
    const farApart = [edit(10, 'pool()'), edit(100, 'inline()'), edit(200, 'prefetch()')];
    expect(measured(FOUR.slice(0, 3), farApart).verdict).toBe('healthy');
    expect(measured(['wip', 'tmp', 'checkpoint'], farApart).verdict).toBe('inconclusive');
  });
});

describe('a guess', () => {
  test('says so, names its pairs, and says how to settle them', () => {
    const result = audit(rowsOf(ONE_COMPONENT));
    expect(result.unsure).toEqual(
      Array(3).fill({ a: expect.stringMatching(/^e\d$/), b: expect.any(String), joined: true }),
    );
    for (const printed of [render(result), render(measure(IDEA_AGENDA, reportsOf(ONE_COMPONENT)))])
      expect(printed).toMatch(
        /(?=[^]*(cannot be told|Inconclusive))(?=[^]*Joined: \w+ "double)(?=[^]*--judge)/,
      );
  });

  test('is made where a shared opening is taken for stock and could be the idea', () =>
    expect(
      audit(
        rowsOf(
          ['keep 512 recent entries', 'expire stale rows hourly', 'hash keys by tenant'].map(
            (text) => `Query cache: ${text}`,
          ),
        ),
      ),
    ).toMatchObject({
      verdict: 'inconclusive',
      unsure: { length: 2 },
      sure: false,
    }));

  test('is listed first where it could change the verdict, among at most 50', () => {
    const word = (n) => [...n.toString(5)].map((digit) => 'bcdfg'[digit]).join('a');
    const pairs = Array.from({ length: 120 }, (_, at) => ({
      round: 100 + at,
      text: `${word(at)}x ${word(at)}y ${word(at >> 1)}p ${word(at >> 1)}q`,
    }));
    const { unsure, sure } = audit([
      ...pairs,
      ...rowsOf(ONE_COMPONENT).map((row) => ({ ...row, round: 999 })),
    ]);
    expect([sure, unsure.length, unsure[0].a]).toEqual([false, 50, expect.stringMatching(/^e/)]);
  });

  test('is none where a judge or labels decide', () => {
    const labelled = reportsOf(ONE_COMPONENT).map((report) => ({
      ...report,
      labels: { family: report.agent },
    }));
    for (const result of [
      audit(rowsOf(ONE_COMPONENT), { judge: judgeBy(/./) }),
      measure({ axes: { family: {} } }, labelled),
    ])
      expect(result).toMatchObject({ sure: true, unsure: [] });
  });

  test.each([
    [ONE_COMPONENT, [3, 3]],
    [CASES['other-words'].texts, [3, 3]],
    [FOUR, [3, 3]],
    [
      [...IDEAS.cache, IDEAS.cache[0].replace('the', 'all')],
      [1, 3],
    ],
    [Array(4).fill(FOUR[0]), [1, 1]],
  ])('passes no gate, and fails one only on nearly the same words: %#', (texts, codes) => {
    const files = reportsOf(texts).map((report) => [`r/${report.agent}.json`, report]);
    const { run } = workspace({
      'log.json': rowsOf(texts),
      'agenda.json': IDEA_AGENDA,
      ...Object.fromEntries(files),
    });
    for (const command of ['audit log.json', 'measure agenda.json r'])
      expect(
        ['', ' --fail-if-unsure'].map((flag) => run(`${command} --fail-on-collapse${flag}`).status),
      ).toEqual(codes);
  });

  test('makes an allocation unsure until it is settled', async () => {
    const [near, other] = CASES['other-words'].texts;
    const allocated = (ada, bo) =>
      allocate({ ...IDEA_AGENDA, diversity_bonus: 0 }, { ada: poolOf(...ada), bo: poolOf(...bo) });
    const unsure = await allocated([near], [other]);
    expectValid('allocation', unsure);
    expect(unsure).toMatchObject({ sure: false, unsure: [{ a: 'ada/c0', b: 'bo/c0', joined: false }] });
    expect(render(unsure)).toMatch(/probably no cap broken/);
    expect(await allocated([near], [FOUR[0], other])).toMatchObject({ sure: false, unsure: { length: 1 } });
    expect(await allocated([ONE_COMPONENT[0]], [ONE_COMPONENT[1]])).toMatchObject({
      sure: false,
      objective: { excess: 1 },
    });
  });
});

describe('history', () => {
  const after = async (failed, title, agenda = {}, options = {}) => {
    const history = [failed.map((text) => ({ status: 'discard', text, lesson: 'It was no bottleneck.' }))];
    const allocation = await allocate(
      { ...IDEA_AGENDA, history: { tries: 1 }, ...agenda },
      { ada: poolOf(title) },
      { history, ...options },
    );
    expectValid('allocation', allocation);
    return { allocation, isClosed: allocation.assignments[0].repeats !== undefined };
  };

  test.each([
    ['Increase the worker count', 'Reduce the worker count', false],
    ['Increase the worker count', 'Raise the worker count to 16', false],
    ['Increase the worker count', ' increase the  worker count. ', true],
    ['Worker count from 4 to 8', 'Worker count from 4 to 2', false],
    ['Add a query result cache', 'Remove the query result cache', false],
    ['Cache query results', 'Disable the cache of query results', false],
    ['Drop stop words before the ranking', IDEAS.stop[1], false],
  ])('after %j, %j is closed: %s', async (failed, title, isClosed) => {
    expect((await after([failed], title)).isClosed).toBe(isClosed);
    expect((await after([failed], title, {}, { judge: judgeBy(/./) })).isClosed).toBe(true);
    expect(audit(rowsOf([failed, title])).ideas).toHaveLength(1);
  });

  test.each(ONE_COMPONENT.slice(1))(
    'leaves %j open after an unsure match, and its work order quotes that',
    async (title) => {
      const { allocation, isClosed } = await after([ONE_COMPONENT[0]], title);
      expect([isClosed, allocation.objective.excess]).toEqual([false, 0]);
      expect(brief(allocation, { agent: 'ada' })).toMatch(
        /similar.*did not help.*double the starting.*no bottleneck/,
      );
    },
  );

  test('makes an allocation unsure by such a match, while avoid takes nearly the same words', async () => {
    const [first, second] = ONE_COMPONENT;
    expect((await after([first], second)).allocation).toMatchObject({
      sure: false,
      unsure: [{ a: 'ada/c0', b: '1' }],
    });
    expect((await after([FOUR[0]], second, { avoid: [first] })).isClosed).toBe(false);
    expect(await after([FOUR[0]], IDEAS.cache[0], { avoid: [IDEAS.cache[1]] })).toMatchObject({
      isClosed: true,
      allocation: { sure: false },
    });
  });
});
