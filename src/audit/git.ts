// Branches and commits as experiments. The text of each is its commits' messages, and its patch is evidence too.
import { chunked, sum } from '../base/collections.js';
import { located, refuse, type Finding } from '../base/diagnostics.js';
import { MAX_LOG_ROWS } from '../base/limits.js';
import { branchesLike, repositoryHere } from '../changes/git/branches.js';
import { noteUnread, sharingNote } from '../changes/git/changes.js';
import { commitsIn, spansOf, type Span } from '../changes/git/commits.js';
import { attempted, type Repository } from '../changes/git/git.js';
import { BATCH, historiesOf } from '../changes/git/histories.js';
import { ownChangesOf } from '../changes/git/own-changes.js';
import { branchName } from '../changes/git/places.js';
import { subjectOf, withoutReverts } from '../changes/git/reverts.js';
import { aboutChanges } from '../changes/messages.js';
import type { Diagnostic } from '../formats.js';
import { NO_COLUMNS, type Experiment, type LoadedLog } from '../history/experiment.js';
import { aboutHistory } from '../history/messages.js';
import type { Agenda } from '../round/agenda.js';
import { isPattern } from '../round/discover.js';
import { aboutAudit } from './messages.js';

export interface GitSource {
  /** A pattern with {agent}, a glob, or true for all. */
  readonly branches?: string | true | undefined;
  readonly base?: string | undefined;
  readonly commits?: string | undefined;
}

export interface Reading {
  /** Says which changed files are no work. null leaves the patches unread. */
  readonly agenda: Agenda | null;
  readonly progress?: ((done: number, total: number) => void) | undefined;
}

export function logOfGit({ branches, base, commits }: GitSource, reading: Reading): LoadedLog {
  const repository = repositoryHere(
    (branches ?? commits) === undefined ? aboutAudit.needs_log() : aboutChanges.needs_repository(),
  );
  if (commits !== undefined) return logOfCommits(repository, commits, reading);
  return logOfBranches(repository, typeof branches === 'string' ? branches : '*', base, reading);
}

/** With {agent}, the branches are a round, in which one that has no work is unknown. Otherwise only the open ones count. */
function logOfBranches(
  repository: Repository,
  pattern: string,
  given: string | undefined,
  reading: Reading,
): LoadedLog {
  const { checkouts, base, current } = branchesLike(repository, pattern, given);
  if (checkouts.length === 0 && pattern !== '*') refuse(aboutChanges.no_branches(pattern));
  const isRound = isPattern(pattern);
  const diagnostics: Diagnostic[] = [];
  const found = spansOf(checkouts, !isRound);

  // A branch with a history of its own, such as a site's, stops only an audit that has no other.
  const isUnrelated = (span: Span | Finding): boolean => 'code' in span && span.code === 'no_merge_base';
  const unrelated =
    isRound || found.every(isUnrelated) ? [] : checkouts.filter((_, at) => isUnrelated(found[at]!));
  if (unrelated.length > 0)
    diagnostics.push(
      located(
        aboutAudit.unrelated_branches(
          unrelated.map(({ agent }) => agent),
          base,
        ),
      ),
    );
  const spans = found.flatMap((span, at): Span | [] => {
    const checkout = checkouts[at]!;
    if (!('code' in span)) return span;
    if (unrelated.includes(checkout)) return [];
    noteUnread(diagnostics, span, branchName(pattern, checkout.agent));
    return { checkout, commits: [], sharedCommits: [], copies: [], footing: [] };
  });

  const isMerged = ({ commits, sharedCommits, footing }: Span): boolean =>
    commits.length + sharedCommits.length === 0 && footing.length > 0;
  const merged = spans.filter(isMerged).map(({ checkout }) => checkout.agent);
  if (isRound && merged.length > 0) diagnostics.push(located(aboutChanges.nothing_beyond_base(merged, base)));
  const timeOf = ({ commits }: Span): number => Date.parse(commits.at(-1)?.date ?? '') || 0;
  const kept = isRound
    ? spans
    : spans.filter((span) => !isMerged(span)).sort((a, b) => timeOf(a) - timeOf(b));

  const experiments = worksOf(kept, reading, diagnostics, (agent) => branchName(pattern, agent)).map(
    (work, at): Experiment => {
      const { agent } = kept[at]!.checkout;
      const origin = {
        kind: agent === current ? 'checked_out' : 'branch',
        name: branchName(pattern, agent),
      } as const;
      return { id: agent, origin, agent, round: '1', outcome: null, lesson: null, ...work };
    },
  );
  const read_from = isRound ? 'branches' : 'open_branches';
  const lost = unrelated.map(() => '1');
  return {
    log: {
      ...NO_COLUMNS,
      read_from,
      rounds_from: 'branches',
      base,
      merged: merged.length,
      experiments,
      lost,
    },
    diagnostics,
  };
}

function logOfCommits(repository: Repository, range: string, reading: Reading): LoadedLog {
  const revisions = range.trim().split(/\s+/);
  const found = revisions.some((one) => /^-|^$/.test(one))
    ? null
    : attempted(() => commitsIn(repository, revisions));
  if (!Array.isArray(found))
    refuse(found && found.code !== 'git_failed' ? found : aboutAudit.no_such_range(range));
  if (found.length > MAX_LOG_ROWS) refuse(aboutHistory.too_many_rows(MAX_LOG_ROWS));
  const { tries, reverted } = withoutReverts(found);

  const diagnostics: Diagnostic[] = [];
  const spans = tries.map((commit): Span => {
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
  // A commit whose patch is not at hand, as in a submodule, still has its message.
  const experiments = worksOf(spans, reading, diagnostics, (id) => id).map((work, at): Experiment => {
    const commit = tries[at]!;
    const outcome = reverted.has(commit) ? 'not_helped' : null;
    return {
      id: commit.shortId,
      origin: { kind: 'commit', name: range },
      agent: commit.author,
      round: null,
      outcome,
      lesson: null,
      ...work,
      text: commit.message,
      subjects: [],
    };
  });
  return {
    log: { ...NO_COLUMNS, read_from: 'commits', rounds_from: null, experiments, lost: [] },
    diagnostics,
  };
}

type Told = Pick<Experiment, 'text' | 'subjects' | 'date' | 'patch' | 'lines'>;

/** Work whose changes cannot be read is unknown. A batch at a time, so that no more diffs than that are in memory. */
function worksOf(
  spans: readonly Span[],
  { agenda, progress }: Reading,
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

  const works = chunked(spans, BATCH).flatMap((batch, number) => {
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
        : { text: '' };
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
