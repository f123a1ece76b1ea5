// What git says of a checkout, the user's or an agent's, beyond its last commit.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isPresent, statOf } from '../../base/system/files.js';
import type { Repository } from '../../changes/git/git.js';

export interface Status {
  /** These paths are staged, changed or untracked. */
  readonly changed: readonly { readonly path: string; readonly isNew: boolean }[];
  /** An ignored folder stands for all that is in it. */
  readonly ignored: readonly string[];
  readonly hasUnmergedFiles: boolean;
}

export function statusOf(checkout: Repository): Status {
  const entries = checkout
    .names(
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '--untracked-files=all',
      '--ignored=matching',
      '--ignore-submodules=dirty',
    )
    .map((entry) => ({
      code: entry.slice(0, 'XY'.length),
      path: entry.slice('XY '.length).replace(/\/$/, ''),
    }));
  return {
    changed: entries.flatMap(({ code, path }) => (code === '!!' ? [] : { path, isNew: /[?A]/.test(code) })),
    ignored: entries.flatMap(({ code, path }) => (code === '!!' ? path : [])),
    hasUnmergedFiles: entries.some(({ code }) => /U|AA|DD/.test(code)),
  };
}

export interface SubmoduleState {
  readonly path: string;
  readonly isCheckedOut: boolean;
  /** Describes what was changed in it, and is empty where nothing was. */
  readonly changes: string;
}

export function submoduleStatesOf(checkout: Repository): SubmoduleState[] {
  if (!isPresent(join(checkout.top, '.gitmodules'))) return [];
  return checkout.names('ls-files', '--stage', '-z').flatMap((entry) => {
    const [, commit, path] = /^160000 (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    const folder = join(checkout.top, path ?? '');
    if (path === undefined || !statOf(folder)?.isDirectory()) return [];
    // Git does not see the files in a submodule that is not checked out.
    if (!isPresent(join(folder, '.git')))
      return { path, isCheckedOut: false, changes: readdirSync(folder).join() };
    const inner = checkout.at(folder);
    const head = inner.commit('HEAD');
    const changes = [head === commit ? '' : head, ...statusOf(inner).changed.map((one) => one.path)];
    return { path, isCheckedOut: true, changes: changes.filter(Boolean).join() };
  });
}
