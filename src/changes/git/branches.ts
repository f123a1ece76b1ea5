// Finds the branches of the repository that we run in, and the base that they are compared with.
import { refuse, type Finding } from '../../base/diagnostics.js';
import { agentMatcher, isPattern } from '../../round/discover.js';
import { globMatcher } from '../globs.js';
import { aboutChanges } from '../messages.js';
import { baseIn } from './checkouts.js';
import type { Checkout } from './commits.js';
import { attempted, repositoryAt, type Repository } from './git.js';

/** Where no remote names its default branch. */
const USUAL_BASES = ['main', 'master'];

export interface Branches {
  readonly checkouts: readonly Checkout[];
  readonly base: string;
  /** The agent of the branch that is checked out. */
  readonly current: string | undefined;
}

export function repositoryHere(otherwise: Finding): Repository {
  const repository = attempted(() => repositoryAt('.')) ?? otherwise;
  return 'code' in repository ? refuse(repository) : repository;
}

/**
 * `pattern` has {agent} in it, or is a glob, whose branches go by their plain names. A local branch wins over
 * a remote-tracking one.
 */
export function branchesLike(repository: Repository, pattern: string, given: string | undefined): Branches {
  const listed = attempted(() =>
    repository.lines(
      'for-each-ref',
      '--format=%(objectname) %(refname) %(symref) %(HEAD)',
      'refs/heads',
      'refs/remotes',
    ),
  );
  if (!Array.isArray(listed)) refuse(listed);
  const refs = listed.map((line) => {
    const [head = '', ref = '', target = '', mark] = line.split(' ');
    const short = ref.replace(/^refs\/(heads|remotes)\//, '');
    const plain = ref.startsWith('refs/remotes/') ? short.replace(/^[^/]+\//, '') : short;
    return { head, target, plain, names: [plain, short, ref], isCurrent: mark === '*' };
  });

  const defaults = refs.map(({ target }) => target).filter((target) => target.startsWith('refs/remotes/'));
  const remote = (
    defaults.find((target) => target.startsWith('refs/remotes/origin/')) ?? defaults[0]
  )?.replace('refs/remotes/', '');
  const usual = USUAL_BASES.flatMap((name) => refs.find(({ plain }) => plain === name)?.names[1] ?? [])[0];
  const baseName = given ?? remote ?? usual ?? refuse(aboutChanges.no_default_branch());
  const base = baseIn(repository, baseName) ?? refuse(aboutChanges.no_such_base(baseName));
  const basePlain = refs.find(({ names }) => names.includes(baseName))?.plain;

  const [agentIn, matches] = [agentMatcher(pattern), globMatcher([pattern])];
  const found = new Map<string, Checkout>();
  let current: string | undefined;
  for (const { head, target, plain, names, isCurrent } of refs) {
    const agent = isPattern(pattern)
      ? names.map(agentIn).find(Boolean)
      : names.slice(0, 2).some(matches)
        ? plain
        : undefined;
    if (agent === undefined || target || found.has(agent) || plain === basePlain) continue;
    found.set(agent, { agent, repository, head, base, baseName, isWorktree: false });
    if (isCurrent) current = agent;
  }
  return { checkouts: [...found.values()], base: baseName, current };
}
