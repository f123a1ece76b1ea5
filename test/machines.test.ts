// Odd machines, odd outputs and odd installs.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { cohortOf, writeCohort } from '../bench/cohorts.js';
import { BIN, exampleRound, workspace } from './support/run.js';
import { IDEA_AGENDA, ideaPool } from './support/texts.js';

test("one agent's huge file costs only that agent, in a 256 MiB heap", () => {
  const filled = (unit, before = '', after = '') =>
    before + unit.repeat(Math.floor(8e6 / unit.length)) + after;
  const files = {
    'entries.yaml': filled('- {id: a}\n', 'candidates:\n'),
    'mended.yaml': filled('- t: a: b\n', 'candidates:\n'),
    'empty.json': filled('{},', '{"candidates": [', '{}]}'),
    'loose.json': filled('{},', "{'candidates': ["),
    'lines.jsonl': filled('{}\n'),
    'events.jsonl': filled('{"type":"turn.started"}\n'),
    'stream.yaml': filled('---\nid: a\n'),
    'fences.md': filled(`\`\`\`yaml\ncandidates:\n${'- {id: a}\n'.repeat(20_000)}\`\`\`\n`),
    'encoded.json': JSON.stringify({ candidates: Array(30).fill(`[${'{},'.repeat(80_000)}{}]`) }),
    'many.json': JSON.stringify({ candidates: Array(120_000).fill({}) }),
    'breaks.yaml': filled('\n', 'candidates: [a: b: c'),
    'closers.yaml': filled(']\r\n', 'id: 1\n'),
    'quoted.yaml': filled('x', 'candidates:\n- summary: "', '"'),
    'escapes.json': filled('\\q', '{"candidates": [{"summary": "', '"}]}'),
    'keys.yaml': filled('k: v\n'),
  };
  const { run } = workspace({
    'agenda.json': IDEA_AGENDA,
    'p/ada.json': ideaPool('cache'),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`p/${name}`, text])),
  });
  const heap = { NODE_OPTIONS: '--max-old-space-size=256' };
  const { assignments, diagnostics } = run('allocate agenda.json p -o -', heap).json;
  expect(assignments.filter(({ candidate }) => candidate).map(({ agent }) => agent)).toEqual(['ada']);
  expect(new Set(diagnostics.map(({ file }) => file))).toEqual(new Set(Object.keys(files)));
  expect(run('measure agenda.json p -o -', heap).status).toBe(0);
});

test.runIf(process.platform === 'linux')(
  'with no memory for WebAssembly, a usual round is optimal and a large one says why not',
  () => {
    const statusOf = (size) => {
      const { root, shell } = workspace();
      writeCohort(root, cohortOf('caps', size));
      const { json, stderr } = shell('ulimit -v 4194304; cohort allocate agenda.json pools -o -');
      return [json.status, stderr];
    };
    expect(statusOf(10)).toEqual(['optimal', '']);
    expect(statusOf(1000)).toEqual(['feasible', expect.stringContaining('could not reserve its memory')]);
  },
);

test.each(['esm', 'cjs'])(
  'the library works in an application bundled as %s, and says what to mark as external',
  (format) => {
    const [small, large] = [10, 1000].map((size) => JSON.stringify(cohortOf('caps', size)));
    const { root, shell } = workspace({
      'app.js': `import { allocate } from ${JSON.stringify(resolve('dist/index.js'))};
      Promise.all([${small}, ${large}].map(({ agenda, pools }) => allocate(agenda, pools))).then((all) =>
        console.log(JSON.stringify({ all: all.map(({ status, diagnostics }) => [status, diagnostics[0]?.message]) })));`,
    });
    const outfile = `${root}/out.${format[0] === 'e' ? 'm' : 'c'}js`;
    buildSync({
      entryPoints: [`${root}/app.js`],
      bundle: true,
      platform: 'node',
      format,
      outfile,
      logLevel: 'error',
    });
    expect(shell(`node ${outfile}`).json.all).toEqual([
      ['optimal', null],
      ['feasible', expect.stringContaining('mark "cohort-allocator" as external')],
    ]);
  },
);

test('-o /dev/stdout adds to a log, and does not replace it', () => {
  const { shell, read } = exampleRound();
  shell('echo before > log; cohort allocate agenda.yaml pools -o /dev/stdout >> log; echo after >> log');
  expect(read('log')).toMatch(/^before\n\{[^]*Optimal[^]*after\n$/);
});

test('Ctrl-C in the middle of a write leaves the old file, and no other', () => {
  const { root, shell, read, write } = exampleRound();
  write({
    'interrupt.cjs':
      "require('node:fs').fsync = () => process.kill(process.pid, 'SIGINT') && setTimeout(() => {}, 9000);",
  });
  const before = [read('allocation.json'), readdirSync(root)];
  const { stdout } = shell(
    `trap : INT; node -r ./interrupt.cjs "${BIN}" allocate agenda.yaml pools --keep allocation.json --only ada --pin ada=cache; echo $?`,
  );
  expect([stdout, read('allocation.json'), readdirSync(root)]).toEqual(['130\n', ...before]);
});

test('a missing output folder is found before the judge is asked', () => {
  const { root, run } = exampleRound();
  expect(
    run(['measure', 'allocation.json', 'reports', '-o', 'no/m.json', '--judge', 'touch asked']).status,
  ).toBe(2);
  expect(readdirSync(root)).not.toContain('asked');
});

test('a clone that was never built says what to run', () =>
  expect(workspace().shell(`cp -r "${resolve('bin')}" .; node bin/cohort.js --help`)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^cohort: error: [^\n]*npm ci[^\n]*\n$/),
  }));
