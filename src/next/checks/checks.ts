// Tests and benchmarks a tree in a new checkout, so that nothing in an agent's worktree can affect the result.
import { unique } from '../../base/collections.js';
import { quote, series } from '../../base/words.js';
import type { CheckRun, SavedWork } from '../../formats.js';
import { ownBranchOf } from '../../round/files.js';
import { metricPrinted } from '../../round/read/benchmark.js';
import { warn, type GitRound, type RoundContext, type RoundGit } from '../context.js';
import { runSetup } from '../git/ready.js';
import { commitTree, treeOf } from '../git/trees.js';
import { addWorktree, discardWorktree, worktreesOf } from '../git/worktrees.js';
import { aboutRounds } from '../messages.js';
import { updateWorks } from '../state/works.js';
import { runAgendaCommand, type CommandRun, type Subject } from './commands.js';

export const START: Subject = { title: "the round's start", logName: 'start' };

export const workOfAgent = (agent: string): Subject => ({
  title: `the work of ${agent}`,
  logName: `work-${agent}`,
});

export interface Checked {
  readonly check: CheckRun;
  /** The command that failed, with its output. */
  readonly failure: CommandRun | null;
}

export const hasChecks = ({ agenda }: RoundContext): boolean =>
  (agenda.commands.test ?? agenda.commands.benchmark) !== null;

export const startTreeOf = ({ repository, base }: RoundGit): string => treeOf(repository, base);

/** Where the baseline's runs are all equal, the benchmark is taken to be exact, and one run is enough. */
export function runsNeeded({ works: { baseline }, agenda }: RoundContext): number {
  return baseline && unique(baseline.runs).length === 1 ? 1 : (agenda.metric?.runs ?? 0);
}

export async function checkTree(
  round: GitRound,
  tree: string,
  subject: Subject,
  runs = runsNeeded(round),
): Promise<Checked> {
  const check: CheckRun = { tree, failed: null, tested: false, runs: [] };
  if (!hasChecks(round)) return { check, failure: null };

  const { git } = round;
  const name = ownBranchOf(git.prefix, 'check');
  const leftOver = worktreesOf(git.repository).pathOf(name);
  if (leftOver !== null) discardWorktree(round, leftOver);
  const isStart = tree === startTreeOf(git);
  const commit = isStart ? git.base : commitTree(git.repository, tree, [git.base], `Check ${subject.title}`);
  const checkout = addWorktree(round, name, (path) => ['--detach', path, commit]);
  try {
    const failure =
      (await runSetup(round, checkout, subject)) ??
      (await testAndBenchmark(round, checkout.top, subject, runs, check));
    return { check: failure ? { ...check, failed: failure.name, runs: [] } : check, failure };
  } finally {
    discardWorktree(round, checkout.top);
  }
}

/** Fills in `check` as it goes, and returns the first command that fails. */
async function testAndBenchmark(
  round: RoundContext,
  folder: string,
  subject: Subject,
  runs: number,
  check: CheckRun,
): Promise<CommandRun | null> {
  const { metric, commands } = round.agenda;
  const test = await runAgendaCommand(round, 'test', folder, subject);
  check.tested = test !== null;
  if (test?.fault) return test;
  if (!metric || commands.benchmark === null) return null;

  for (let number = 1; number <= runs; number++) {
    const run = (await runAgendaCommand(round, 'benchmark', folder, subject, { number, of: runs }))!;
    if (run.fault) return run;
    const value =
      metricPrinted(run.stdout, metric.key) ??
      metricPrinted(run.stderr.includes(metric.key) ? run.stderr : '', metric.key);
    if (value === null) return { ...run, fault: `printed no number for ${quote(metric.key)}` };
    check.runs.push(value);
  }
  return null;
}

export async function checkWork(round: GitRound, work: SavedWork, subject: Subject): Promise<SavedWork> {
  const { check, failure } = await checkTree(round, work.check!.tree!, subject);
  if (failure)
    warn(round, aboutRounds.check_failed(failure.name, subject.title, failure.fault!), failure.log);
  return { ...work, check };
}

/** Whether a work has lost its protected files, and no command has run on what is left. */
export const isUnchecked = (round: RoundContext, { check }: SavedWork): boolean =>
  hasChecks(round) && check?.tree != null && !check.tested && !check.failed && check.runs.length === 0;

/** Checks several works together, once for each tree. */
export async function checkTogether(
  round: GitRound,
  tree: string,
  agents: readonly string[],
): Promise<CheckRun> {
  const known = round.works.merges.find((check) => check.tree === tree);
  if (known) return known;
  const { check } = await checkTree(round, tree, togetherOf(agents));
  await updateWorks(round, { merges: [...round.works.merges, check] });
  return check;
}

export const togetherOf = (agents: readonly string[]): Subject => ({
  title: `the works of ${series(agents, 4)} together`,
  logName: `together-${agents.length}-${agents.at(-1)}`,
});

/** Returns the tree that a result would take of the work, or null where there is none. */
export const keepableTreeOf = (work: SavedWork | undefined): string | null =>
  work?.check ? work.check.tree : (work?.tree ?? null);
