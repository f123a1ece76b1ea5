// Whether ten times the branches, commits or rounds take about ten times as long. The work is generated.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measure } from '../dist/index.js';
import { cohortOf, textWriter } from './cohorts.js';
import { cohort, medians, onDisk, released } from './harness.js';
import { ratio } from './targets.js';

const PLAN = 'Cache the parsed configuration between runs';

/** One branch for each commit of main. Every other one was squashed into it. */
function writeRepository(folder, size) {
  const write = textWriter(size / 3);
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const code = (name) =>
    Array.from({ length: 30 }, (_, line) => `const ${name}_${line} = step(${line});\n`).join('');
  const commit = (ref, at, name, from, mark = '') =>
    `commit refs/heads/${ref}\n${mark}committer bench <> ${1_700_000_000 + 60 * at} +0000\n${data(write().summary)}` +
    `${from ? `from :${from}\n` : ''}M 644 inline src/${at % 40}/${name}.js\n${data(code(name))}`;
  const stream = Array.from({ length: size + 1 }, (_, at) => [
    at > 0 ? commit(`work-${at}`, at, `${at % 2 ? 'landed' : 'open'}${at}`, at) : '',
    commit('main', at, `landed${at}`, at, `mark :${at + 1}\n`),
  ]);
  execFileSync('git', ['init', '-qb', 'main', folder]);
  execFileSync('git', ['-C', folder, 'fast-import', '--quiet'], { input: stream.flat().join('') });
}

function writeRounds(folder, size) {
  const write = textWriter(size * 3);
  mkdirSync(folder);
  for (let round = 1; round <= size; round++) {
    const reports = Array.from({ length: 10 }, (_, at) => ({
      agent: `a${at}`,
      ...write(),
      helped: at === 0,
    }));
    const measurement = measure({ round, axes: { idea: { from: 'text' } } }, reports);
    writeFileSync(join(folder, `${round}.json`), JSON.stringify(measurement));
  }
}

export function growth() {
  onDisk(cohortOf('caps', 10, { texts: true }), 'json', (folder) => {
    const [few, many] = [50, 500].map((size) => {
      const repository = join(folder, `git-${size}`);
      writeRepository(repository, size);
      writeRounds(join(folder, `rounds-${size}`), size);
      return {
        ...medians(repository, 5, {
          branches: cohort('audit'),
          oldBranches: released('audit'),
          tried: cohort('tried', PLAN),
          oldTried: released('tried', PLAN),
          commits: cohort('audit', '--commits', 'main'),
          oldCommits: released('audit', '--commits', 'main'),
        }),
        ...medians(folder, 3, {
          trend: cohort('trend', `rounds-${size}`),
          history: cohort('allocate', 'agenda.json', 'pools', '--history', `rounds-${size}`),
        }),
      };
    });
    ratio('audit, 500 generated branches, over the release', many.branches, many.oldBranches, 1.25);
    ratio('tried, the same, over the release', many.tried, many.oldTried, 1.25);
    ratio('audit --commits, 500 generated, over the release', many.commits, many.oldCommits, 1.25);
    for (const name of ['branches', 'tried', 'commits', 'trend', 'history'])
      ratio(`${name}, 500 over 50`, many[name], few[name], 10);
  });
}
