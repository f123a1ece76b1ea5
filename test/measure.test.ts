import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allocate, measure } from '../src/index.js';
import { seeded } from './support/awkward.js';
import { candidate } from './support/run.js';
import { measured } from './support/measuring.js';

const LISTED = { categories: ['p', 'q', 'r', 's'] };

test('never fills a missing report from the plan', () => {
  const { axis, missing_reports } = measured('pqrs', 'pq-?', LISTED);
  expect(missing_reports).toEqual([{ agent: 'a2', reason: 'no_report' }]);
  expect(axis.actual).toEqual({ hhi: 0.5, n: 2, counts: { p: 1, q: 1 } });
  expect(axis.missing).toEqual([
    { agent: 'a2', reason: 'no_report' },
    { agent: 'a3', reason: 'no_label' },
  ]);
  expect([axis.gap, axis.range, axis.verdict]).toEqual([0, [0.25, 0.625], 'inconclusive']);
});

test('with no label known, every figure is null', () => {
  expect(measured('pq', '!!').axis).toMatchObject({
    actual: { hhi: null, n: 0 },
    gap: null,
    range: null,
    verdict: 'inconclusive',
    cause: null,
  });
});

test.each([
  ['pqrspqrs', 'pqrspqrs', 'healthy', []],
  ['pqrspqrs', 'ppppppps', 'collapsed', ['drift']],
  ['ppppppps', 'ppppppps', 'collapsed', ['plan']],
  ['ppppppqr', 'pppppppr', 'collapsed', ['plan', 'drift']],
  ['ppppqqrs', 'pppp!!!!', 'collapsed', ['attrition']],
  ['--------', 'ppppppps', 'collapsed', []],
  ['pqrspqrs', 'pqr!!!!!', 'inconclusive', []],
  ['pqrs', 'pprs', 'healthy', []],
])('planned %s and built %s is %s, by %j', (planned, built, verdict, causes) => {
  expect(measured(planned, built, LISTED).axis).toMatchObject({ verdict, causes, cause: causes[0] ?? null });
});

test('a value equal to its limit passes', () => {
  const verdictWith = (limits) =>
    measured('pqrspqrspq', 'pppppppqrs', LISTED, {
      limits: { max_hhi: 1, max_gap: 1, max_share: 1, ...limits },
    }).verdict;
  expect(
    [{ max_hhi: 0.52 }, { max_hhi: 0.519 }, { max_share: 0.7 }, { max_gap: 0.26 }, { max_gap: 0.259 }].map(
      verdictWith,
    ),
  ).toEqual(['healthy', 'collapsed', 'healthy', 'healthy', 'collapsed']);
});

test('an unlisted label is a category, which may be another name for the largest', () => {
  expect(measured('pqrs', 'pxyq', LISTED).axis).toMatchObject({
    actual: { hhi: 0.25 },
    unlisted: ['x', 'y'],
    range: [0.25, 0.625],
    verdict: 'inconclusive',
  });
});

test('names the drift, its attractor, and the caps that it broke', () => {
  expect(measured('pqrs', 'pppq', { cap: 2 }).axis).toMatchObject({
    attractor: 'p',
    over_cap: [{ category: 'p', cap: 2, count: 3 }],
    drift: [{ agent: 'a1', from: 'q', to: 'p' }, { to: 'p' }, { to: 'q' }],
  });
  expect(measured('pq', 'qp').axis.attractor).toBeNull();
});

test('an axis that is only watched decides nothing', () => {
  expect(measured('pqrs', 'pppp', { gate: false })).toMatchObject({
    verdict: 'inconclusive',
    axis: { verdict: 'collapsed' },
  });
});

test('each kind of missing report has its reason', async () => {
  const pools = Object.fromEntries(
    [...'abcdeg'].map((agent) => [agent, { candidates: [candidate('c', 1, agent)] }]),
  );
  const plan = await allocate({ round: 2, agents: [...'abcdefg'], axes: { family: {} } }, pools, {
    disable: true,
  });
  const labels = { family: 'x' };
  const { missing_reports, working, axes, diagnostics } = measure(plan, {
    b: 'no report at all',
    c: { round: 1, labels },
    d: { status: 'Running', labels },
    e: { status: 'TIMEOUT', labels },
    g: '{"candidate": "other", "labels": {"family": "x"}}\n{"labels": {"family": "y"}}',
  });
  expect(missing_reports.map(({ reason }) => reason)).toEqual([
    'no_report',
    'unreadable',
    'stale',
    'unfinished',
    'not_built',
    'not_assigned',
  ]);
  expect([working, axes[0].actual.n, axes[0].missing.at(-1)]).toEqual([
    5,
    0,
    { agent: 'g', reason: 'conflict' },
  ]);
  expect(diagnostics.map(({ code }) => code)).toEqual([
    'no_document',
    'stale_file',
    'other_candidate',
    'conflicting_reports',
  ]);
});

const round = fc.array(
  fc.tuple(fc.constantFrom(...'ppqr-'), fc.constantFrom(...'pppqqr-?!'), fc.constantFrom(...'pqr-')),
  { minLength: 1, maxLength: 7, size: 'max' },
);
const column = (rows, index) => rows.map((row) => row[index]).join('');

test('changing the plan never changes what was actually built', () =>
  fc.assert(
    fc.property(round, (rows) => {
      const [one, other] = [0, 2].map((plan) => measured(column(rows, plan), column(rows, 1)));
      expect([one.axis.actual, one.axis.range, one.missing_reports]).toEqual([
        other.axis.actual,
        other.axis.range,
        other.missing_reports,
      ]);
    }),
    seeded(200),
  ));

test('the range and the verdict agree with trying every value of the unknown labels', () => {
  const counts = (labels) =>
    [...new Set(labels)].map((label) => labels.filter((other) => other === label).length);
  const hhi = (labels) => counts(labels).reduce((total, count) => total + count ** 2, 0) / labels.length ** 2;
  const completions = (labels, choices) =>
    labels.reduce(
      (partial, label, index) =>
        partial.flatMap((done) =>
          (/[-?]/.test(label) ? choices(index) : [label]).map((choice) => [...done, choice]),
        ),
      [[]],
    );

  fc.assert(
    fc.property(round, fc.boolean(), fc.constantFrom(null, 0.5, 0.75), (rows, listed, max_share) => {
      const { axis } = measured(column(rows, 0), column(rows, 1), {
        max_share,
        ...(listed && { categories: [...'pqr'] }),
      });
      const working = rows.filter(([, built]) => built !== '!');
      if (working.length === 0) return void expect(axis.range).toBeNull();
      const all = completions([...column(working, 1)], (index) => [
        ...'pqr',
        ...(listed ? [] : [`new ${index}`]),
      ]);
      expect(axis.range).toEqual([Math.min(...all.map(hhi)), Math.max(...all.map(hhi))]);

      const lowest = listed ? hhi(working.map((_, index) => index % 3)) : 1 / working.length;
      const hasPlan = (_, index) => working[index][0] !== '-';
      const planned = [...column(working, 0)].filter(hasPlan);
      const top = (labels) => Math.max(...counts(labels));
      // No default fails three agents or more, of whom no three are alike.
      const byDefault = (overBy) => (labels) => (labels.length >= 3 && top(labels) <= 2 ? 0 : overBy(labels));
      const overBy = [
        byDefault((labels) => hhi(labels) - (lowest + (1 - lowest) / 3)),
        byDefault(
          (labels) =>
            hhi(labels.filter(hasPlan)) -
            hhi(planned) -
            Math.max(0.1, (2 * top(planned)) / planned.length ** 2),
        ),
        (labels) => top(labels) / labels.length - (max_share ?? 1),
      ];
      const tests = overBy.map((over) => all.map((labels) => over(labels) > 1e-9));
      fc.pre(axis.doubt !== 'unreachable_limit');
      const isHealthy = !tests.flat().includes(true) && 2 * working.length >= rows.length;
      const verdict = tests.some((fails) => !fails.includes(false))
        ? 'collapsed'
        : isHealthy
          ? 'healthy'
          : 'inconclusive';
      expect(axis.verdict).toBe(axis.actual.n < 2 ? 'inconclusive' : verdict);
    }),
    seeded(300),
  );
});
