// Branches and commits as experiments. The text of each is its commits' messages, and its patch is evidence too.
import { chunksOf, sum } from '../../base/collections.js';
import { toDiagnostic, refuse } from '../../base/diagnostics.js';
import { MAX_LOG_ROWS } from '../../base/limits.js';
import { branchesLike } from '../../changes/git/branches.js';
import { noteUnread, sharingNote } from '../../changes/git/changes.js';
import { commitsIn, spansOf, type Checkout, type Commit, type Span } from '../../changes/git/commits.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import { BATCH, historiesOf } from '../../changes/git/histories.js';
import { ownChangesOf } from '../../changes/git/own-changes.js';
import { subjectOf, withoutReverts } from '../../changes/git/reverts.js';
import { aboutChanges } from '../../changes/messages.js';
import type { Diagnostic } from '../../formats.js';
import { NO_COLUMNS, type Experiment, type LoadedLog } from '../../history/experiment.js';
import { aboutHistory } from '../../history/messages.js';
import type { Agenda } from '../../round/agenda.js';
import { withAgent } from '../../round/discover.js';
import { aboutAudit } from '../messages.js';

export interface ReadOptions {
  /** Says which changed files are no work. null leaves the patches unread. */
  readonly agenda: Agenda | null;
  readonly progress?: ((done: number, total: number) => void) | undefined;
}

/** With {agent} in their pattern, branches are a round, in which one that has no work is unknown. */
export function logOfRound(
  repository: Repository,
  pattern: string,
  given: string | undefined,
  reading: ReadOptions,
): LoadedLog {
  const checkouts = branchesLike(repository, pattern, given);
  const base = checkouts[0]!.baseName;
  const diagnostics: Diagnostic[] = [];
  const experiments = experimentsOfBranches(checkouts, pattern, reading, diagnostics);
  const merged = experiments.filter(({ isMerged }) => isMerged).map(({ id }) => id);
  if (merged.length > 0) diagnostics.push(toDiagnostic(aboutChanges.nothing_beyond_base(merged, base)));
  return {
    log: {
      ...NO_COLUMNS,
      read_from: 'branches',
      rounds_from: 'branches',
      base,
      merged: merged.length,
      experiments,
      lost: [],
    },
    diagnostics,
  };
}

/** One for each checkout. With no `pattern` they are no round, and one may be built on another. */
export function experimentsOfBranches(
  checkouts: readonly Checkout[],
  pattern: string | null,
  reading: ReadOptions,
  diagnostics: Diagnostic[],
): (Experiment & { isMerged: boolean })[] {
  const nameOf = (agent: string): string => withAgent(pattern ?? '{agent}', agent);
  const spans = spansOf(checkouts, pattern === null).map((span, at): Span => {
    const checkout = checkouts[at]!;
    if (!('code' in span)) return span;
    noteUnread(diagnostics, span, nameOf(checkout.agent));
    return { checkout, commits: [], sharedCommits: [], copies: [], footing: [] };
  });
  return worksOf(spans, reading, diagnostics, nameOf).map((work, at) => {
    const { checkout, commits, sharedCommits, footing } = spans[at]!;
    const { agent } = checkout;
    const isMerged = commits.length + sharedCommits.length === 0 && footing.length > 0;
    // In a round, work whose changes cannot be read is unknown. Elsewhere its messages are better than nothing.
    const told = pattern !== null && work.lines === undefined && reading.agenda ? { text: '' } : work;
    return {
      id: agent,
      origin: { kind: 'branch', name: nameOf(agent) },
      agent,
      round: '1',
      outcome: null,
      lesson: null,
      isMerged,
      ...told,
    };
  });
}

export function logOfCommits(repository: Repository, range: string, reading: ReadOptions): LoadedLog {
  const revisions = range.trim().split(/\s+/);
  const found = revisions.some((one) => /^-|^$/.test(one))
    ? null
    : tryGit(() => commitsIn(repository, revisions));
  if (!Array.isArray(found))
    refuse(found && found.code !== 'git_failed' ? found : aboutAudit.no_such_range(range));
  if (found.length > MAX_LOG_ROWS) refuse(aboutHistory.too_many_rows(MAX_LOG_ROWS));
  const { tries, reverted } = withoutReverts(found);
  const diagnostics: Diagnostic[] = [];
  const experiments = experimentsOfCommits(repository, tries, range, reading, diagnostics).map(
    (one, at): Experiment => (reverted.has(tries[at]!) ? { ...one, outcome: 'not_helped' } : one),
  );
  return {
    log: { ...NO_COLUMNS, read_from: 'commits', rounds_from: null, experiments, lost: [] },
    diagnostics,
  };
}

/** One for each commit. One whose patch is not at hand, as in a submodule, still has its message. */
export function experimentsOfCommits(
  repository: Repository,
  commits: readonly Commit[],
  range: string,
  reading: ReadOptions,
  diagnostics: Diagnostic[],
): Experiment[] {
  const spans = commits.map((commit): Span => {
    const checkout = {
      agent: commit.shortId,
      repository,
      head: commit.id,
      base: commit.id,
      baseName: range,
      isWorktree: false,
    };
    return { checkout, commits: [commit], sharedCommits: [], copies: [], footing: commit.parents };
  });
  return worksOf(spans, reading, diagnostics, (id) => id).map((work, at) => {
    const { shortId, author, message } = commits[at]!;
    return {
      id: shortId,
      origin: { kind: 'commit', name: range },
      agent: author,
      round: null,
      outcome: null,
      lesson: null,
      ...work,
      text: message,
      subjects: [],
    };
  });
}

type Told = Pick<Experiment, 'text' | 'subjects' | 'date' | 'patch' | 'lines'>;

/** A batch at a time, so that no more diffs than that are in memory. */
function worksOf(
  spans: readonly Span[],
  { agenda, progress }: ReadOptions,
  diagnostics: Diagnostic[],
  nameOf: (agent: string) => string,
): Told[] {
  const told = ({ commits }: Span): Told => {
    // A merge or an empty commit is no work, and its message tells of none.
    const real = commits.filter(({ change }) => change !== '');
    const date = commits.at(-1)?.date.slice(0, 10);
    return {
      text: real.map(({ message }) => message).join('\n'),
      subjects: real.map(subjectOf),
      ...(date && { date }),
    };
  };
  if (!agenda) return spans.map(told);

  const works = chunksOf(spans, BATCH).flatMap((batch, number) => {
    progress?.(number * BATCH, spans.length);
    const read = historiesOf(
      batch.filter(({ commits }) => commits.length > 0).map((span) => ({ ...span, sharedCommits: [] })),
    );
    const histories = batch.map(({ commits }) => (commits.length > 0 ? read.shift()! : null));
    const sound = histories.flatMap((history, at) =>
      history && !('code' in history) ? { checkout: batch[at]!.checkout, history } : [],
    );
    const own = new Map(ownChangesOf(sound, agenda).map((changes, at) => [sound[at]!.checkout, changes]));
    return batch.map((span, at): Told => {
      const [history, changes] = [histories[at], own.get(span.checkout)];
      if (history && 'code' in history) noteUnread(diagnostics, history, nameOf(span.checkout.agent));
      return changes
        ? { ...told(span), patch: changes.patch, lines: sum(changes.counted.map(({ lines }) => lines)) }
        : told(span);
    });
  });
  diagnostics.push(
    ...sharingNote(
      spans.map(({ checkout, sharedCommits, copies }) => [
        checkout.agent,
        [...sharedCommits, ...copies].map(({ id }) => id),
      ]),
    ),
  );
  return works;
}
