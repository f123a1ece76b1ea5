// Where works add up, each agent gets a share of the ideas, and all that passes ends on one branch.
import { describe, expect, test } from 'vitest';
import { allocate, brief, measure, render } from '../src/index.js';
import { CHECKED, fatesOf, MEASURE, project } from './support/project.js';
import { expectValid } from './support/schemas.js';

const AGENDA = { axes: { idea: { from: 'text', cap: 1 } }, quality: { scale: [0, 10] }, works: 'add_up' };
const CACHE = 'Cache query results';
const SHARD = 'Shard the index';
const FONTS = 'Subset each font';
const SOCKETS = 'Pool the sockets';
const LEXER = 'Inline the lexer';

/** Each plan is its title, its quality, and any other keys. */
const pool = (...plans) => ({
  candidates: plans.map(([title, quality, more], at) => ({ id: `c${at + 1}`, title, quality, ...more })),
});
const sharesOf = ({ assignments }) =>
  assignments.map((first) => [first, ...(first.dealt ?? [])].map(({ title }) => title));

describe('dealing', () => {
  const POOLS = {
    ada: pool([CACHE, 10], [FONTS, 7], [LEXER, 1, { summary: 'Details that ada alone knows.' }]),
    bo: pool([SHARD, 9], [FONTS, 6], [SOCKETS, 5]),
  };

  test('gives each idea to one agent that proposed it, smallest share first, whatever max_loss says', async () => {
    const allocation = await allocate({ ...AGENDA, quality: { scale: [0, 10], max_loss: 0 } }, POOLS);
    expectValid('allocation', allocation);
    expect(sharesOf(allocation)).toEqual([
      [CACHE, FONTS, LEXER],
      [SHARD, SOCKETS],
    ]);
    expect(render(allocation, 'table')).toContain(`bo, c3: ${SOCKETS}`);
  });

  test.each([
    [7, 8, [[CACHE], [SHARD, FONTS]]],
    [7, 7, [[CACHE, FONTS], [SHARD]]],
  ])('breaks a tie by rating, and then by id: %d against %d', async (ada, bo, shares) => {
    const pools = { bo: pool([SHARD, 9], [FONTS, bo]), ada: pool([CACHE, 9], [FONTS, ada]) };
    expect(sharesOf(await allocate(AGENDA, pools))).toEqual(shares);
  });

  test('passes over what is rejected, avoided or forbidden', async () => {
    const pools = {
      ada: pool([CACHE, 9], [FONTS, 8, { review: { passed: false } }], [LEXER, 7], [SHARD, 6], [SOCKETS, 5]),
    };
    const allocation = await allocate({ ...AGENDA, avoid: [LEXER] }, pools, { forbid: { ada: 'c4' } });
    expect(sharesOf(allocation)).toEqual([[CACHE, SOCKETS]]);
  });

  test('breaks no cap on another axis, where an agent counts once in a category', async () => {
    const inLayer = (layer) => ({ labels: { layer } });
    const pools = {
      ada: pool([CACHE, 9, inLayer('api')], [FONTS, 8, inLayer('disk')], [LEXER, 7, inLayer('api')]),
      bo: pool([SHARD, 9, inLayer('disk')], [SOCKETS, 2]),
    };
    const allocation = await allocate({ ...AGENDA, axes: { ...AGENDA.axes, layer: { cap: 1 } } }, pools);
    expect(sharesOf(allocation)).toEqual([[CACHE, LEXER], [SHARD]]);
  });

  test.each([
    ['where works compete', { ...AGENDA, works: 'compete' }, {}],
    ['with no axis of ideas', { ...AGENDA, axes: { layer: {} } }, {}],
    ['with --disable', AGENDA, { disable: true }],
  ])('deals nothing %s', async (_, agenda, options) =>
    expect(sharesOf(await allocate(agenda, POOLS, options))).toEqual([[CACHE], [SHARD]]),
  );

  test("an order has the agent's plans, only the titles of the others', and what is avoided", async () => {
    const order = brief(await allocate({ ...AGENDA, avoid: ['Rewrite it in Rust'] }, POOLS), { agent: 'bo' });
    expect(order).toMatch(
      /not where to stop.*Shard the index.*Pool the sockets.*ada: "Inline the lexer".*Rewrite it in Rust.*worth keeping/s,
    );
    expect(order).not.toContain('ada alone knows');
  });

  test('to build any plan of a share is no drift and no extra', async () => {
    const ideas = {
      ideas: [CACHE, SHARD, FONTS, SOCKETS, LEXER].map((name) => ({
        name,
        texts: [name],
        also: name === SOCKETS ? [{ text: SHARD }] : [],
      })),
    };
    const reports = { ada: { title: LEXER, candidate: 'c3' }, bo: { title: SHARD } };
    const measured = measure(await allocate(AGENDA, POOLS, { ideas }), reports, { ideas });
    expect([measured.axes[0].drift, measured.extras, measured.diagnostics]).toEqual([[], undefined, []]);
  });
});

const TESTED = 'works: add_up\ncommands: { test: sh test.sh }\n';
const RIVALS = 'build_bo() { mend bo a 21,40 && tell bo 100; }\n';

describe('with no benchmark', () => {
  const counted = { 'test.sh': 'echo >>"$(git rev-parse --git-common-dir)/tests"; ! grep -rq broken src' };

  test('all works are kept, the largest first, after one test of them all', () => {
    const space = project(TESTED, {
      files: counted,
      agents: 'build_cy() { mend cy c 1,40; tell cy 1 null; }',
    });
    const { merge, measurement } = space.until('done').json;
    expectValid('measurement', measurement);
    // The other run is that on the round's start.
    expect([merge, space.output('wc -l <.git/tests'), space.take()]).toEqual([['cy', 'ada', 'bo'], '2', 30]);
    expect(measurement.result.works.map(({ test }) => test)).toEqual(['passed', 'passed', 'passed']);
    expect(space.read('rounds/1/prompts/build/bo.md')).toContain(
      space.run('brief rounds/1/allocation.json --agent bo').stdout,
    );
  });

  test("a failed test or an agent's no rules a work out, and a choice overrules the rest", () => {
    const space = project(TESTED, {
      agents:
        'build_ada() { mend ada a 1,30; echo broken >>src/a.txt; tell ada 1; }; build_bo() { mend bo b 1,20; tell bo 1 false; }',
    });
    expect(fatesOf(space.until('done'))).toEqual({ ada: 'failed_test', bo: 'said_no', cy: 'kept' });
    expect([space.next('--choose', 'ada').status, space.take('--choose', 'bo')]).toEqual([2, 100]);
  });

  test.each([
    ['edits', 'mend bo a 31,40', 70],
    ['merges the branch', 'git merge -q -X ours --no-edit round-1/bo >&2; mend bo a 31,40', 70],
    ['breaks the test', 'mend bo a 31,40; echo broken >>src/a.txt', 80],
  ])('a conflict goes to a combiner, which %s', (_, combining, slow) => {
    const space = project(TESTED, { agents: `${RIVALS}build_combine() { ${combining}; echo Done.; }` });
    const { works } = space.until('done').json.measurement.result;
    expect([works[1].held, space.take()]).toEqual([slow === 70 ? 0.5 : 0, slow]);
    expect(space.run('next', { COLUMNS: '200' }).stdout).toContain('went to the combiner: the result holds');
    space.next('--new');
    expect(space.read('rounds/2/prompts/plan/cy.md').includes('bo-side edge')).toBe(slow === 70);
  });

  test('works that break the test together go to the combiner too, and what it merges is its work', () => {
    const space = project(TESTED, {
      files: { 'test.sh': '[ -e peace ] || ! { grep -q ada src/a.txt && grep -q bo src/b.txt; }' },
      agents: 'build_combine() { git merge -q --no-edit round-1/bo >&2; touch peace; echo Done.; }',
    });
    expect([fatesOf(space.until('done')).bo, space.take()]).toEqual(['breaks_test', 60]);
  });

  test('a chain of rounds needs none', () => {
    const space = project(TESTED, {
      agents:
        'build() { n=$(sed -n "1s/.*round //p"); mend $1 $(echo $1 | tr -dc a-c | cut -c1) $n; echo "round: $n"; tell $1 0; }',
    });
    const { stdout } = space.run(['run', '--with', space.agent, '--rounds', '2']);
    expect([stdout.split('\n')[0], space.take()]).toEqual(['Kept 6 works in 2 rounds.', 114]);
  });
});

test.each([
  ['half as much again as the best', 20, 0],
  ['little more than the best', 2, 1],
])('a shared extra counts unless the result gains enough: %s', (_, lines, exit) => {
  const space = project(CHECKED, {
    agents: `build_bo() { mend bo b 1,${lines}; tell bo 100; }
      judge() { node -e 'const prompt = fs.readFileSync(0, "utf8");
        const also = prompt.match(/^\\{.*"built".*/gm)?.map((line) => JSON.parse(line).n) ?? [];
        console.log(JSON.stringify({ question: /"question": "(\\w+)"/.exec(prompt)[1], ideas: also.length ? [{ name: "Trim fonts", also }] : [] }))'; }`,
  });
  expect(space.until('done').json.measurement.extras).toMatchObject([{ also: ['ada', 'bo', 'cy'] }]);
  for (const args of ['next', MEASURE, 'audit rounds'])
    expect(space.inClone(`${args} --fail-on-collapse`).status).toBe(exit);
});

test('a planner knows how its plans are scored, and gets each lesson whole', () => {
  const lesson = `${'A first sentence of some length. '.repeat(12)}Begin with the parser.`;
  const space = project(CHECKED, { agents: `build() { build_$1 | sed 's/^lesson.*/lesson: ${lesson}/'; }` });
  space.take();
  expect(space.read('rounds/1/prompts/plan/ada.md')).toMatch(
    /together cover.*sh test.sh.*sh bench.sh.*lower.*120.*protected/s,
  );
  space.next('--new');
  expect(space.read('rounds/2/prompts/plan/ada.md')).toContain(lesson);
});

describe('the end of a round', () => {
  test('leads with what was kept and its merge, on the page too, and run leaves the tables to show', () => {
    const space = project(TESTED);
    const { stdout } = space.run(['run', '--with', space.agent]);
    expect(stdout).toMatch(
      /^Kept the work of ada, bo and cy\.\s+To take it, run:\s+git merge.*Healthy.*cohort show rounds\/1/s,
    );
    expect(stdout).not.toContain('HHI');
    expect(space.run('show rounds/1').stdout).toMatch(
      /^Kept the work.*git merge --no-edit round-1-result.*HHI/s,
    );
    expect(space.run('show rounds/1 --format html').stdout).toMatch(
      /^(?:(?!Healthy).)*Kept the work.*git merge/s,
    );
  });

  test('says where the replies are, where nobody changed a file', () => {
    const space = project('', { agents: 'build() { tell $1 null; }' });
    space.until('done');
    expect(space.run('next', { COLUMNS: '400' }).stdout).toMatch(
      /replies are in rounds\/1\/reports.*file of findings/,
    );
  });
});
