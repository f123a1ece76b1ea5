// Scores the grouping of texts against labelled rounds. Each file of the folder is JSON Lines with
// round, agent, text, idea and truth, where truth is collapsed, varied or mixed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { measure } from '../dist/index.js';
import { printTable } from './harness.js';

const THRESHOLDS = Array.from({ length: 21 }, (_, step) => (20 + step) / 100);
const ZERO = { caught: 0, collapsed: 0, alarms: 0, varied: 0, right: 0, found: 0, same: 0 };
const added = (scores) =>
  scores.reduce(
    (a, b) => Object.fromEntries(Object.keys(ZERO).map((key) => [key, a[key] + (b[key] ?? 0)])),
    ZERO,
  );

function labelled(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => ({
      name,
      rows: readFileSync(join(folder, name), 'utf8')
        .split('\n')
        .filter((line) => line.trim())
        .map((line) => JSON.parse(line)),
    }));
}

/** Takes some rows for one round, as the gate would. */
function scored(rows, { threshold, judge }) {
  const reports = rows.map(({ text }, index) => ({ agent: String(index).padStart(6, '0'), summary: text }));
  const { axes, verdict, diagnostics } = measure(
    { axes: { idea: { from: 'text', cap: 1, threshold } } },
    reports,
    { judge },
  );
  for (const { code, message } of diagnostics) if (code === 'judge_failed') console.error(message);
  const ideas = axes[0].labels.map(({ actual }) => actual);
  const pairs = rows.flatMap((row, a) =>
    rows.slice(0, a).map((other, b) => ({
      found: ideas[a] !== null && ideas[a] === ideas[b],
      same: row.idea === other.idea,
    })),
  );
  const [collapsed, varied, fails] = [
    rows[0].truth === 'collapsed',
    rows[0].truth === 'varied',
    verdict === 'collapsed',
  ];
  return added([
    { collapsed, varied, caught: collapsed && fails, alarms: varied && fails },
    ...pairs.map((pair) => ({ ...pair, right: pair.found && pair.same })),
  ]);
}

const byRound = ({ rows }, method) =>
  added(
    [...new Set(rows.map(({ round }) => round))].map((name) =>
      scored(
        rows.filter(({ round }) => round === name),
        method,
      ),
    ),
  );
const pairFigures = ({ right, found, same }) => [(right / found).toFixed(2), (right / same).toFixed(2)];
const figures = (score) => [
  `${score.caught} of ${score.collapsed}`,
  `${score.alarms} of ${score.varied}`,
  ...pairFigures(score),
];

/** Each file is scored at the threshold that does best on all the others. */
function heldOut(files) {
  const scores = THRESHOLDS.map((threshold) => files.map((file) => byRound(file, { threshold })));
  const merit = ({ caught, alarms, collapsed, right, found, same }) =>
    (caught - alarms) / collapsed + (2 * right) / (found + same);
  return added(
    files.map((_, out) => {
      const merits = scores.map((each) => merit(added(each.toSpliced(out, 1))) || 0);
      return scores[merits.indexOf(Math.max(...merits))][out];
    }),
  );
}

export function ideas(folder, judge) {
  const files = labelled(folder);
  const all = (method) => figures(added(files.map((file) => byRound(file, method))));
  printTable(
    'Ideas, a round at a time',
    ['method', 'collapses caught', 'false alarms', 'precision', 'recall'],
    [
      ['words', ...all({})],
      ['words, each file left out of the choice of threshold', ...figures(heldOut(files))],
      ...[0.25, 0.35].map((threshold) => [`words, threshold ${threshold}`, ...all({ threshold })]),
      ...(judge ? [['the judge', ...all({ judge })]] : []),
    ],
  );
  printTable(
    'Ideas, over a whole file',
    ['file', 'texts', 'precision', 'recall'],
    files
      .filter(({ rows }) => rows.length >= 40)
      .map(({ name, rows }) => [name, rows.length, ...pairFigures(scored(rows, { judge }))]),
  );
}
