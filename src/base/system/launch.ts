// How a program is started: the user's own command by the shell, or one of our choosing in an empty folder.
import { spawnSync, type SpawnOptions } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCodeOf } from './write.js';

/** A program that is to see nothing of the folder that we run in. */
export interface Isolated {
  readonly launch: (means: {
    /** Writes a file of settings beside its folder, and gives the path. */
    readonly saved: (name: string, text: string) => string;
    readonly versionOf: (program: string) => string;
  }) => { readonly argv: readonly string[]; readonly env?: Readonly<Record<string, string | undefined>> };
}

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly options: SpawnOptions;
  readonly cleanUp: () => void;
}

/** In a process group of its own, all that a program started can be ended with it. */
export const HAS_GROUPS = process.platform !== 'win32';

/** Ends the group once we are gone. A caller that blocks cannot hear Ctrl-C, and nobody hears SIGKILL. */
const WATCHDOG = '(while kill -0 $$; do kill -0 $PPID || kill -9 0; sleep 1; done &) >/dev/null 2>&1\n';

const VERSION_TIME_LIMIT_MS = 30_000;

export function launchOf(command: string | Isolated): Launch {
  if (typeof command === 'string')
    return {
      program: HAS_GROUPS ? WATCHDOG + command : command,
      args: [],
      options: { shell: true, detached: HAS_GROUPS },
      cleanUp() {},
    };

  const top = mkdtempSync(join(tmpdir(), 'cohort-judge-'));
  const cwd = join(top, 'empty');
  mkdirSync(cwd);
  const { argv, env } = command.launch({
    saved(name, text) {
      writeFileSync(join(top, name), text);
      return join(top, name);
    },
    versionOf: (program) =>
      String(
        spawnSync(program, ['--version'], {
          cwd,
          stdio: ['ignore', 'pipe', 'ignore'],
          timeout: VERSION_TIME_LIMIT_MS,
        }).stdout,
      ),
  });
  // The shell only starts the watchdog. It reads none of the arguments.
  const [program = '', ...args] = HAS_GROUPS
    ? ['/bin/sh', '-c', `${WATCHDOG}exec "$@"`, 'sh', ...argv]
    : argv;
  return {
    program,
    args,
    options: { cwd, env: { ...process.env, PWD: cwd, ...env }, detached: HAS_GROUPS },
    cleanUp: () => void errorCodeOf(() => rmSync(top, { recursive: true, force: true })),
  };
}
