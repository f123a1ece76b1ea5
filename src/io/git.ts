// Asks git what a worktree changed. An agent controls that worktree's configuration, so git runs
// with no shell, and with every hook by which a diff could run a program or write a file turned off.
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { finding, type Finding } from '../messages/diagnostics.js';
import type { ChangedFile } from '../model/report.js';
import { MAX_RESULT_BYTES } from '../read/limits.js';
import { blobOf } from './blob.js';
import { codeOf } from './files.js';

type Git = (...args: string[]) => { readonly ok: boolean; readonly out: string; readonly error: string };

const TIME_LIMIT_MS = 120_000;
const SAFE: readonly (readonly [string, string])[] = [
  ['core.fsmonitor', 'false'],
  ['core.hooksPath', '/dev/null'],
  ['protocol.allow', 'never'],
];

/** Inside a hook, these would point git at the repository that runs the hook. */
const REDIRECTS = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)$/;

function gitIn(folder: string, settings: readonly (readonly [string, string])[]): Git {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTS.test(name)));
  const inherited = Number(env.GIT_CONFIG_COUNT) || 0;
  // Set through the environment, because -c would split a filter's name at "=".
  settings.forEach(([key, value], index) =>
    Object.assign(env, {
      [`GIT_CONFIG_KEY_${inherited + index}`]: key,
      [`GIT_CONFIG_VALUE_${inherited + index}`]: value,
    }),
  );
  Object.assign(env, {
    GIT_CONFIG_COUNT: String(inherited + settings.length),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    LC_ALL: 'C',
  });
  return (...args) => {
    const run = spawnSync('git', ['-C', folder, ...args], {
      env,
      encoding: 'utf8',
      maxBuffer: MAX_RESULT_BYTES,
      timeout: TIME_LIMIT_MS,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    return {
      ok: run.status === 0,
      out: run.stdout ?? '',
      error: run.error ? codeOf(run.error) : run.stderr.trim().split('\n')[0]!,
    };
  };
}

/**
 * Committed, staged, unstaged and untracked changes since the merge base. `home` is the agent's own
 * folder: a repository whose top lies above it is somebody else's. The `ignored` files are no work.
 */
export function worktreeChanges(
  agent: string,
  folder: string,
  home: string,
  base: string,
  ignored: ReadonlySet<string>,
): ChangedFile[] | Finding {
  const probe = gitIn(folder, SAFE);
  const found = probe('rev-parse', '--show-toplevel');
  if (found.error === 'ENOENT') return finding('no_git');
  if (!found.ok && !found.error.includes('not a git repository')) return finding('git_failed', found.error);
  const top = found.out.replace(/\n$/, '');
  if (!found.ok || relative(realpathSync(home), top).split(sep)[0] === '..')
    return finding('no_changes', agent, 'no_repository');

  const filters = probe('config', '-z', '--name-only', '--get-regexp', '^filter\\.')
    .out.split('\0')
    .filter(Boolean);
  const drivers = new Set(filters.map((key) => key.slice(0, key.lastIndexOf('.'))));
  const git = gitIn(top, [
    ...SAFE,
    ...[...drivers].flatMap(
      (driver) =>
        [
          [`${driver}.clean`, ''],
          [`${driver}.process`, ''],
          [`${driver}.required`, 'false'],
        ] as const,
    ),
  ]);

  const commit = git('rev-parse', '--verify', '--quiet', '--end-of-options', `${base}^{commit}`);
  if (!commit.ok) return finding('no_such_base', base);
  const fork = git('merge-base', commit.out.trim(), 'HEAD');
  if (!fork.ok) return finding('no_merge_base', base);

  // diff-index, since `git diff` would write a refreshed index.
  const diff = git(
    'diff-index',
    '--raw',
    '--numstat',
    '-z',
    '-M',
    '--no-abbrev',
    '--no-ext-diff',
    '--no-textconv',
    '--ignore-submodules=dirty',
    fork.out.trim(),
    '--',
  );
  const others = git('ls-files', '--others', '--exclude-standard', '-z');
  if (!diff.ok || !others.ok) return finding('git_failed', diff.ok ? others.error : diff.error);
  const untracked = others.out.split('\0').filter(Boolean);
  return changesIn(top, diff.out, untracked, fork.out.trim().length === 40 ? 'sha1' : 'sha256').filter(
    ({ path }) => !ignored.has(join(top, path)),
  );
}

function changesIn(top: string, diff: string, untracked: readonly string[], hash: string): ChangedFile[] {
  const tokens = diff.split('\0');
  const records = new Map<string, { blob: string; touchedOnly: boolean; deleted: boolean }>();
  const changes = new Map<string, number>();
  for (let at = 0; at < tokens.length - 1; at++) {
    if (tokens[at]!.startsWith(':')) {
      const [oldMode, newMode, blob = '', , status = ''] = tokens[at]!.slice(1).split(' ');
      at += status.startsWith('R') ? 2 : 1;
      records.set(tokens[at]!, {
        blob,
        touchedOnly: status === 'M' && oldMode === newMode,
        deleted: status === 'D',
      });
      continue;
    }
    const [, added = '', removed = '', named = ''] = /^(\S+)\t(\S+)\t(.*)$/s.exec(tokens[at]!) ?? [];
    const path = named === '' ? tokens[(at += 2)]! : named;
    const lines = Number(added) + Number(removed) || 0;
    const record = records.get(path);
    // With an index that was not refreshed, git lists a file whose time alone has changed.
    const isSame =
      lines === 0 &&
      record?.touchedOnly &&
      (added !== '-' || blobOf(join(top, path), hash)?.id === record.blob);
    if (!isSame) changes.set(path, Math.max(1, lines));
  }

  // A file that was moved and not staged shows as one deleted and one untracked, and is a pure rename.
  const deleted = new Map(
    [...records].filter(([, record]) => record.deleted).map(([path, { blob }]) => [blob, path]),
  );
  for (const path of untracked) {
    const { id = '', lines = 1 } = blobOf(join(top, path), hash) ?? {};
    const renamed = changes.delete(deleted.get(id) ?? '');
    if (deleted.get(id) !== path) changes.set(path, renamed ? 1 : Math.max(1, lines));
  }
  return [...changes].map(([path, lines]) => ({ path, lines }));
}

export function realPaths(paths: readonly string[]): Set<string> {
  return new Set(
    paths.flatMap((path) => {
      try {
        return realpathSync(path);
      } catch {
        return [];
      }
    }),
  );
}
