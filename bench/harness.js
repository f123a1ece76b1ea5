import { execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { writeCohort } from './cohorts.js';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const cohort = (...args) => [here('../bin/cohort.js'), ...args];

const RELEASE = 'de6976a';

/** The released commit, built once from this repository's history. */
function releaseFolder() {
  const folder = here(`../node_modules/.cache/cohort-${RELEASE}`);
  if (!existsSync(join(folder, 'dist', 'cli.bytecode'))) {
    mkdirSync(folder, { recursive: true });
    const archive = execSync(`git archive ${RELEASE}`, { cwd: here('..'), maxBuffer: 2 ** 28 });
    execSync('tar x && npm ci --no-audit --no-fund', { cwd: folder, input: archive });
  }
  return folder;
}

export const released = (...args) => [join(releaseFolder(), 'bin', 'cohort.js'), ...args];
export const releasedLibrary = () => import(pathToFileURL(join(releaseFolder(), 'dist', 'index.js')));

export const readJson = (folder, name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));

// Extra certificates can double the time of `node -e 0`, which would flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_OPTIONS;

/** The wall time of one whole process, in milliseconds. */
export function time(folder, args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${args.join(' ')} exited ${status}: ${stderr}`);
  return performance.now() - start;
}

/** Returns the output, and the CPU time of the process and all that it started, in milliseconds. */
export function runForCpuTime(folder, args) {
  const { status, stdout, stderr } = spawnSync(
    'bash',
    ['-c', '"$@" && times >&2', '-', process.execPath, ...args],
    {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    },
  );
  if (status !== 0) throw new Error(`${args.join(' ')} exited ${status}: ${stderr}`);
  // The last line has the user time and the system time of the shell's children.
  const times = [
    ...stderr
      .trim()
      .split('\n')
      .at(-1)
      .matchAll(/(\d+)m([\d.]+)s/g),
  ];
  return {
    stdout,
    cpuTime: times.reduce((total, [, minutes, seconds]) => total + 60_000 * minutes + 1000 * seconds, 0),
  };
}

export function peakMebibytes(folder, args) {
  time(folder, ['--require', here('peak-memory.cjs'), ...args]);
  return readJson(folder, 'peak-memory') / 1024;
}

/** Medians. The commands take turns, so that a slow spell of the machine falls on all of them. */
export function medians(folder, runs, commands) {
  const rounds = Array.from({ length: runs }, () =>
    Object.values(commands).map((args) => time(folder, args)),
  );
  const median = (index) => rounds.map((round) => round[index]).sort((a, b) => a - b)[runs >> 1];
  return Object.fromEntries(Object.keys(commands).map((name, index) => [name, median(index)]));
}

export function onDisk(generated, extension, use) {
  const folder = mkdtempSync(join(tmpdir(), 'cohort-bench-'));
  try {
    writeCohort(folder, generated, extension);
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A Markdown table, ready for the docs. */
export function printTable(title, head, rows) {
  const widths = head.map((_, column) =>
    Math.max(...[head, ...rows].map((row) => String(row[column]).length)),
  );
  const line = (cells) =>
    `| ${cells.map((cell, column) => String(cell).padEnd(widths[column])).join(' | ')} |`;
  console.log(
    [`\n## ${title}\n`, line(head), line(widths.map((width) => '-'.repeat(width))), ...rows.map(line)].join(
      '\n',
    ),
  );
}
