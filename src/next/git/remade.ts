// The ignored folders that a tool can fill again, so that to remove them loses nothing.
import { basename, join } from 'node:path';
import { own } from '../../base/collections.js';
import { isPresent, statOf } from '../../base/system/files.js';
import { lineageOf } from './trees.js';

/** Each folder of dependencies, with a usual command that fills it. */
const DEPENDENCIES: Readonly<Record<string, string>> = {
  node_modules: 'npm ci',
  bower_components: 'bower install',
  '.venv': 'uv sync',
  venv: 'python -m venv venv && venv/bin/pip install -e .',
  '.tox': 'tox --notest',
  '.bundle': 'bundle install',
  Pods: 'pod install',
};

/** Returns undefined where the path is no folder of dependencies. */
export const installCommandFor = (path: string): string | undefined => own(DEPENDENCIES, basename(path));

/** Only tools make folders of these names, so all that lies in one counts. */
const CACHES = new Set(
  `__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .nox .eggs htmlcov .nyc_output .next .nuxt .svelte-kit
  .turbo .parcel-cache .angular .vite .cache .gradle .dart_tool .zig-cache .stack-work dist-newstyle CMakeFiles`.split(
    /\s+/,
  ),
);

/** A project may keep its sources under one of these, so it counts only where git ignores it whole. */
const BUILDS = /^(target|_?\.?build|cmake-build-.*|dist|obj|zig-out|coverage|.*\.egg-info)$/;

/** `path` is one that git ignores, from the top of the checkout. */
export function canBeMadeAgain(top: string, path: string): boolean {
  const folders = lineageOf(path).filter((one) => statOf(join(top, one))?.isDirectory());
  return (
    installCommandFor(path) !== undefined ||
    (folders.includes(path) && BUILDS.test(basename(path))) ||
    folders.some((folder) => CACHES.has(basename(folder)) || isPresent(join(top, folder, 'CACHEDIR.TAG')))
  );
}
