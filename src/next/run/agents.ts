// Starts an agent for each open task. One that fails costs only itself. Where the service fails or the budget is
// spent, no more are started, and their tasks stay open.
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { groupBy } from '../../base/collections.js';
import { toDiagnostic } from '../../base/diagnostics.js';
import { series } from '../../base/words.js';
import type { Diagnostic } from '../../formats.js';
import { costText, dollarsText } from '../../measure/cost.js';
import { startGapOf } from '../../round/presets.js';
import type { RoundContext, Task, Waiting } from '../context.js';
import { aboutRounds } from '../messages.js';
import { costSoFar } from '../state/costs.js';
import { writeIfChanged } from '../state/files.js';
import { whoHas } from '../view.js';
import { runTask, type AgentOptions, type Failure } from './task.js';

export interface TaskOptions extends AgentOptions {
  readonly jobs?: number | undefined;
  readonly maxCost?: number | undefined;
}

/** A board shows how the tasks of one step are getting on. */
export interface Board {
  readonly start: (task: Task) => void;
  /** `failure` says why the task got no answer, and is null where it got one. */
  readonly end: (task: Task, failure: string | null) => void;
  readonly close: () => void;
}

/** Returns why the run must stop, or null where each task has its answer. */
export async function runTasks(
  round: RoundContext,
  { step, tasks }: Waiting,
  options: TaskOptions,
  board: Board,
): Promise<Diagnostic | null> {
  let stop: Diagnostic | null = null;
  const failures = new Map<Task, Failure>();
  let nextStart = 0;
  async function runAndAnswer(task: Task): Promise<void> {
    if (stop) return;
    const start = Math.max(nextStart, Date.now());
    nextStart = start + 1000 * startGapOf(options.with);
    await setTimeout(Math.max(0, start - Date.now()));
    stop ??= whyOverBudget(round, task, options);
    if (stop) return;

    board.start(task);
    const failure = await runTask(round, step, task, options);
    board.end(
      task,
      failure &&
        `${failure.fault}${failure.log === null ? ', and printed nothing.' : `. See ${failure.log}`}`,
    );
    if (failure?.isOfService)
      stop ??= toDiagnostic(aboutRounds.service_failed(failure.lastWords.join('\n')), failure.log);
    else if (failure) {
      failures.set(task, failure);
      await writeIfChanged(task.answer, '');
    }
  }
  const limit = pLimit(options.jobs ?? Infinity);
  const outcomes = await Promise.allSettled(tasks.map((task) => limit(runAndAnswer, task)));
  board.close();
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;

  for (const same of groupBy(failures, ([, { lastWords }]) => lastWords.join()).values()) {
    const who = series(
      same.map(([task]) => whoHas(task)),
      3,
    );
    for (const line of same[0]![1].lastWords)
      round.reporter.notify(toDiagnostic(aboutRounds.output_line(who, line)));
  }
  return stop;
}

function whyOverBudget(round: RoundContext, { role }: Task, { maxCost }: TaskOptions): Diagnostic | null {
  if (maxCost === undefined) return null;
  const isCounted = round.works.tasks?.some(({ step, dollars }) => step === 'plan' && dollars !== null);
  if (role === 'build' && !isCounted) return toDiagnostic(aboutRounds.budget_not_countable());
  const cost = costSoFar(round);
  return (cost.dollars ?? 0) < maxCost
    ? null
    : toDiagnostic(aboutRounds.over_budget(costText(cost), dollarsText(maxCost)));
}
