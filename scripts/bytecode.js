// Runs the command on some fixtures, so that V8 has compiled what it uses, and saves that bytecode.
import { once } from 'node:events';
import { join } from 'node:path';
import loader from '../bin/load.js';

const [scratch] = process.argv.slice(2);
const ROUNDS = [
  { name: 'example', files: 'fixtures/example' },
  { name: 'starter', files: 'fixtures/starter/samples' },
].map(({ name, files }) => ({
  agenda: `fixtures/${name}/agenda.yaml`,
  pools: `${files}/pools`,
  reports: `${files}/reports`,
  allocation: join(scratch, `${name}.json`),
}));
const [, starter] = ROUNDS;

const RUNS = [
  // These are solved without HiGHS. That would set a V8 flag, and V8 refuses bytecode saved under other flags.
  ...ROUNDS.map(({ agenda, pools, allocation }) => ['allocate', agenda, pools, '-o', allocation]),
  ...ROUNDS.map(({ allocation, reports }) => ['measure', allocation, reports]),
  ['check', starter.agenda, '--pool', starter.pools, '--report', starter.reports],
  ['brief', starter.allocation, '--agent', 'ada'],
  ['audit', 'fixtures/log/results.tsv'],
  ['tried', 'Cache query results', 'fixtures/log/results.tsv'],
];

const { run, saveBytecode } = loader.load();
for (const args of RUNS) {
  process.argv = [process.execPath, 'cohort', ...args];
  setImmediate(run);
  await once(process, 'beforeExit');
  if (process.exitCode) throw new Error(`cohort ${args[0]} failed`);
}
saveBytecode();
