// Runs one command on some fixtures, so that V8 has compiled what it uses, and saves that bytecode.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import loader from '../bin/load.js';

const [command, scratch] = process.argv.slice(2);
const inRounds = (argsFor) =>
  ['example', 'starter'].map((name) => argsFor(`fixtures/${name}`, join(scratch, `${name}.json`)));

const RUNS = {
  // These are solved without HiGHS. That would set a V8 flag, and V8 refuses bytecode saved under other flags.
  allocate: inRounds((round, allocation) => [
    'allocate',
    `${round}/agenda.yaml`,
    `${round}/candidates`,
    '-o',
    allocation,
  ]),
  measure: inRounds((round, allocation) => ['measure', allocation, `${round}/reports`]),
  cli: [
    [
      'check',
      'fixtures/starter/agenda.yaml',
      '--pool',
      'fixtures/starter/candidates',
      '--report',
      'fixtures/starter/reports',
    ],
    ['brief', join(scratch, 'starter.json'), '--agent', 'ada'],
    ['audit', 'fixtures/log/results.tsv'],
    ['tried', 'Cache query results', 'fixtures/log/results.tsv'],
  ],
};

const { script, run } = loader.load(command);
for (const args of RUNS[command]) {
  process.argv = [process.execPath, 'cohort', ...args];
  setImmediate(run);
  await once(process, 'beforeExit');
  if (process.exitCode) throw new Error(`cohort ${args[0]} failed`);
}
writeFileSync(loader.fileOf(command, 'bytecode'), script.createCachedData());
