// Tests and benchmarks the round's start, a work, or several works together.
import { series } from '../../base/words.js';
import type { CheckRun, SavedWork } from '../../formats.js';
import { warn, type GitRound, type RoundContext, type RoundGit } from '../context.js';
import { aboutRounds } from '../messages.js';
import { checksIn, updateWorks } from '../state/works.js';
import { against, FailedRun, type Measuring, type Rival } from './benchmark.js';
import { startTreeOf, withCheckout } from './checkouts.js';
import { runAgendaCommand, type CommandRun, type Subject } from './commands.js';

export const START: Subject = { title: "the round's start", logName: 'start' };

export const startAsRival = (git: RoundGit): Rival => ({ tree: startTreeOf(git), subject: START });

export const resultAsRival = (tree: string): Rival => ({
  tree,
  subject: { title: 'the result so far', logName: 'result' },
});

export const workOfAgent = (agent: string): Subject => ({
  title: `the work of ${agent}`,
  logName: `work-${agent}`,
});

export const togetherOf = (agents: readonly string[]): Subject => ({
  title: `the works of ${series(agents, 4)} together`,
  logName: `together-${agents.length}-${agents.at(-1)}`,
});

export interface Checked {
  readonly check: CheckRun;
  /** The command that failed, with its output. */
  readonly failure: CommandRun | null;
  /** null where the agenda has no set-up. */
  readonly setup: CommandRun | null;
}

export const hasChecks = ({ agenda }: RoundContext): boolean =>
  (agenda.commands.test ?? agenda.commands.benchmark) !== null;

/** A test that fails gets one more try, in a new checkout, so that nothing that it left behind makes it pass. */
export async function checkTree(
  round: GitRound,
  tree: string,
  subject: Subject,
  measure: Measuring | null,
): Promise<Checked> {
  const first = await checkOnce(round, tree, subject, measure);
  if (first.failure?.name !== 'test') return first;
  const second = await checkOnce(round, tree, { ...subject, logName: `${subject.logName}.again` }, measure);
  if (second.failure && second.failure.name !== 'benchmark') return first;
  warn(round, aboutRounds.flaky_test(subject.title), first.failure.log);
  return { ...second, check: { ...second.check, flaky: true } };
}

function checkOnce(
  round: GitRound,
  tree: string,
  subject: Subject,
  measure: Measuring | null,
): Promise<Checked> {
  return withCheckout(round, 'check', { tree, subject }, async ({ checkout, setup }) => {
    const test = setup?.fault ? null : await runAgendaCommand(round, 'test', checkout);
    const check: CheckRun = { tree, failed: null, tested: test !== null, runs: [] };
    const failedAt = (failure: CommandRun): Checked => ({
      check: {
        ...check,
        failed: failure.name,
        ...(failure.name === 'benchmark' && { fault: failure.fault! }),
      },
      failure,
      setup,
    });
    const failure = [setup, test].find((run) => run?.fault);
    if (failure) return failedAt(failure);
    try {
      const runs = round.agenda.commands.benchmark === null ? null : await measure?.(checkout);
      return { check: { ...check, ...runs }, failure: null, setup };
    } catch (error) {
      if (error instanceof FailedRun) return failedAt(error.run);
      throw error;
    }
  });
}

export async function checkWork(
  round: GitRound,
  work: SavedWork,
  subject: Subject,
  rival = startAsRival(round.git),
): Promise<SavedWork> {
  const { check, failure } = await checkTree(round, work.check!.tree!, subject, against(round, rival));
  if (failure)
    warn(round, aboutRounds.check_failed(failure.name, subject.title, failure.fault!), failure.log);
  return { ...work, check };
}

const hasRun = ({ tested, failed, runs }: CheckRun): boolean => tested || failed !== null || runs.length > 0;

/** Whether a work has lost its protected files, and no command has run on what is left. */
export const isUnchecked = (round: RoundContext, { check }: SavedWork): boolean =>
  hasChecks(round) && check?.tree != null && !hasRun(check);

/** Returns the stored check of a tree, if it holds beside that rival. */
export function storedCheckOf({ works }: RoundContext, tree: string, rival: Rival): CheckRun | undefined {
  return checksIn(works).find(
    (check) => check.tree === tree && hasRun(check) && (check.rival?.tree ?? rival.tree) === rival.tree,
  );
}

/** Checks several works together, once for each tree and rival. */
export async function checkTogether(
  round: GitRound,
  tree: string,
  subject: Subject,
  rival = startAsRival(round.git),
): Promise<CheckRun> {
  const known = storedCheckOf(round, tree, rival);
  if (known) return known;
  const { check } = await checkTree(round, tree, subject, against(round, rival));
  await updateWorks(round, { merges: [...round.works.merges, check] });
  return check;
}

/** Returns the tree that a result would take of the work, or null where there is none. */
export const keepableTreeOf = (work: SavedWork | undefined): string | null =>
  work?.check ? work.check.tree : (work?.tree ?? null);
