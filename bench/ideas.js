// Scores the grouping into ideas against labelled rounds and logs, beside the release.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { audit } from '../dist/index.js';
import { printTable, releasedLibrary } from './harness.js';
import { added, asLog, labelled, precision, recall, roundsIn, rowScoreOf, scoreOf } from './labelled.js';

const HEAD = [
  'method',
  'collapsed: red',
  'green',
  'varied: green',
  'red',
  'right and sure',
  'precision',
  'recall',
];

const figures = (score) => [
  `${score['collapsed collapsed'] ?? 0} of ${score.collapsed}`,
  score['collapsed healthy'] ?? 0,
  `${score['varied healthy'] ?? 0} of ${score.varied}`,
  score['varied collapsed'] ?? 0,
  score.rightAndSure,
  precision(score).toFixed(2),
  recall(score).toFixed(2),
];

async function compared(title, files, audited, judge) {
  const all = (optionsFor, using = audit) =>
    figures(
      added(files.flatMap(roundsIn).map((rows) => scoreOf(rows, audited(using, rows, optionsFor(rows))))),
    );
  const standIn = (rows) => ({
    judge: judgeFrom(
      audited(audit, rows, {}).experiments.map(({ text, patch }, at) => ({
        ...rows[at],
        text,
        files: patch?.files.slice(0, 3),
      })),
    ),
  });
  printTable(title, HEAD, [
    ['today', ...all(() => ({}))],
    ['the release', ...all(() => ({}), (await releasedLibrary()).audit)],
    ['a stand-in judge', ...all(standIn)],
    ...(judge ? [['the judge', ...all(() => ({ judge }))]] : []),
  ]);
}

export function roundsByTexts(folder, judge) {
  const audited = (using, rows, options) => using(asLog(rows, 1), options);
  return compared(`${folder}, from texts alone`, labelled(folder), audited, judge);
}

const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, ...args], { stdio: 'pipe' })
    .toString()
    .trim();

/** Each row's id is a commit in one of the clones under `repos`. A round becomes branches in a repository that borrows them. */
export async function roundsAsBranches(folder, repos) {
  const scratch = mkdtempSync(join(tmpdir(), 'cohort-bench-'));
  const home = process.cwd();
  const files = labelled(folder);
  const clones = readdirSync(repos).map((name) => resolve(repos, name));
  const holds = (clone, id) => git(clone, 'rev-list', '-1', '--ignore-missing', id) !== '';
  try {
    git(scratch, 'init', '--bare');
    const objects = clones.map((clone) => resolve(clone, git(clone, 'rev-parse', '--git-path', 'objects')));
    writeFileSync(join(scratch, 'objects/info/alternates'), objects.join('\n'));
    for (const { rows } of files) {
      const clone = clones.find((one) => holds(one, rows[0].id));
      for (const [at, { id, round }] of rows.entries()) {
        const first = rows.find((row) => row.round === round).id;
        git(scratch, 'branch', `${first}/${1000 + at}`, git(clone, 'rev-parse', id));
        if (id === first) git(scratch, 'tag', `base-${id}`, git(clone, 'rev-parse', `${id}^`));
      }
    }
    process.chdir(scratch);
    const audited = (using, [{ id }], options) =>
      using(null, { ...options, branches: `${id}/{agent}`, base: `base-${id}` });
    await compared(`${folder}, as branches`, files, audited);
  } finally {
    process.chdir(home);
    rmSync(scratch, { recursive: true });
  }
}

/** A stand-in that answers from the labels. It shows what batches lose, and nothing of any model. */
function judgeFrom(rows) {
  const ideaOf = ({ text: shown, patch = '' }) =>
    rows.find(
      ({ text, files = [] }) =>
        text.startsWith(shown.replace(/…$/, '')) &&
        (text === shown || shown.endsWith('…')) &&
        files.every((file) => patch.includes(file.slice(0, 40))),
    )?.idea;
  const judge = (prompt) => {
    judge.calls++;
    const plans = prompt.match(/^\{.*/gm).map((line) => JSON.parse(line));
    const ideas = [...new Set(plans.map(ideaOf))].filter(Boolean);
    return JSON.stringify({
      question: /"question": "(\w+)"/.exec(prompt)[1],
      ideas: ideas.map((idea) => ({
        plans: plans.filter((plan) => ideaOf(plan) === idea).map(({ n }) => n),
      })),
    });
  };
  return Object.assign(judge, { calls: 0 });
}

export async function wholeLogs(folder) {
  const release = await releasedLibrary();
  const rows = labelled(folder).map(({ name, rows: log }) => {
    const judge = judgeFrom(log);
    const audits = [
      audit(asLog(log)),
      release.audit(asLog(log)),
      audit(asLog(log), { judge, judgeBatch: 30 }),
    ];
    const scores = audits.map((result) => scoreOf(log, result));
    return [name, ...scores.flatMap((score) => [precision(score), recall(score)]), judge.calls];
  });
  const mean = rows[0]
    .slice(1)
    .map((_, at) => rows.reduce((total, row) => total + row[at + 1], 0) / rows.length);
  printTable(
    `${folder}, a whole log at once`,
    ['file', 'precision', 'recall', "the release's", 'and', "a stand-in judge's", 'and', 'in calls'],
    [...rows, ['mean', ...mean]].map(([name, ...numbers]) => [
      name,
      ...numbers.map((number) => Number(number.toFixed(3))),
    ]),
  );
  const logs = labelled(folder).map(({ rows: log }) => [log, audit(asLog(log)), release.audit(asLog(log))]);
  const rowsWith = (title, at, key) => {
    const score = added(logs.map((one) => rowScoreOf(one[0], one[at], key)));
    return [title, score.found, precision(score).toFixed(3), recall(score).toFixed(3)];
  };
  printTable(
    `${folder}, row by row`,
    ['rows with', 'count', 'naming a true one', 'share of the true repeats'],
    [
      rowsWith('repeats', 1, 'repeats'),
      rowsWith('resembles', 1, 'resembles'),
      rowsWith("the release's repeats", 2, 'repeats'),
    ],
  );
}
