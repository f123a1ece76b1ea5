// One usual round, beside the released commit and an empty Node process.
import { resolve } from 'node:path';
import { cohortOf } from './cohorts.js';
import { cohort, medians, onDisk, released } from './harness.js';
import { ratio } from './targets.js';

function timed(scratch, folder, runs, poolsFolder = 'pools') {
  const [agenda, pools, reports] = ['agenda.yaml', poolsFolder, 'reports'].map((name) =>
    resolve(folder, name),
  );
  return medians(scratch, runs, {
    node: ['-e', '0'],
    oldAllocate: released('allocate', agenda, pools, '-o', 'old.json'),
    allocate: cohort('allocate', agenda, pools, '-o', 'new.json'),
    oldMeasure: released('measure', 'old.json', reports),
    measure: cohort('measure', 'new.json', reports),
  });
}

function report(what, took) {
  ratio(`allocate, ${what}, over the release`, took.allocate, took.oldAllocate, 1.25);
  ratio(`allocate, ${what}, over node -e 0`, took.allocate, took.node, 2);
  ratio(`measure, ${what}, over the release`, took.measure, took.oldMeasure, 1.25);
  ratio(`measure, ${what}, over node -e 0`, took.measure, took.node, 2);
}

/** `folder` has a real round: agenda.yaml, candidates/ and reports/. */
export function startup(folder) {
  const generated = (seed) => cohortOf('caps', 10, { seed, texts: true });
  if (folder)
    report(
      'the real round',
      onDisk(generated(1), 'yaml', (scratch) => timed(scratch, folder, 41, 'candidates')),
    );
  // One cohort of ten is one puzzle, and some take longer than others, so this is the median of five.
  const runs = [1, 2, 3, 4, 5].map((seed) =>
    onDisk(generated(seed), 'yaml', (scratch) => timed(scratch, scratch, 9)),
  );
  const median = (name) => [name, runs.map((run) => run[name]).sort((a, b) => a - b)[2]];
  report('10 generated agents', Object.fromEntries(Object.keys(runs[0]).map(median)));
}
