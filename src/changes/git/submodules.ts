// Work in a submodule is work too.
import { join } from 'node:path';
import type { Finding } from '../../base/diagnostics.js';
import { isPresent } from '../../base/system/files.js';
import { aboutChanges, diffFaults } from '../messages.js';
import type { Patch } from '../patch.js';
import type { Checkout, Span } from './commits.js';
import { GitFailure, repositoryAt } from './git.js';
import type { History } from './histories.js';

export type Submodule = Checkout & { readonly path: string };

/** Those that were there at the start, and may have changed. One that the agent added is somebody else's code. */
export function submodulesOf({ checkout, commits }: Span, start: string): Submodule[] {
  const { agent, repository, head, isWorktree } = checkout;
  if (!isWorktree && !commits.some(({ change }) => /^:160000 /m.test(change))) return [];
  const linksIn = (commit: string): Map<string, string> =>
    new Map(
      repository.names('ls-tree', '-r', '-d', '-z', commit).flatMap((entry) => {
        const [, id, path] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? [];
        return path === undefined ? [] : [[path, id!] as const];
      }),
    );
  const [before, now] = [linksIn(start), start === head ? null : linksIn(head)];
  return [...before].flatMap(([path, base]) => {
    const folder = join(repository.top, path);
    const inner = isPresent(join(folder, '.git')) ? repositoryAt(folder) : null;
    const onDisk = isWorktree && inner !== null;
    const recorded = now?.get(path) ?? base;
    if (!onDisk && recorded === base) return [];
    const at = inner?.commit(onDisk ? 'HEAD' : recorded);
    if (!inner || !at || !inner.commit(base))
      throw new GitFailure(aboutChanges.bad_diff(diffFaults.submodule(path)));
    return { agent, path, repository: inner, head: at, base, baseName: base, isWorktree: onDisk };
  });
}

export function withSubmodule(
  whole: History | Finding,
  part: History | Finding | undefined,
  path: string,
): History | Finding {
  if ('code' in whole || !part) return whole;
  if ('code' in part) return part;
  const both = (key: 'patches' | 'shared' | 'inherited'): Patch[] => [
    ...whole[key],
    ...part[key].map((patch) => ({ ...patch, path: `${path}/${patch.path}` })),
  ];
  return {
    ...whole,
    patches: both('patches'),
    shared: both('shared'),
    inherited: both('inherited'),
    generated: new Set([...whole.generated, ...[...part.generated].map((file) => `${path}/${file}`)]),
    filtered: [...whole.filtered, ...part.filtered.map((file) => `${path}/${file}`)],
    sharedCommits: [...whole.sharedCommits, ...part.sharedCommits],
  };
}
