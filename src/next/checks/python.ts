// With an editable install or PYTHONPATH, Python imports the user's checkout from any folder. So a command or an agent
// gets the same paths in its own folder first.
import { spawnSync } from 'node:child_process';
import { delimiter, join, relative, sep } from 'node:path';
import { unique } from '../../base/collections.js';
import { Interrupted, refuse } from '../../base/diagnostics.js';
import { isInside } from '../../base/system/files.js';
import type { Environment } from '../../base/system/launch.js';
import type { RoundGit } from '../context.js';
import { filesOf, lineageOf } from '../git/trees.js';
import { nameOfWorktree, worktreesOf } from '../git/worktrees.js';
import { aboutRounds } from '../messages.js';

/**
 * Prints where this Python imports from, beyond its own installation. An editable install may add no path, and have a
 * finder in place of one, so each of those is asked where its packages lie.
 */
const PROBE = `
import sys
sys.path[:] = filter(None, sys.path)
import json, os
from importlib import metadata, util
paths = [path for path in sys.path if os.path.isabs(path)]
for found in metadata.distributions():
    if json.loads(found.read_text('direct_url.json') or '{}').get('dir_info', {}).get('editable'):
        for name in (found.read_text('top_level.txt') or found.metadata['Name'].replace('-', '_')).split():
            spec = util.find_spec(name) if name.isidentifier() else None
            if spec:
                paths += [os.path.dirname(path) for path in spec.submodule_search_locations or [spec.origin or '']]
own = tuple(os.path.realpath(prefix) + os.sep for prefix in (sys.prefix, sys.base_prefix))
paths = [os.path.realpath(path) for path in paths if os.path.isabs(path)]
print(json.dumps([sys.executable, [path for path in paths if not (path.startswith(own) and 'python' in path.lower())]]))
`;

const PROBE_TIME_LIMIT_MS = 60_000;

function importPathsOf(program: string, checkout: string): { python: string; path: string }[] {
  const { status, signal, stdout } = spawnSync(program, ['-B', '-c', PROBE], {
    // A version manager picks the Python by the folder.
    cwd: checkout,
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: PROBE_TIME_LIMIT_MS,
  });
  if (signal === 'SIGINT') throw new Interrupted(signal);
  const answer = status === 0 ? /^\[".*\]$/m.exec(stdout)?.[0] : undefined;
  const [python, paths] = answer ? (JSON.parse(answer) as [string, string[]]) : ['', []];
  return paths.map((path) => ({ python, path }));
}

/**
 * Returns the folders of the checkout that the user's Python imports from, from the top of the repository. It refuses
 * the round where that Python imports from one of our worktrees, which would then answer for every work.
 */
export function pythonPathsOf({ repository, base }: Pick<RoundGit, 'repository' | 'base'>): string[] {
  const tracked = filesOf(repository, base).filter((path) => path.endsWith('.py'));
  if (tracked.length === 0) return [];
  const imported = ['python', 'python3'].flatMap((program) => importPathsOf(program, repository.top));
  const ours = worktreesOf(repository).all.filter(({ path }) => nameOfWorktree(path) !== null);
  const stray = imported.find(({ path }) => ours.some((worktree) => isInside(path, worktree.path)));
  if (stray) refuse(aboutRounds.python_points_at_worktree(stray.python, stray.path, repository.top));

  const holdsCode = new Set(['', ...tracked.flatMap(lineageOf)]);
  const paths = imported.map(({ path }) => relative(repository.top, path).split(sep).join('/'));
  return unique(paths).filter((path) => holdsCode.has(path));
}

export function pythonEnvironmentIn(top: string, paths: readonly string[]): Environment {
  if (paths.length === 0) return {};
  const entries = [...paths.map((path) => join(top, path)), process.env.PYTHONPATH];
  return { PYTHONPATH: entries.filter(Boolean).join(delimiter) };
}
