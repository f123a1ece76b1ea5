// npm run bench [-- SECTION… --data DIR --repos DIR --judge COMMAND]. Every comparison is made in the same run.
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { allocate } from '../dist/index.js';
import { figuresOf, greedy, ownChoices } from './baselines.js';
import { plans, states } from './branches.js';
import { cohortOf } from './cohorts.js';
import { growth } from './growth.js';
import { cohort, here, medians, onDisk, peakMebibytes, printTable, readJson, released } from './harness.js';
import { roundsAsBranches, roundsByTexts, wholeLogs } from './ideas.js';
import { replay } from './replay.js';
import { rounds } from './rounds.js';
import { startup } from './startup.js';
import { ms, ratio, target, targets } from './targets.js';
import { audits, repositories, texts } from './texts.js';

const SHAPES = ['caps', 'targets', 'impossible', 'narrow'];
const SIZES = [8, 100, 1000, 10_000];

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const allocateJson = (...flags) => cohort('allocate', 'agenda.json', 'pools', ...flags);
const baseline = (mode) => [here('baseline-process.js'), mode];
const picksOf = ({ assignments }, pools) =>
  assignments.map(({ candidate }, index) => pools[index].candidates.find(({ id }) => id === candidate));

function scale() {
  const rows = [];
  for (const shape of SHAPES) {
    const times = {};
    for (const size of SIZES) {
      const { agenda, pools } = cohortOf(shape, size);
      onDisk({ agenda, pools }, 'json', (folder) => {
        const took = (times[size] = medians(folder, 5, {
          own: baseline('ownChoices'),
          greedy: baseline('greedy'),
          disable: allocateJson('--disable'),
          cohort: allocateJson(),
          measure: cohort('measure', 'allocation.json', 'reports'),
        }));
        const allocation = readJson(folder, 'allocation.json');
        const picks = {
          own: ownChoices(agenda, pools),
          greedy: greedy(agenda, pools),
          cohort: picksOf(allocation, pools),
        };
        for (const [name, picked] of Object.entries(picks)) {
          const { excess, shortfall, hhi, loss } = figuresOf(agenda, pools, picked);
          rows.push([
            shape,
            size,
            name === 'cohort' ? `cohort, ${allocation.status}` : name,
            ms(took[name]),
            excess,
            shortfall,
            hhi.toFixed(3),
            percent(loss),
          ]);
        }
        if (size >= 1000)
          ratio(
            `${shape}, ${size} agents, ${allocation.status}, over --disable`,
            took.cohort,
            took.disable,
            size === 1000 ? 4 : 3,
            allocation.status === 'optimal',
          );
        if (size < 10_000) return;
        const mebibytes = peakMebibytes(folder, allocateJson());
        target(
          `${shape}, ${size} agents, peak memory`,
          `${mebibytes.toFixed(0)} MiB`,
          '< 1024 MiB',
          mebibytes < 1024,
        );
      });
    }
    ratio(`${shape}, allocate, 10000 over 1000 agents`, times[10_000].cohort, times[1000].cohort, 12);
    if (shape !== 'caps') continue;
    ratio('measure, 10000 over 1000 agents', times[10_000].measure, times[1000].measure, 12);
  }
  printTable(
    'Against the baselines',
    ['shape', 'agents', 'allocator', 'time', 'excess', 'shortfall', 'HHI', 'quality loss'],
    rows,
  );
}

function disable() {
  onDisk(cohortOf('caps', 10_000), 'json', (folder) => {
    const args = ['allocate', 'agenda.json', 'pools', '--disable'];
    const took = medians(folder, 5, { released: released(...args), cohort: cohort(...args) });
    ratio('--disable, 10000 agents, over the release', took.cohort, took.released, 1.1);
  });
}

function limit() {
  for (const [size, seconds] of [
    [1000, 10],
    [1000, 0.5],
    [10_000, 5],
  ]) {
    const { agenda, pools } = cohortOf('combinations', size);
    const cap = size > 1000 ? 25 : 1;
    onDisk({ agenda: { ...agenda, combination_cap: cap }, pools }, 'json', (folder) => {
      const took = medians(folder, 3, { cohort: allocateJson('--time-limit', String(seconds)) }).cohort;
      const { status, objective } = readJson(folder, 'allocation.json');
      const bound =
        objective.score_bound === null
          ? 'no bound'
          : `${(objective.score_bound - objective.score).toFixed(3)} below its bound`;
      target(
        `combination_cap: ${cap}, ${size} agents, --time-limit ${seconds}`,
        `${ms(took)}, ${status}, ${bound}`,
        `≤ ${seconds + 1} s`,
        took <= 1000 * (seconds + 1) && status !== 'fallback',
      );
    });
  }
}

async function greedyBreaks() {
  const SEEDS = 30;
  const rows = [];
  for (const size of [8, 20, 50, 100]) {
    let [feasible, broken] = [0, 0];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { agenda, pools } = cohortOf('caps', size, { seed });
      if ((await allocate(agenda, pools)).objective.excess > 0) continue;
      feasible++;
      if (figuresOf(agenda, pools, greedy(agenda, pools)).excess > 0) broken++;
    }
    rows.push([size, SEEDS, feasible, `${broken} (${percent(broken / Math.max(1, feasible))})`]);
  }
  printTable(
    'How often greedy breaks caps that can be met',
    ['agents', 'cohorts', 'caps can be met', 'greedy breaks them'],
    rows,
  );
}

const { values: flags, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(['data', 'repos', 'judge'].map((name) => [name, { type: 'string' }])),
});
const data = (folder) => join(flags.data, folder);
const sections = {
  startup: () => startup(flags.data && data('generic-agents')),
  texts,
  audits,
  repositories: () => flags.repos && repositories(flags.repos),
  disable,
  growth,
  rounds,
  scale,
  limit,
  greedy: greedyBreaks,
  async ideas() {
    if (!flags.data) return;
    for (const folder of ['rounds', 'software/rounds']) await roundsByTexts(data(folder), flags.judge);
    await wholeLogs(data('software/logs'));
  },
  branches: () => flags.data && flags.repos && roundsAsBranches(data('software/rounds'), flags.repos),
  states: () => flags.data && flags.repos && states(data('software/branches'), flags.repos),
  plans: () => flags.data && flags.repos && plans(data('software/branches'), flags.repos),
  async replay() {
    for (const folder of flags.data ? ['logs', 'software/logs'] : []) await replay(data(folder));
  },
};
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB`,
);
for (const [name, section] of Object.entries(sections))
  if (asked.length === 0 || asked.includes(name)) await section();
if (targets.length > 0) printTable('Targets', ['work', 'measured', 'target', 'result'], targets);
