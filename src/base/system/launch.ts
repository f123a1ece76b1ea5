// How a program is started: a user's own command by the shell, and a preset with no shell reading its arguments.
import type { SpawnOptions } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import crossSpawn from 'cross-spawn';
import { isText, memoize } from '../collections.js';
import { shellWord } from '../words.js';
import { makeCargoHome } from './cargo-home.js';
import { errorCodeOf } from './write.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A preset is a program with arguments and settings of our choosing. */
export interface Preset {
  readonly launch: (means: {
    /** Writes a file of settings outside the program's folder, and returns its path. */
    readonly save: (name: string, text: string) => string;
    /** A folder under the temporary one, which is removed once the program has ended. */
    readonly temporary: string;
    /** Makes a home folder for Cargo under that one, and returns its path. */
    readonly newCargoHome: () => string;
    readonly versionOf: (program: string) => string;
  }) => { readonly argv: readonly string[]; readonly env?: Environment };
}

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly options: SpawnOptions;
  readonly cleanUp: () => void;
}

/** A program in a process group of its own does not get the terminal's Ctrl-C, so that we can end it in good order. */
const HAS_GROUPS = process.platform !== 'win32';

/**
 * Ends the group once we are gone. A caller that blocks cannot hear Ctrl-C, and nobody hears SIGKILL. It writes its
 * process id to descriptor 3, so that it is not taken for something that the command left running.
 */
const WATCHDOG =
  '(while kill -0 $$; do kill -0 $PPID || kill -9 0; sleep 1; done & echo $! >&3) >/dev/null 2>&1; exec 3>&-\n';

const VERSION_TIME_LIMIT_MS = 30_000;

export const versionOf = memoize((program: string): string =>
  String(
    crossSpawn.sync(program, ['--version'], {
      cwd: tmpdir(),
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: VERSION_TIME_LIMIT_MS,
    }).stdout,
  ),
);

/** With no `folder`, a shell command runs where we do, and a preset in a new empty folder. */
export function launchOf(command: string | Preset, folder: string | undefined, extra: Environment): Launch {
  // opencode takes its folder from PWD.
  const optionsIn = (cwd: string, env?: Environment): SpawnOptions => ({
    cwd,
    env: { ...process.env, PWD: cwd, ...extra, ...env },
    detached: HAS_GROUPS,
  });
  if (isText(command))
    return {
      program: HAS_GROUPS ? WATCHDOG + command : command,
      args: [],
      options: { ...optionsIn(folder ?? process.cwd()), shell: true },
      cleanUp() {},
    };

  const scratch = mkdtempSync(join(tmpdir(), 'cohort-preset-'));
  const empty = join(scratch, 'empty');
  mkdirSync(empty);
  const { argv, env } = command.launch({
    save(name, text) {
      writeFileSync(join(scratch, name), text);
      return join(scratch, name);
    },
    temporary: scratch,
    newCargoHome: () => makeCargoHome(join(scratch, 'cargo_home'), folder ?? empty),
    versionOf,
  });
  // The shell only starts the watchdog. It reads none of the arguments.
  const [program = '', ...args] = HAS_GROUPS
    ? ['/bin/sh', '-c', `${WATCHDOG}exec "$@"`, 'sh', ...argv]
    : argv;
  return {
    program,
    args,
    options: optionsIn(folder ?? empty, env),
    cleanUp: () => void errorCodeOf(() => rmSync(scratch, { recursive: true, force: true })),
  };
}

const TEMPORARY = '<temporary>';

/** Shows a command as a user would type it. A preset's file of settings goes by its name, and its caches are left out. */
export function commandLineOf(command: string | Preset): string {
  if (isText(command)) return command;
  const { argv, env = {} } = command.launch({
    save: (name) => name,
    temporary: TEMPORARY,
    newCargoHome: () => TEMPORARY,
    versionOf,
  });
  return [
    ...Object.entries(env)
      .filter(([, value]) => !value?.startsWith(TEMPORARY))
      .map(([name, value = '']) => `${name}=${shellWord(value)}`),
    ...argv.map(shellWord),
  ].join(' ');
}
