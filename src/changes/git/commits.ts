// Which commits are each checkout's own: those that are not in its base, and that no other agent has too.
import { chunksOf, groupBy, reachable, tally, unique } from '../../base/collections.js';
import type { Finding } from '../../base/diagnostics.js';
import { aboutChanges } from '../messages.js';
import { tryGit, type Repository } from './git.js';

/** An agent's worktree or branch, or a submodule of one. */
export interface Checkout {
  readonly agent: string;
  readonly repository: Repository;
  readonly head: string;
  readonly base: string;
  /** As the user named it. */
  readonly baseName: string;
  /** The files on disk count too: staged, unstaged and untracked. */
  readonly isWorktree: boolean;
  /** The commits up to this one have landed in another form, as by a squash, and are no work of the checkout's any more. */
  readonly landedUpTo?: string | undefined;
}

export interface Commit {
  readonly id: string;
  readonly parents: readonly string[];
  readonly shortId: string;
  /** When it was committed, in ISO 8601. */
  readonly date: string;
  readonly author: string;
  /** Without its trailers. */
  readonly message: string;
  /** Each file that it changes, with its modes and object ids. Empty for a merge. */
  readonly change: string;
}

/** The stretch of history that is one checkout's work. */
export interface Span {
  readonly checkout: Checkout;
  /** Oldest first. */
  readonly commits: readonly Commit[];
  readonly sharedCommits: readonly Commit[];
  /** Commits of which another agent has its own copy, and which are as little its work. */
  readonly copies: readonly Commit[];
  /** The commits that the work stands on. After a merge there may be several. */
  readonly footing: readonly string[];
}

const FIELDS = ['%h %H %P', '%cI', '%an', '%B', '%(trailers)'];

/** The commits that some revisions stand for, parents first. */
export function commitsIn(repository: Repository, revisions: readonly string[]): Commit[] {
  const format = `--format=%x00${FIELDS.join('%x00')}%x00`;
  const order = ['--date-order', '--reverse'];
  const changes = ['--raw', '--root', '--abbrev=12', '--no-renames', '--ignore-submodules=none'];
  const [, ...fields] = repository
    .with({ input: `${revisions.join('\n')}\n` })
    .bytes('log', '--stdin', '--no-show-signature', '--encoding=UTF-8', format, ...order, ...changes)
    .toString()
    .split('\0');
  return chunksOf(fields, FIELDS.length + 1).map(([ids, date, author, message, trailers, change]) => ({
    shortId: ids!.split(' ')[0]!,
    id: ids!.split(' ')[1]!,
    parents: ids!.split(' ').slice(2).filter(Boolean),
    date: date!,
    author: author!,
    message: message!.replace(trailers!.trim(), '').trim(),
    change: change!.trim(),
  }));
}

/**
 * One answer for each checkout. They are read together, since a commit that two of them hold is nobody's.
 * Where they `mayStack`, a branch keeps its commits though another is built on top of it.
 */
export function spansOf(checkouts: readonly Checkout[], mayStack = false): (Span | Finding)[] {
  const logs = logsOf(checkouts);
  const holders = groupBy(
    logs.flatMap((log, at) =>
      Array.isArray(log) ? log.map(({ id }) => ({ id, agent: checkouts[at]!.agent })) : [],
    ),
    ({ id }) => id,
  );
  const spans = checkouts.map((checkout, at): Span | Finding => {
    const log = logs[at]!;
    if (!Array.isArray(log)) return log;
    const above = new Set(mayStack ? holders.get(checkout.head)?.map(({ agent }) => agent) : []).add(
      checkout.agent,
    );
    const isShared = ({ id }: Commit): boolean => holders.get(id)!.some(({ agent }) => !above.has(agent));
    const commits = log.filter((commit) => !isShared(commit));
    const own = new Set(commits.map(({ id }) => id));
    const footing = unique(commits.flatMap(({ parents }) => parents).filter((id) => !own.has(id)));
    return {
      checkout,
      commits,
      sharedCommits: log.filter(isShared),
      copies: [],
      footing: commits.length === 0 ? [checkout.head] : footing,
    };
  });
  return withCopies(spans);
}

/**
 * A copy has the same message and the same change. Where it is a branch's last work, it is a repeat, and so
 * still counts.
 */
function withCopies(spans: readonly (Span | Finding)[]): (Span | Finding)[] {
  const keyOf = ({ message, change }: Commit): string => `${message}\0${change}`;
  const earlier = spans.map((span) =>
    'code' in span ? [] : span.commits.filter(({ change }) => change !== '').slice(0, -1),
  );
  const holders = tally(earlier.flatMap((commits) => unique(commits.map(keyOf))));
  return spans.map((span, at) => {
    const copies = earlier[at]!.filter((commit) => holders.get(keyOf(commit))! > 1);
    return 'code' in span
      ? span
      : { ...span, copies, commits: span.commits.filter((commit) => !copies.includes(commit)) };
  });
}

/** What each checkout has beyond its base. Starting git is most of the cost, so one run serves all branches. */
function logsOf(checkouts: readonly Checkout[]): (Commit[] | Finding)[] {
  const logs = new Map<Checkout, Commit[] | Finding>();
  const byRepository = groupBy(checkouts, ({ repository }) => repository).values();
  for (const same of [...byRepository].flatMap((some) => [...groupBy(some, ({ base }) => base).values()])) {
    const { repository } = same[0]!;
    const log = tryGit(() => commitsIn(repository, [...same.map(({ head }) => head), `^${same[0]!.base}`]));
    const all = log.ok ? log.value : [];
    const positions = new Map(all.map(({ id }, at) => [id, at]));
    for (const checkout of same) {
      if (!log.ok) logs.set(checkout, log.failure);
      else {
        const parentsOf = (id: string): readonly string[] => all[positions.get(id) ?? -1]?.parents ?? [];
        const reached = reachable([checkout.head], parentsOf);
        const landed = reachable(checkout.landedUpTo === undefined ? [] : [checkout.landedUpTo], parentsOf);
        const beyond = [...reached]
          .flatMap((id) => (landed.has(id) ? [] : (positions.get(id) ?? [])))
          .sort((a, b) => a - b);
        const isRelated = beyond.length < reached.size;
        logs.set(
          checkout,
          isRelated ? beyond.map((at) => all[at]!) : aboutChanges.no_merge_base(checkout.baseName),
        );
      }
    }
  }
  return checkouts.map((checkout) => logs.get(checkout)!);
}
