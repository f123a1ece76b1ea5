// The ignored folders that a tool can fill again, so that to remove them loses nothing.
import { basename, join } from 'node:path';
import { isPresent, statOf } from '../../base/system/files.js';
import { lineageOf } from './trees.js';

const DEPENDENCIES = /(^|\/)(node_modules|bower_components|\.?venv|\.tox|\.bundle|Pods)$/;

export const isDependencyFolder = (path: string): boolean => DEPENDENCIES.test(path);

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
    isDependencyFolder(path) ||
    (folders.includes(path) && BUILDS.test(basename(path))) ||
    folders.some((folder) => CACHES.has(basename(folder)) || isPresent(join(top, folder, 'CACHEDIR.TAG')))
  );
}
