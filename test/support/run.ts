import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const BIN = resolve('bin/cohort.js');

/** Nothing of the machine's own settings reaches a run. */
export const ENV = {
  PATH: process.env.PATH,
  COLUMNS: '80',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'test'],
      [`GIT_${role}_EMAIL`, 'test@example.invalid'],
    ]),
  ),
};

/** No test writes in the home folder. */
export const worktreesOf = (folder) => `${resolve(folder)}.worktrees`;

function spawn(folder, program, args, env) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: folder,
    env: { ...ENV, COHORT_WORKTREES: worktreesOf(folder), ...env },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: 2 ** 28,
    timeout: 100_000,
  });
  return Object.defineProperty({ status, stdout, stderr }, 'json', {
    get: () => (stdout.endsWith('}\n') ? JSON.parse(stdout) : undefined),
  });
}

/** Runs the real command. A string is split at its spaces. */
export const runIn = (folder, args, env = {}) =>
  spawn(folder, process.execPath, [BIN, ...(Array.isArray(args) ? args : args.split(' '))], env);

/** A folder for one test, with these files, on a copy of a fixture if one is named. */
export function workspace(files = {}, fixture = undefined) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'cohort-test-')));
  onTestFinished(() => {
    for (const folder of [root, worktreesOf(root)]) rmSync(folder, { recursive: true, force: true });
  });
  if (fixture) cpSync(`fixtures/${fixture}`, root, { recursive: true });
  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(
        join(root, name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
    }
  };
  write(files);
  return {
    root,
    write,
    read: (name) => readFileSync(join(root, name), 'utf8'),
    run: (args, env = {}) => runIn(root, args, env),
    /** Runs a shell script, in which `cohort` is the real command. */
    shell: (script, env = {}) =>
      spawn(
        root,
        'bash',
        ['-c', `cohort() { "${process.execPath}" "${BIN}" "$@"; }; export -f cohort\n${script}`],
        env,
      ),
  };
}

/** The bundled example, allocated and measured. */
export function exampleRound() {
  const space = workspace({}, 'example');
  return {
    ...space,
    allocated: space.run('allocate agenda.yaml pools'),
    measured: space.run('measure allocation.json reports -o measurement.json'),
  };
}

export const candidate = (id, quality, family, more = {}) => ({ id, quality, labels: { family }, ...more });
