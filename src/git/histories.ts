// What each agent's checkout holds that is neither in its base nor in a commit that another agent has too.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readDiff } from '../changes/diff.js';
import type { FoundChanges } from '../changes/own-work.js';
import { binaryPatch, linesFrom, NO_LINES, type Patch } from '../changes/patch.js';
import { diffFaults } from '../messages/about-runs.js';
import { finding, type Finding } from '../messages/diagnostics.js';
import { groupBy, unique } from '../model/collections.js';
import { MAX_RESULT_BYTES } from '../read/limits.js';
import { linesOf } from '../read/lines.js';
import { binaryId } from './blob.js';
import { isPresent, readFound } from '../io/files.js';
import { attempted, GitFailure, repositoryAt, type Repository } from './git.js';

/** An agent's worktree or branch, or a submodule of one. */
export interface Checkout {
  readonly agent: string;
  readonly repository: Repository;
  readonly head: string;
  readonly base: string;
  /** The files on disk count too: staged, unstaged and untracked. */
  readonly isWorktree: boolean;
}

export interface History extends Omit<FoundChanges, 'isRoundFile'> {
  /** The ids of its own commits, oldest first. */
  readonly commits: readonly string[];
  readonly sharedCommits: readonly string[];
}

const DIFF = [
  '-p',
  '-U0',
  '-M',
  '--full-index',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--ignore-submodules=all',
];

/** Submodules within submodules are followed this far. */
const MAX_NESTING = 8;

/** One answer for each checkout. They are read together, since a commit that two of them hold is nobody's. */
export function historiesOf(checkouts: readonly Checkout[], nesting = 0): (History | Finding)[] {
  const logs = checkouts.map(({ repository, head, base }) =>
    attempted(() =>
      repository.lines('rev-list', '--parents', '--reverse', head, `^${base}`).map((line) => line.split(' ')),
    ),
  );
  const holders = groupBy(
    logs.flatMap((log, at) =>
      Array.isArray(log) ? log.map(([id]) => ({ id: id!, agent: checkouts[at]!.agent })) : [],
    ),
    ({ id }) => id,
  );
  const isShared = (id: string): boolean =>
    holders.get(id)!.some(({ agent }, _, [first]) => agent !== first!.agent);
  const tops = checkouts.map((checkout, at) => {
    const log = logs[at]!;
    return Array.isArray(log) ? attempted(() => topLevel(checkout, log, isShared)) : log;
  });

  const inner = tops.flatMap((top) => ('code' in top || nesting >= MAX_NESTING ? [] : top.submodules));
  const answers = inner.length > 0 ? historiesOf(inner, nesting + 1) : [];
  return tops.map((top) =>
    'code' in top
      ? top
      : top.submodules.reduce<History | Finding>(
          (whole, submodule) => withSubmodule(whole, answers[inner.indexOf(submodule)], submodule.path),
          top,
        ),
  );
}

type Submodule = Checkout & { readonly path: string };

function topLevel(
  checkout: Checkout,
  log: readonly string[][],
  isShared: (id: string) => boolean,
): History & { submodules: Submodule[] } {
  const { repository, head, base, isWorktree } = checkout;
  const own = log.filter(([id]) => !isShared(id!));
  const commits = new Set(own.map(([id]) => id!));
  const before =
    own.length === 0
      ? [head]
      : unique(own.flatMap(([, ...parents]) => parents).filter((id) => !commits.has(id)));
  // After a merge, the agent's work may stand on several commits, none of which holds the others.
  const [start = base, ...others] =
    before.length > 1 ? repository.lines('merge-base', '--independent', ...before) : before;
  const forkOf = (a: string, b: string): string => repository.lines('merge-base', a, b)[0]!;
  const between = (from: string, to: string): Patch[] =>
    counted(repository.bytes('diff-tree', '-r', ...DIFF, from, to));
  const sharedCommits = log.map(([id]) => id!).filter(isShared);

  // diff-index, since `git diff` would write a refreshed index.
  const patches = isWorktree
    ? [...counted(repository.bytes('diff-index', ...DIFF, start, '--')), ...untracked(repository)]
    : between(start, head);
  return {
    patches,
    shared: others.flatMap((other) => between(forkOf(start, other), other)),
    inherited: sharedCommits.length > 0 ? between(forkOf(base, start), start) : [],
    generated: generatedAmong(
      checkout,
      patches.map(({ path }) => path),
    ),
    commits: [...commits],
    sharedCommits,
    submodules: submodulesOf(checkout, start),
  };
}

function counted(diff: Buffer): Patch[] {
  const patches = readDiff(diff);
  if (Array.isArray(patches)) return patches;
  throw new GitFailure(patches);
}

function untracked({ top, names, lines }: Repository): Patch[] {
  const [hash = 'sha1'] = lines('rev-parse', '--show-object-format');
  return names('ls-files', '--others', '--exclude-standard', '-z').map((path) => {
    const file = join(top, path);
    const id = binaryId(file, hash);
    if (id !== null) return binaryPatch(path.replace(/\/$/, ''), 'added', id);
    const text = (): Iterable<string> => {
      const content = readFound(file, MAX_RESULT_BYTES);
      if ('unread' in content)
        throw new GitFailure(finding('git_failed', `${path}: ${content.unread.message}`));
      return 'bytes' in content ? linesOf(content.bytes) : [];
    };
    return { path, status: 'added', added: linesFrom(text()), removed: NO_LINES, cancelled: {}, text };
  });
}

/** A branch's attributes are read through an index of its own, which lies outside the repository. */
function generatedAmong({ repository, head, isWorktree }: Checkout, paths: readonly string[]): Set<string> {
  if (paths.length === 0) return new Set();
  const scratch = isWorktree ? null : mkdtempSync(join(tmpdir(), 'cohort-'));
  try {
    const git = repository.with({
      input: paths.join('\0'),
      ...(scratch && { index: join(scratch, 'index') }),
    });
    if (scratch) git.bytes('read-tree', head);
    const facts = git
      .bytes('check-attr', ...(scratch ? ['--cached'] : []), '-z', '--stdin', 'linguist-generated')
      .toString()
      .split('\0');
    return new Set(paths.filter((_, at) => ['set', 'true'].includes(facts[3 * at + 2]!)));
  } finally {
    if (scratch) rmSync(scratch, { recursive: true });
  }
}

/** Those that were there at the start, and may have changed. One that the agent added is somebody else's code. */
function submodulesOf({ agent, repository, head, isWorktree }: Checkout, start: string): Submodule[] {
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
      throw new GitFailure(finding('bad_diff', diffFaults.submodule(path)));
    return { agent, path, repository: inner, head: at, base, isWorktree: onDisk };
  });
}

function withSubmodule(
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
    sharedCommits: [...whole.sharedCommits, ...part.sharedCommits],
  };
}
