// Branches and commits as experiments. The text of each is its commits' messages, and its patch is evidence too.
import { chunksOf, sum } from '../../base/collections.js';
import { refuse, toDiagnostic } from '../../base/diagnostics.js';
import { MAX_LOG_ROWS } from '../../base/limits.js';
import { branchesLike } from '../../changes/git/branches.js';
import { noteUnread, sharingNote } from '../../changes/git/changes.js';
import { commitsIn, spansOf, type Checkout, type Commit, type Span } from '../../changes/git/commits.js';
import { tryGit, type Repository } from '../../changes/git/git.js';
import { BATCH, historiesOf } from '../../changes/git/histories.js';
import { ownChangesOf } from '../../changes/git/own-changes.js';
import { withoutReverts } from '../../changes/git/reverts.js';
import { aboutChanges } from '../../changes/messages.js';
import type { Diagnostic } from '../../formats.js';
import { NO_COLUMNS, type Experiment, type GitWork, type LoadedLog } from '../../history/experiment.js';
import { aboutHistory } from '../../history/messages.js';
import type { Agenda } from '../../round/agenda.js';
import { withAgent } from '../../round/discover.js';
import { aboutAudit } from '../messages.js';
import { experimentOfBranch, experimentOfCommit } from './git-work.js';

export interface ReadOptions {
  /** The agenda says which changed files are no work. With null, no patch is read. */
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

/** Returns one experiment for each checkout. With no `pattern` the branches are no round, and may be stacked. */
export function experimentsOfBranches(
  checkouts: readonly Checkout[],
  pattern: string | null,
  reading: ReadOptions,
  diagnostics: Diagnostic[],
): (GitWork & { isMerged: boolean })[] {
  const nameOf = (agent: string): string => withAgent(pattern ?? '{agent}', agent);
  const spans = spansOf(checkouts, pattern === null).map((span, at): Span => {
    const checkout = checkouts[at]!;
    if (!('code' in span)) return span;
    noteUnread(diagnostics, span, nameOf(checkout.agent));
    return { checkout, commits: [], sharedCommits: [], copies: [], footing: [] };
  });
  const patches = readPatches(spans, reading, diagnostics, nameOf);
  return spans.map((span) => {
    const { checkout, commits, sharedCommits, footing } = span;
    const isMerged = commits.length + sharedCommits.length === 0 && footing.length > 0;
    // In a round, work whose changes cannot be read is unknown. Elsewhere its messages are better than nothing.
    const isUnknown = pattern !== null && !patches.has(span) && reading.agenda !== null;
    const work = experimentOfBranch(checkout.agent, nameOf(checkout.agent), isUnknown ? [] : commits);
    return { ...work, ...patches.get(span), round: '1', isMerged };
  });
}

export function logOfCommits(repository: Repository, range: string, reading: ReadOptions): LoadedLog {
  const revisions = range.trim().split(/\s+/);
  const found = revisions.some((one) => /^-|^$/.test(one))
    ? null
    : tryGit(() => commitsIn(repository, revisions));
  if (!found?.ok)
    refuse(found && found.failure.code !== 'git_failed' ? found.failure : aboutAudit.no_such_range(range));
  if (found.value.length > MAX_LOG_ROWS) refuse(aboutHistory.too_many_rows(MAX_LOG_ROWS));
  const { tries, reverted } = withoutReverts(found.value);
  const diagnostics: Diagnostic[] = [];
  const experiments = experimentsOfCommits(repository, tries, range, reading, diagnostics).map(
    (one, at): Experiment => (reverted.has(tries[at]!) ? { ...one, outcome: 'not_helped' } : one),
  );
  return {
    log: { ...NO_COLUMNS, read_from: 'commits', rounds_from: null, experiments, lost: [] },
    diagnostics,
  };
}

/** Returns one experiment for each commit. A commit whose patch is not at hand, as in a submodule, still has its message. */
export function experimentsOfCommits(
  repository: Repository,
  commits: readonly Commit[],
  range: string,
  reading: ReadOptions,
  diagnostics: Diagnostic[],
): GitWork[] {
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
  const patches = readPatches(spans, reading, diagnostics, (id) => id);
  return spans.map((span) => ({ ...experimentOfCommit(span.commits[0]!, range), ...patches.get(span) }));
}

/** Reads a batch at a time, so that few diffs are in memory. A span whose changes cannot be read gets no entry. */
function readPatches(
  spans: readonly Span[],
  { agenda, progress }: ReadOptions,
  diagnostics: Diagnostic[],
  nameOf: (agent: string) => string,
): Map<Span, Pick<GitWork, 'patch' | 'lines'>> {
  const patches = new Map<Span, Pick<GitWork, 'patch' | 'lines'>>();
  if (!agenda) return patches;
  for (const [number, batch] of chunksOf(spans, BATCH).entries()) {
    progress?.(number * BATCH, spans.length);
    const withWork = batch.filter(({ commits }) => commits.length > 0);
    const readable = historiesOf(withWork.map((span) => ({ ...span, sharedCommits: [] }))).flatMap(
      (history, at) => {
        const span = withWork[at]!;
        if (!('code' in history)) return { span, checkout: span.checkout, history };
        noteUnread(diagnostics, history, nameOf(span.checkout.agent));
        return [];
      },
    );
    for (const [at, { patch, counted }] of ownChangesOf(readable, agenda).entries())
      patches.set(readable[at]!.span, { patch, lines: sum(counted.map(({ lines }) => lines)) });
  }
  diagnostics.push(
    ...sharingNote(
      spans.map(({ checkout, sharedCommits, copies }) => [
        checkout.agent,
        [...sharedCommits, ...copies].map(({ id }) => id),
      ]),
    ),
  );
  return patches;
}
