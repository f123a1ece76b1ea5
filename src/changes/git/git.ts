// Runs git. An agent controls its worktree's configuration, so git runs
// with no shell, and with every hook by which a diff could run a program or write a file turned off.
import { spawnSync } from 'node:child_process';
import { closeSync } from 'node:fs';
import { resolve } from 'node:path';
import { unique } from '../../base/collections.js';
import { Interrupted, type Finding } from '../../base/diagnostics.js';
import { MAX_RESULT_BYTES } from '../../base/limits.js';
import { naturally } from '../../base/order.js';
import { codeOf } from '../../base/system/files.js';
import { scratchFile } from '../../base/system/scratch.js';
import { errorCodeOf } from '../../base/system/write.js';
import { aboutChanges } from '../messages.js';

export interface Repository {
  readonly top: string;
  /** Each of these runs git, and throws a GitFailure unless it succeeds. */
  readonly bytes: (...args: string[]) => Buffer;
  readonly lines: (...args: string[]) => string[];
  /** For output that is parted by NULs. */
  readonly names: (...args: string[]) => string[];
  /** The id of the commit that a name stands for, or null. */
  readonly commit: (name: string) => string | null;
  readonly with: (extra: Extra) => Repository;
  /** Runs git in another worktree of the same repository. */
  readonly at: (folder: string) => Repository;
  /** The names of its settings, in lower case. */
  readonly configKeys: readonly string[];
}

interface Extra {
  readonly input?: string;
  /** An index file in place of the repository's own. */
  readonly index?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Exit code 1 is an answer here, and no failure, as it is for a merge that conflicts. */
  readonly mayExitOne?: boolean;
}

type Settings = readonly (readonly [string, string])[];

interface Setup extends Extra {
  readonly settings: Settings;
  readonly configKeys: readonly string[];
}

/** Ends the reading of one agent's changes from any depth. `tryGit` turns it back into a finding. */
export class GitFailure extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}

/** Returns git's folder that all worktrees of the repository share. */
export const commonDirOf = (repository: Repository): string =>
  resolve(repository.top, repository.lines('rev-parse', '--git-common-dir')[0]!);

export type Attempt<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly failure: Finding };

export function tryGit<Value>(work: () => Value): Attempt<Value> {
  try {
    return { ok: true, value: work() };
  } catch (error) {
    if (error instanceof GitFailure) return { ok: false, failure: error.finding };
    throw error;
  }
}

/** For one run of git. */
const TIME_LIMIT_MS = 120_000;
const SAFE: Settings = [
  ['core.fsmonitor', ''],
  ['core.hooksPath', '/dev/null'],
  // A hook that the configuration defines ignores that path. These are the events that our commands can cause.
  ...['post-checkout', 'post-index-change', 'reference-transaction'].map(
    (event) => [`hook.${event}.enabled`, 'false'] as const,
  ),
  ['core.splitIndex', 'false'],
  ['core.safecrlf', 'false'],
  ['protocol.allow', 'never'],
];

/** Inside a hook, these would point git at the repository that runs the hook. */
const REDIRECTS = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)$/;

/** -c would split such a key at its "=". Only the environment can pass it, and git reads that from 2.31 on. */
const needsEnvironment = ([key]: Settings[number]): boolean => key.includes('=');

function environmentFor({ settings, index, env: extra }: Setup): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTS.test(name)));
  for (const [key, value] of settings.filter(needsEnvironment)) {
    const count = Number(env.GIT_CONFIG_COUNT) || 0;
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count}`] = value;
    env.GIT_CONFIG_COUNT = String(count + 1);
  }
  return {
    ...env,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    LC_ALL: 'C',
    ...extra,
    ...(index && { GIT_INDEX_FILE: index }),
  };
}

function run(folder: string, setup: Setup, args: readonly string[]): Buffer {
  const flags = setup.settings
    .filter((one) => !needsEnvironment(one))
    .flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  let stdin = 'ignore' as 'ignore' | number;
  const unwritable = errorCodeOf(() => setup.input !== undefined && (stdin = scratchFile(setup.input)));
  if (unwritable)
    throw new GitFailure(aboutChanges.git_failed(`no temporary file can be written (${unwritable})`));
  const { status, signal, stdout, stderr, error } = spawnSync('git', ['-C', folder, ...flags, ...args], {
    env: environmentFor(setup),
    stdio: [stdin, 'pipe', 'pipe'],
    maxBuffer: MAX_RESULT_BYTES,
    timeout: TIME_LIMIT_MS,
  });
  if (stdin !== 'ignore') closeSync(stdin);
  if (status === 0 || (status === 1 && setup.mayExitOne)) return stdout;
  if (!error && (signal === 'SIGINT' || signal === 'SIGHUP' || signal === 'SIGTERM'))
    throw new Interrupted(signal);
  const why = error ? codeOf(error) : stderr.toString().trim() || `it ended with ${status ?? signal}`;
  if (why === 'ENOENT') throw new GitFailure(aboutChanges.no_git());
  const isPartialClone = setup.configKeys.some((key) =>
    /^remote\..*\.promisor$|^extensions\.partialclone$/.test(key),
  );
  const isMissing = isPartialClone && /promisor|transport|lazy fetch|unable to read|bad object/.test(why);
  throw new GitFailure(isMissing ? aboutChanges.partial_clone() : aboutChanges.git_failed(why));
}

function gitIn(folder: string, setup: Setup): Repository {
  const bytes = (...args: string[]): Buffer => run(folder, setup, args);
  const parted =
    (by: string) =>
    (...args: string[]): string[] =>
      bytes(...args)
        .toString()
        .split(by)
        .filter(Boolean);
  return {
    top: folder,
    bytes,
    lines: parted('\n'),
    names: parted('\0'),
    commit(name) {
      if (name.startsWith('-')) return null;
      const found = tryGit(() => parted('\n')('rev-parse', '--verify', '--quiet', `${name}^{commit}`));
      return found.ok ? found.value[0]! : null;
    },
    with: (extra) => gitIn(folder, { ...setup, ...extra }),
    at: (other) => gitIn(other, setup),
    configKeys: setup.configKeys,
  };
}

/** The repository that a folder is in, or null. Its filters are off, but where a checkout needs them, as with Git LFS. */
export function repositoryAt(folder: string, { hasFilters = false } = {}): Repository | null {
  const probe = gitIn(folder, { settings: SAFE, configKeys: [] });
  const top = tryGit(() => probe.bytes('rev-parse', '--show-toplevel').toString().replace(/\n$/, ''));
  const isBare = !top.ok && top.failure.message.includes('must be run in a work tree');
  if (!top.ok && !isBare) {
    if (top.failure.message.includes('not a git repository')) return null;
    throw new GitFailure(top.failure);
  }

  const keys = probe.names('config', '-z', '--name-only', '--list');
  const filters = keys.filter((key) => !hasFilters && key.startsWith('filter.'));
  const off = unique(filters.map((key) => key.slice(0, key.lastIndexOf('.')))).flatMap((driver) =>
    Object.entries({ clean: '', process: '', required: 'false' }).map(
      ([key, value]) => [`${driver}.${key}`, value] as const,
    ),
  );
  // Git 2.54 turns such a hook off only by its name.
  const hooks = keys.flatMap((key) =>
    /^hook\..+\.command$/.test(key) ? [[key.replace(/command$/, 'enabled'), 'false'] as const] : [],
  );
  const odd = off.find(needsEnvironment);
  if (odd && isGitOlderThan(probe, '2.31')) throw new GitFailure(aboutChanges.old_git(odd[0]));
  return gitIn(top.ok ? top.value : folder, {
    settings: [...SAFE, ...off, ...hooks],
    configKeys: keys,
  });
}

export const gitVersionOf = (repository: Repository): string =>
  /\d+(\.\d+)+/.exec(repository.lines('version').join())?.[0] ?? '0';

export const isGitOlderThan = (repository: Repository, version: string): boolean =>
  naturally(gitVersionOf(repository), version) < 0;
