// Finds each agent's worktree or branch, and the commit that its changes are counted from.
import { realpathSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { agentMatcher } from '../io/discover.js';
import { readFound } from '../io/files.js';
import { finding, type Finding } from '../messages/diagnostics.js';
import { MAX_INPUT_BYTES } from '../read/limits.js';
import { attempted, GitFailure, repositoryAt, type Repository } from './git.js';
import type { Checkout } from './histories.js';

/** HEAD means another commit in each worktree. */
const RELATIVE_TO_HEAD = /^(HEAD|@)($|[~^@{])/;

/** `home` is the agent's own folder: a repository whose top lies above it is somebody else's. */
export function worktreeAt(agent: string, folder: string, home: string, base: string): Checkout | Finding {
  return attempted(() => {
    const repository = repositoryAt(folder);
    if (!repository || relative(realpathSync(home), repository.top).split(sep)[0] === '..')
      return finding('no_changes', agent, 'no_repository');
    const commit = RELATIVE_TO_HEAD.test(base) ? commonHead(repository, base) : baseIn(repository, base);
    return checkoutOf(
      { agent, repository, head: repository.commit('HEAD') ?? 'HEAD', isWorktree: true },
      base,
      commit,
    );
  });
}

/** HEAD as it is where the command runs, or else in the main worktree that this one is linked to. */
function commonHead(repository: Repository, base: string): string | null {
  const here = repositoryAt('.')?.commit(base);
  if (here && repository.commit(here)) return here;
  const [own, common] = repository.lines('rev-parse', '--git-dir', '--git-common-dir');
  if (own === common) throw new GitFailure(finding('no_common_head', base));
  return repository.commit(`main-worktree/${base.replace(/^@(?!\{)|^(?=@)/, 'HEAD')}`);
}

/** A CI job's clone often has the base only as a remote-tracking branch. */
function baseIn(repository: Repository, base: string): string | null {
  return repository.commit(base) ?? repository.commit(`refs/remotes/origin/${base}`);
}

function checkoutOf(checkout: Omit<Checkout, 'base'>, name: string, base: string | null): Checkout | Finding {
  if (base === null) return finding('no_such_base', name);
  const fork = attempted(() => checkout.repository.lines('merge-base', base, checkout.head));
  return Array.isArray(fork) ? { ...checkout, base } : finding('no_merge_base', name);
}

/** The branches of the repository that we run in that match a pattern. A local one wins over a remote-tracking one. */
export function branchesLike(pattern: string, base: string): Map<string, Checkout | Finding> | Finding {
  return attempted(() => {
    const repository = repositoryAt('.');
    if (!repository) return finding('needs_repository');
    const commit = baseIn(repository, base);
    if (commit === null) return finding('no_such_base', base);

    const agentIn = agentMatcher(pattern);
    const found = new Map<string, Checkout | Finding>();
    for (const line of repository.lines(
      'for-each-ref',
      '--format=%(objectname) %(refname) %(symref)',
      'refs/heads',
      'refs/remotes',
    )) {
      const [head = '', ref = '', target] = line.split(' ');
      const short = ref.replace(/^refs\/(heads|remotes)\//, '');
      const names = ref.startsWith('refs/remotes/')
        ? [short.replace(/^[^/]+\//, ''), short, ref]
        : [short, ref];
      const agent = names.map(agentIn).find((name) => name !== undefined);
      if (agent === undefined || target || found.has(agent) || names.includes(base)) continue;
      found.set(agent, checkoutOf({ agent, repository, head, isWorktree: false }, base, commit));
    }
    return found;
  });
}

/** All of a file as the agent left it. */
export function contentIn({ repository, head, isWorktree }: Checkout, path: string): string | null {
  const content = isWorktree
    ? readFound(`${repository.top}/${path}`, MAX_INPUT_BYTES)
    : attempted(() => ({ bytes: repository.bytes('cat-file', 'blob', `${head}:${path}`) }));
  return 'bytes' in content ? content.bytes.toString('utf8', 0, MAX_INPUT_BYTES) : null;
}

/** The messages of some commits, without their trailers, and leaving out merges. */
export function messagesOf({ repository }: Checkout, commits: readonly string[]): string[] {
  if (commits.length === 0) return [];
  const log = repository
    .with({ input: commits.join('\n') })
    .names(
      'log',
      '--no-walk=unsorted',
      '--no-merges',
      '--no-show-signature',
      '--stdin',
      '-z',
      '--format=%B%x01%(trailers)',
    );
  return log
    .map((entry) => entry.split('\u0001'))
    .map(([message = '', trailers = '']) => message.replace(trailers.trim(), '').trim());
}
