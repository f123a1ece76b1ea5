// Runs git. An agent controls its worktree's configuration, so git runs
// with no shell, and with every hook by which a diff could run a program or write a file turned off.
import { spawnSync } from 'node:child_process';
import { finding, type Finding } from '../messages/diagnostics.js';
import { unique } from '../model/collections.js';
import { MAX_RESULT_BYTES } from '../read/limits.js';
import { codeOf } from '../io/files.js';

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
}

interface Extra {
  readonly input?: string;
  /** An index file in place of the repository's own. */
  readonly index?: string;
}

type Settings = readonly (readonly [string, string])[];

/** Ends the reading of one agent's changes from any depth. `attempted` turns it back into a finding. */
export class GitFailure extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}

export function attempted<T>(work: () => T): T | Finding {
  try {
    return work();
  } catch (error) {
    if (error instanceof GitFailure) return error.finding;
    throw error;
  }
}

const TIME_LIMIT_MS = 120_000;
const SAFE: Settings = [
  ['core.fsmonitor', 'false'],
  ['core.hooksPath', '/dev/null'],
  ['core.splitIndex', 'false'],
  ['protocol.allow', 'never'],
];

/** Inside a hook, these would point git at the repository that runs the hook. */
const REDIRECTS = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)$/;

function gitIn(folder: string, settings: Settings, { input = '', index: indexFile }: Extra = {}): Repository {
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
    ...(indexFile && { GIT_INDEX_FILE: indexFile }),
  });
  const bytes = (...args: string[]): Buffer => {
    const run = spawnSync('git', ['-C', folder, ...args], {
      env,
      input,
      maxBuffer: MAX_RESULT_BYTES,
      timeout: TIME_LIMIT_MS,
    });
    if (run.status === 0) return run.stdout;
    const why = run.error ? codeOf(run.error) : run.stderr.toString().trim().split('\n')[0]!;
    throw new GitFailure(why === 'ENOENT' ? finding('no_git') : finding('git_failed', why));
  };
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
      const found = attempted(() =>
        parted('\n')('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`),
      );
      return Array.isArray(found) ? found[0]! : null;
    },
    with: (extra) => gitIn(folder, settings, extra),
  };
}

/** The repository that a folder is in, with every filter that it configures turned off. null where there is none. */
export function repositoryAt(folder: string): Repository | null {
  const probe = gitIn(folder, SAFE);
  const top = attempted(() => probe.bytes('rev-parse', '--show-toplevel').toString().replace(/\n$/, ''));
  const isBare = typeof top !== 'string' && top.message.includes('must be run in a work tree');
  if (typeof top !== 'string' && !isBare) {
    if (top.message.includes('not a git repository')) return null;
    throw new GitFailure(top);
  }
  const filters = probe
    .names('config', '-z', '--name-only', '--list')
    .filter((key) => key.startsWith('filter.'));
  const drivers = unique(filters.map((key) => key.slice(0, key.lastIndexOf('.'))));
  const off = { clean: '', process: '', required: 'false' };
  return gitIn(typeof top === 'string' ? top : folder, [
    ...SAFE,
    ...drivers.flatMap((driver) =>
      Object.entries(off).map(([key, value]) => [`${driver}.${key}`, value] as const),
    ),
  ]);
}
