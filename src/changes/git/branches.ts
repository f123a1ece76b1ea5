// Finds the branches of the repository that we run in, and the base that they are compared with.
import { uniqueBy } from '../../base/collections.js';
import { refuse, type Finding } from '../../base/diagnostics.js';
import { readDiscoveredFile } from '../../base/system/files.js';
import { agentMatcher } from '../../round/discover.js';
import { aboutChanges } from '../messages.js';
import { baseIn } from './checkouts.js';
import type { Checkout } from './commits.js';
import { repositoryAt, tryGit, type Attempt, type Repository } from './git.js';

/** Where nothing names the default branch. */
const USUAL_BASES = ['main', 'master', 'trunk'];

/** A host makes these to try a merge. */
const TRIAL_MERGE = /(^|\/)(pull|pr|merge-requests)\/\d+\/merge$/;

export interface Ref {
  /** As in refs/remotes/origin/fix. */
  readonly full: string;
  /** As in origin/fix. */
  readonly short: string;
  /** As in fix. */
  readonly plain: string;
  readonly remote: string | null;
  readonly head: string;
  /** Of its commit, in ISO 8601. */
  readonly date: string;
}

export interface Refs {
  /** Local ones first, and none of the base. */
  readonly refs: readonly Ref[];
  readonly base: string;
  readonly baseName: string;
}

export const findRepositoryHere = (): Attempt<Repository | null> => tryGit(() => repositoryAt('.'));

/** Stops the run with git's own failure, or with `ifNone` where the folder is in no repository. */
export function repositoryOrRefuse(found: Attempt<Repository | null>, ifNone: Finding): Repository {
  return found.ok ? (found.value ?? refuse(ifNone)) : refuse(found.failure);
}

/** Runs git for something without which the run cannot go on. */
export function gitOrRefuse<Answer>(work: () => Answer): Answer {
  const attempt = tryGit(work);
  return attempt.ok ? attempt.value : refuse(attempt.failure);
}

export const isShallow = (repository: Repository): boolean =>
  repository.lines('rev-parse', '--is-shallow-repository')[0] === 'true';

export function refsIn(repository: Repository, given: string | undefined): Refs {
  const format = '--format=%(objectname) %(committerdate:iso-strict) %(refname) %(symref)';
  const listed = gitOrRefuse(() =>
    repository.lines('for-each-ref', format, 'refs/heads', 'refs/remotes'),
  ).map((line) => {
    const [head = '', date = '', full = '', target = ''] = line.split(' ');
    const [, remote = null, plain = ''] = /^refs\/(?:heads|remotes\/([^/]+))\/(.*)/.exec(full) ?? [];
    return { head, date, full, target, remote, plain, short: full.replace(/^refs\/\w+\//, '') };
  });
  const refs = listed.filter(({ target, full, plain }) => !target && plain !== '' && !TRIAL_MERGE.test(full));
  const heads = listed.filter(({ target }) => target.startsWith('refs/remotes/'));
  const named = (heads.find(({ remote }) => remote === 'origin') ?? heads[0])?.target.replace(
    'refs/remotes/',
    '',
  );
  const baseName = given ?? named ?? usualBase(repository, refs);
  const base = baseIn(repository, baseName) ?? refuse(aboutChanges.no_such_base(baseName));
  const basePlain = refs.find(({ plain, short, full }) => [plain, short, full].includes(baseName))?.plain;
  return { refs: refs.filter(({ plain }) => plain !== basePlain), base, baseName };
}

/** A CI job's clone has no origin/HEAD. Of two usual names, one is known to be the base only where it holds the other. */
function usualBase(repository: Repository, refs: readonly Ref[]): string {
  const refsCalled = (names: readonly string[]): Ref[] =>
    names.flatMap((name) => {
      const same = refs.filter(({ plain }) => plain === name);
      return same.find(({ remote }) => remote === 'origin') ?? same[0] ?? [];
    });
  const [stated] = refsCalled([defaultBranchOfJob() ?? '']);
  const usual = refsCalled(USUAL_BASES);
  const holds = (one: Ref, other: Ref): boolean =>
    one === other || repository.lines('rev-list', '-1', other.head, `^${one.head}`).length === 0;
  const found = stated ?? usual.find((one) => usual.every((other) => holds(one, other)));
  return found?.short ?? refuse(aboutChanges.no_default_branch());
}

/** As GitLab or GitHub tells it to a job. */
function defaultBranchOfJob(): string | undefined {
  const { CI_DEFAULT_BRANCH, GITHUB_EVENT_PATH } = process.env;
  const event = GITHUB_EVENT_PATH ? readDiscoveredFile(GITHUB_EVENT_PATH) : null;
  return (
    CI_DEFAULT_BRANCH ??
    (event && 'bytes' in event ? /"default_branch": ?"([^"]+)"/.exec(event.bytes.toString())?.[1] : undefined)
  );
}

/** The branches of a round, one for each agent. A local branch wins over a remote-tracking one. */
export function branchesLike(repository: Repository, pattern: string, given: string | undefined): Checkout[] {
  const { refs, base, baseName } = refsIn(repository, given);
  const agentIn = agentMatcher(pattern);
  const checkouts = refs.flatMap(({ head, plain, short, full }): Checkout | [] => {
    const agent = [plain, short, full].map(agentIn).find(Boolean);
    return agent === undefined ? [] : { agent, repository, head, base, baseName, isWorktree: false };
  });
  return checkouts.length > 0
    ? uniqueBy(checkouts, ({ agent }) => agent)
    : refuse(aboutChanges.no_branches(pattern));
}
