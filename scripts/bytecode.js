// Runs the everyday commands once, so that V8 has compiled what they use, and saves that bytecode.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import loader from '../bin/load.js';

const scratch = mkdtempSync(join(tmpdir(), 'cohort-build-'));
const allocation = join(scratch, 'allocation.json');
const [agenda, pools, reports] = ['agenda.yaml', 'candidates', 'reports'].map(
  (name) => `fixtures/starter/${name}`,
);
const { script, run } = loader.load();

for (const args of [
  ['check', agenda, '--pool', pools, '--report', reports],
  // These are solved without HiGHS. That would set a V8 flag, and V8 refuses bytecode saved under other flags.
  ['allocate', 'fixtures/example/agenda.yaml', 'fixtures/example/candidates', '-o', allocation],
  ['measure', allocation, 'fixtures/example/reports'],
  ['audit', 'fixtures/log/results.tsv'],
  ['allocate', agenda, pools, '-o', allocation],
  ['measure', allocation, reports],
  ['brief', allocation, '--agent', 'ada'],
]) {
  process.argv = [process.execPath, 'cohort', ...args];
  setImmediate(run);
  await once(process, 'beforeExit');
  if (process.exitCode) throw new Error(`cohort ${args[0]} failed`);
}
writeFileSync(loader.BYTECODE, script.createCachedData());
rmSync(scratch, { recursive: true });
