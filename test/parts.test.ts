// With `split`, each agent has a part of the code to itself.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { closeIdeas } from '../src/history/closing.js';
import { createIdeaIndex } from '../src/ideas/index.js';
import { cutIntoParts } from '../src/round/cutting.js';
import { isInPart } from '../src/round/parts.js';
import { MEASURE, project } from './support/project.js';
import { expectValid } from './support/schemas.js';

describe('the cut', () => {
  const cut = (sizes, agents) =>
    cutIntoParts(
      Object.entries(sizes).map(([path, lines]) => ({ path, lines })),
      Array.from({ length: agents }, (_, at) => String(at)),
    );

  test('in one folder is as even as any, and gives each file to one part', () => {
    const leastSquares = (sizes, runs) =>
      runs === 1
        ? sizes.reduce((a, b) => a + b) ** 2
        : Math.min(
            ...sizes
              .slice(runs - 1)
              .map(
                (_, at) =>
                  leastSquares(sizes.slice(0, at + 1), 1) + leastSquares(sizes.slice(at + 1), runs - 1),
              ),
          );
    fc.assert(
      fc.property(
        fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 4, maxLength: 9 }),
        fc.integer({ min: 1, max: 4 }),
        (sizes, agents) => {
          const parts = cut(Object.fromEntries(sizes.map((lines, at) => [`src/${at}`, lines])), agents);
          expect(parts.reduce((total, { lines }) => total + lines ** 2, 0)).toBe(leastSquares(sizes, agents));
          for (const at of sizes.keys())
            expect(parts.filter(({ paths }) => isInPart(`src/${at}`, paths))).toHaveLength(1);
        },
      ),
      { seed: 50 },
    );
  });

  test.each([
    [4, [['a/'], ['b/']]],
    [
      30,
      [
        ['a/', 'b/1'],
        ['b/2', 'b/3'],
      ],
    ],
  ])("takes a folder's edge that is %d lines from the middle only if that is near", (off, paths) =>
    expect(
      cut({ 'a/1': 50, 'a/2': 50 - off, 'b/1': off, 'b/2': 50, 'b/3': 50 }, 2).map((part) => part.paths),
    ).toEqual(paths),
  );
});

test.each([
  ['on all of its files, though in two parts', [['a/'], ['b/', 'c']], true],
  ['on some of its files', [['a/']], false],
  ['in an unknown part', [[]], false],
  ['on the whole code', [undefined], true],
])('whether an idea is closed for a part where it failed %s', (_, parts, isClosed) => {
  const text = 'Cache query results';
  const history = parts.map((part, at) => ({
    id: `${at}`,
    source: 'log',
    text,
    part,
    outcome: 'not_helped',
    round: null,
    lesson: null,
  }));
  const { precedentOf } = closeIdeas(
    createIdeaIndex(0.29, history),
    history,
    { avoid: [], reopen: [], tries: 1 },
    ['a/x', 'b/'],
  );
  expect(precedentOf({ text }).repeats !== undefined).toBe(isClosed);
});

describe('a round', () => {
  const SPLIT = 'split: [src/]\ncommands: { test: sh test.sh }\n';
  const ALIKE = `title() { echo 'Mend the slow lines'; }
    plan() { echo "{choice: c2, candidates: [{id: c1, quality: 9, title: Mend the slow lines}, {id: c2, quality: 6, title: The last plan of $1}]}"; }
    judge() { touch $repo/.git/judged; }\n`;
  const split = (agents = '', options = {}) => project(SPLIT, { agents: ALIKE + agents, ...options });
  const labelsOf = ({ json }) => json.measurement.axes[0].labels.map(({ actual }) => actual);

  test('gives each agent its files and all of its plans, asks no judge, and ends on one branch', () => {
    const space = split('', {
      files: {
        'src/yarn.lock': 'a\n',
        'src/logo.png': 'a\0b',
        'src/client.gen': 'a\n',
        '.gitattributes': '*.gen linguist-generated',
      },
    });
    const { status, json } = space.until('done', '--fail-on-collapse');
    for (const name of ['round', 'allocation', 'measurement'])
      expectValid(name, space.json(`rounds/1/${name}.json`));
    expect(space.json('rounds/1/round.json').parts.map(({ paths }) => paths)).toEqual([
      ['src/a.txt'],
      ['src/b.txt'],
      ['src/c.txt'],
    ]);
    expect(space.read('rounds/1/prompts/plan/bo.md')).toMatch(
      /^(?!.*Where to begin).*Your part.*- src\/b\.txt/s,
    );
    const order = space.read('rounds/1/prompts/build/bo.md');
    expect(order).toMatch(
      /^(?!.*plan of ada).*Go through every one.*src\/b\.txt.*slow lines.*last plan of bo.*\nfiles:/s,
    );
    expect(order).toContain(space.run('brief rounds/1/allocation.json --agent bo').stdout);
    expect(space.run('show rounds/1/allocation.json', { COLUMNS: '200' }).stdout).toContain(
      'src/b.txt (1 file, 40 lines)',
    );
    expect([status, space.output('ls .git/judged'), space.take()]).toEqual([0, '', 60]);
    expect(space.inClone(`${MEASURE} --format json`).json).toEqual(json.measurement);
    expect(space.run('audit rounds --fail-on-collapse --format json')).toMatchObject({
      status: 0,
      json: { repeats: { earlier: 0 } },
    });
  });

  test("calls work in another's part drift, and keeps it", () => {
    const space = split(
      'build_bo() { mend bo a 35,36; tell bo 1; }; build_cy() { mend cy a 39,40; tell cy 1; }',
    );
    const ended = space.until('done', '--fail-on-collapse');
    expect([ended.status, ended.json.measurement.axes[0].cause, space.take()]).toEqual([1, 'drift', 86]);
  });

  test('goes by the report where the changes give no label, and never by the plan', () => {
    const space =
      split(`build_ada() { seq 9 >src/ada.test; tell ada 1; echo 'files: ./src/b.txt, src/ada.test'; }
      build_bo() { seq 9 >src/bo.test; tell bo 1; }
      build_cy() { mend cy c 1,10; tell cy 1; echo 'files: [src/a.txt]'; }`);
    expect(labelsOf(space.until('done'))).toEqual(['part 2 (bo)', null, 'part 3 (cy)']);
  });

  test.each(['plan() { [ $1 = cy ] || echo "[{quality: 9, title: Mend it}]"; }', 'build_cy() { true; }'])(
    'names the part that nobody worked on: %s',
    (agents) => {
      const space = split(agents);
      space.until('done');
      expect(space.run('next').stdout).toContain('Nobody worked on the part of cy: src/c.txt');
    },
  );

  test.each([
    ['split: [src/a.txt]', 'matches 1 file'],
    ['split: [src/]\nworks: compete', 'cannot compete'],
  ])('is refused before any agent is asked: %s', (agenda, message) => {
    const space = project(agenda);
    expect([space.next(), space.output('ls rounds')]).toMatchObject([
      { status: 2, stderr: expect.stringContaining(message) },
      '',
    ]);
  });
});
