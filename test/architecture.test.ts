import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { STEPS } from '../src/next/steps.js';

/** A folder of src/ may import those before it. */
const SUBJECTS =
  'base parse output round changes ideas history inputs allocate measure audit briefs next commands'.split(
    ' ',
  );

/** The only code that touches the disk, runs a program or knows the time. All the rest is rules. */
const IMPURE =
  /^(base\/system\/|round\/discover|changes\/git\/|allocate\/solver\/|audit\/git\/|ideas\/system\/|inputs\/|next\/(?!state\/folder|view|messages)|commands\/)/;
const SYSTEM = /^(node:(fs|os|child_process|worker_threads|module|v8)|write-file-atomic|highs)/;

const sources = readdirSync('src', { recursive: true })
  .filter((file) => /^(?!generated).*\/.*\.ts$/.test(file))
  .map((file) => ({ file, text: readFileSync(join('src', file), 'utf8') }));
const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/^(?:import|export) (type )?[^;']*from '([^']+)'|(typeof )?import\('([^']+)'/gm)].map(
    ([, type, from, typeOf, name = from]) => ({
      file,
      isType: Boolean(type ?? typeOf),
      target: name.startsWith('.') ? join(dirname(file), name).replace(/\.js$/, '.ts') : name,
    }),
  ),
);
const running = imports.filter(({ isType }) => !isType);
const rank = (path) => SUBJECTS.indexOf(path.split('/')[0]);

test('every folder is a subject, and imports point one way', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(sources.filter(({ file }) => rank(file) < 0).map(({ file }) => file)).toEqual([]);
  expect(imports.filter(({ file, target }) => rank(target) > rank(file))).toEqual([]);
});

test('imports form no circle', () => {
  // Files that import nothing are taken away until only circles could be left.
  let left = running;
  for (let before = Infinity; left.length < before;) {
    const importers = new Set(left.map(({ file }) => file));
    before = left.length;
    left = left.filter(({ target }) => importers.has(target));
  }
  const imported = new Set(left.map(({ target }) => target));
  expect(left.filter(({ file }) => imported.has(file)).slice(0, 40)).toEqual([]);
});

test('the rules are pure', () => {
  const isImpure = (target) => IMPURE.test(target) || SYSTEM.test(target);
  expect(running.filter(({ file, target }) => !IMPURE.test(file) && isImpure(target))).toEqual([]);
  const reaching = sources.filter(({ text }) =>
    /\b(process\.\w|Date\.now|performance\.now|Math\.random)/.test(text),
  );
  expect(reaching.map(({ file }) => file).filter((file) => !IMPURE.test(file))).toEqual([]);
});

test('other folders use ideas/ only through its public files', () => {
  const fromOutside = imports.filter(
    ({ file, target }) => target.startsWith('ideas/') && !file.startsWith('ideas/'),
  );
  expect(new Set(fromOutside.map(({ target }) => target))).toEqual(
    new Set(['ideas/index.ts', 'ideas/view.ts', 'ideas/system/index.ts']),
  );
});

test("the steps of a round stand in the order of the manual's table", () => {
  const [, table] = /## The steps.*?\n\| -.*?\n(.*?)\n\n/s.exec(readFileSync('docs/rounds.md', 'utf8'));
  expect(STEPS.map(({ name }) => name)).toEqual(table.split('\n').map((row) => row.split('|')[1].trim()));
});

test('verification imports nothing that solves', () => {
  const targets = imports.filter(({ file }) => file === 'allocate/verify.ts').map(({ target }) => target);
  expect(targets.filter((target) => /compile|ledger|solver/.test(target))).toEqual([]);
  expect(readFileSync('src/allocate/verify.ts', 'utf8')).not.toMatch(/figuresOf|countsOf|barrier/);
});
