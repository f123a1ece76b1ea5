// What texts cost: an axis of ideas, an audit and a history.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cohortOf, textWriter } from './cohorts.js';
import { cohort, medians, onDisk, peakMebibytes, readJson, released } from './harness.js';
import { ms, ratio, target } from './targets.js';

function writeLog(folder, rows) {
  const write = textWriter(rows / 3);
  const row = (_, at) =>
    [at, `agent-${at % 10}`, at % 7 ? 'discard' : 'keep', write().summary.replaceAll('\n', ' ')].join('\t');
  writeFileSync(
    join(folder, `${rows}.tsv`),
    ['id\tagent\tstatus\tdescription', ...Array.from({ length: rows }, row)].join('\n'),
  );
}

export function texts() {
  const large = cohortOf('caps', 200, { texts: true });
  onDisk(large, 'json', (folder) => {
    const axes = { ...large.agenda.axes, idea: { from: 'text', cap: 1 } };
    writeFileSync(join(folder, 'ideas.json'), JSON.stringify({ ...large.agenda, axes }));
    const took = medians(folder, 5, {
      labels: cohort('allocate', 'agenda.json', 'pools'),
      ideas: cohort('allocate', 'ideas.json', 'pools'),
    });
    const { status } = readJson(folder, 'allocation.json');
    ratio(
      `200 agents with a text axis, ${status}, over none`,
      took.ideas,
      took.labels,
      3,
      status === 'optimal',
    );
  });
}

export function audits() {
  onDisk(cohortOf('caps', 10, { texts: true }), 'json', (folder) => {
    for (const rows of [1000, 10_000, 100_000]) writeLog(folder, rows);
    const took = medians(folder, 3, {
      released: released('audit', '10000.tsv'),
      large: cohort('audit', '10000.tsv'),
      history: cohort('allocate', 'agenda.json', 'pools', '--history', '10000.tsv'),
    });
    ratio('audit, 10000 rows, over the release', took.large, took.released, 1);
    ratio('allocate with a history of 10000, over its audit', took.history, took.large, 2);

    const [, , , text] = readFileSync(join(folder, '1000.tsv'), 'utf8').split('\n')[500].split('\t');
    const { small, tried } = medians(folder, 11, {
      small: cohort('audit', '1000.tsv'),
      tried: cohort('tried', text, '1000.tsv', '--tries', '1000'),
    });
    ratio('tried, 1000 rows, over their audit', tried, small, 1);

    const start = performance.now();
    const peak = peakMebibytes(folder, cohort('audit', '100000.tsv'));
    const measured = `${peak.toFixed(0)} MiB, in ${ms(performance.now() - start)}`;
    target('audit, 100000 rows, peak memory', measured, '≤ 512 MiB', peak <= 512);
  });
}

const PLAN = 'Cache the parsed configuration between runs';

/** Each clone in `repos` that has some hundred branches or commits, beside the release. */
export function repositories(repos) {
  for (const name of readdirSync(repos)) {
    const folder = join(repos, name);
    const lines = (...args) =>
      execFileSync('git', ['-C', folder, ...args])
        .toString()
        .trim()
        .split('\n');
    const [branches, commits] = [
      lines('branch', '--all').length,
      lines('rev-list', '--max-count=1001', 'HEAD'),
    ];
    if (branches >= 150) {
      const took = medians(folder, 3, {
        released: released('audit'),
        audit: cohort('audit'),
        oldTried: released('tried', PLAN),
        tried: cohort('tried', PLAN),
      });
      ratio(`audit, ${branches} branches of ${name}, over the release`, took.audit, took.released, 1.25);
      ratio(`tried, the same, over the release`, took.tried, took.oldTried, 1.25);
    }
    if (commits.length <= 1000) continue;
    const last = (count) => ['audit', '--commits', `${commits[count]}..HEAD`];
    const took = medians(folder, 3, {
      released: released(...last(1000)),
      all: cohort(...last(1000)),
      tenth: cohort(...last(100)),
    });
    ratio(`audit --commits, 1000 of ${name}, over the release`, took.all, took.released, 1.25);
    ratio('the same, over 100 commits', took.all, took.tenth, 10);
  }
}
