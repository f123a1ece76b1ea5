// Scores the grouping into ideas against labelled rounds and logs, beside the release.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { audit } from '../dist/index.js';
import { printTable, releasedLibrary } from './harness.js';
import { added, asLog, labelled, precision, recall, roundsIn, scoreOf } from './labelled.js';

const THRESHOLDS = Array.from({ length: 21 }, (_, step) => (20 + step) / 100);
const HEAD = [
  'method',
  'collapses caught',
  'false alarms',
  'precision',
  'recall',
  'unsure',
  'wrong and sure',
];

const figures = (score) => [
  `${score.caught} of ${score.collapsed}`,
  `${score.alarms} of ${score.varied}`,
  precision(score).toFixed(2),
  recall(score).toFixed(2),
  `${score.unsure} of ${score.collapsed + score.varied}`,
  score.wrongAndSure,
];

/** Each file is scored at the threshold that does best on all the others. */
function heldOut(files, score) {
  const scores = THRESHOLDS.map((threshold) => files.map((file) => score(file, { threshold })));
  const merit = ({ caught, alarms, collapsed, right, found, same }) =>
    (caught - alarms) / collapsed + (2 * right) / (found + same);
  return added(
    files.map((_, out) => {
      const merits = scores.map((each) => merit(added(each.toSpliced(out, 1))) || 0);
      return scores[merits.indexOf(Math.max(...merits))][out];
    }),
  );
}

async function compared(title, files, audited, judge) {
  const score = (file, options, using = audit) =>
    added(roundsIn(file).map((rows) => scoreOf(rows, audited(using, rows, options))));
  const all = (...how) => figures(added(files.map((file) => score(file, ...how))));
  printTable(title, HEAD, [
    ['today', ...all({})],
    ['each file left out of the choice of threshold', ...figures(heldOut(files, score))],
    ['the release', ...all({}, (await releasedLibrary()).audit)],
    ...(judge ? [['the judge', ...all({ judge })]] : []),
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
  const ideaOf = (shown) =>
    rows.find(
      ({ text }) => text.startsWith(shown.replace(/…$/, '')) && (text === shown || shown.endsWith('…')),
    ).idea;
  const judge = (prompt) => {
    judge.calls++;
    const plans = prompt.match(/^\{.*/gm).map((line) => JSON.parse(line));
    const ideas = [...new Set(plans.map(({ text }) => ideaOf(text)))].filter(Boolean);
    return JSON.stringify({
      ideas: ideas.map((idea) => ({
        plans: plans.filter(({ text }) => ideaOf(text) === idea).map(({ n }) => n),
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
}
