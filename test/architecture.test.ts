import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const PURE = ['model', 'messages'];

/** What each folder of src/ may import, besides itself. */
const ALLOWED = {
  model: ['generated', 'fastest-levenshtein', 'stemmer'],
  messages: ['model'],
  read: [
    ...PURE,
    'generated',
    'schemas',
    'ajv',
    'yaml',
    'csv-parse',
    'markdown-it',
    'node:buffer',
    'node:path',
    'node:util',
  ],
  ideas: [...PURE, 'generated', 'stemmer', 'flatqueue'],
  history: [...PURE, 'ideas', 'node:path'],
  gate: PURE,
  changes: [...PURE, 'read', 'ideas', 'ignore', 'picomatch', 'brace-expansion', 'node:util'],
  allocate: [...PURE, 'ideas', 'gate'],
  measure: [...PURE, 'ideas', 'history', 'gate', 'changes'],
  render: [...PURE, 'ideas', 'chalk', 'cli-table3', 'yaml', 'string-width', 'd3-scale', 'd3-shape'],
  solver: [...PURE, 'highs', 'node:module', 'node:v8', 'node:worker_threads'],
  io: [
    ...PURE,
    'read',
    'node:os',
    'node:child_process',
    'node:crypto',
    'node:fs',
    'node:module',
    'node:v8',
    'node:path',
  ],
  git: [
    ...PURE,
    'read',
    'changes',
    'io',
    'node:child_process',
    'node:crypto',
    'node:fs',
    'node:os',
    'node:path',
  ],
  uses: [...PURE, 'read', 'ideas', 'history', 'gate', 'allocate', 'measure', 'render', 'node:path'],
  library: [...PURE, 'read', 'ideas', 'history', 'changes', 'gate', 'render', 'solver', 'io', 'git', 'uses'],
  cli: [
    ...PURE,
    'generated',
    'read',
    'ideas',
    'history',
    'gate',
    'render',
    'solver',
    'io',
    'git',
    'uses',
    'commander',
    'node:path',
    'package.json',
  ],
};

const imports = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts') && file.includes('/') && !file.startsWith('generated'))
  .flatMap((file) =>
    [...readFileSync(join('src', file), 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => ({
      file,
      target: name.startsWith('.') ? join(dirname(file), name).replace('../', '') : name,
    })),
  );
const top = (path) => path.split('/')[0];

test('imports point one way', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(
    imports.filter(({ file, target }) => ![top(file), ...ALLOWED[top(file)]].includes(top(target))),
  ).toEqual([]);
});

test('verification imports nothing that solves', () => {
  const targets = imports.filter(({ file }) => file === 'allocate/verify.ts').map(({ target }) => target);
  expect(targets.filter((target) => /compile|ledger|solver/.test(target))).toEqual([]);
  expect(readFileSync('src/allocate/verify.ts', 'utf8')).not.toMatch(/figuresOf|countsOf|barrier/);
});

test.each(['allocate', 'measure', 'audit'])('%s starts from its saved bytecode', (command) => {
  const script = `require('./bin/load.js').load('${command}').script.cachedDataRejected`;
  expect(execFileSync(process.execPath, ['-p', script], { encoding: 'utf8', env: { NO_COLOR: '1' } })).toBe(
    'false\n',
  );
});

test('only read/ knows of syntax and wrappings, and extraction knows no kind of document', () => {
  const strays = imports.filter(({ file, target }) =>
    top(file) === 'read'
      ? /^read\/(syntax|extract)/.test(file) && /kinds|classify|select/.test(target)
      : /^read\/(syntax|extract)/.test(target),
  );
  expect(strays).toEqual([]);
});
