// Saved bytecode is used only by the Node that made it, and only for the bundle that it was made from.
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from './support/run.js';

function installed() {
  const space = workspace();
  for (const path of ['bin', 'dist/cli.cjs', 'dist/cli.bytecode'])
    cpSync(path, `${space.root}/${path}`, { recursive: true });
  const usesBytecode = (disguise = '') =>
    space.shell(`node -p "${disguise}; require('./bin/load.js').load().usesBytecode"`).stdout.trim();
  return { ...space, usesBytecode };
}

test.each([
  ['this Node', '', 'true'],
  ['another patch of Node', `Object.defineProperty(process.versions, 'node', { value: '20.0.1' })`, 'false'],
  ['another architecture', `Object.defineProperty(process, 'arch', { value: 'mips' })`, 'false'],
])('under %s', (_, disguise, isUsed) => expect(installed().usesBytecode(disguise)).toBe(isUsed));

test('an edit of the bundle that keeps its length takes effect', () => {
  const { write, read, shell, usesBytecode } = installed();
  write({
    'dist/cli.cjs': read('dist/cli.cjs').replaceAll('Keep parallel agents from', 'KEEP PARALLEL AGENTS FROM'),
  });
  expect([usesBytecode(), shell('node bin/cohort.js --help').stdout]).toEqual([
    'false',
    expect.stringContaining('KEEP PARALLEL AGENTS FROM'),
  ]);
});
