// cohort run is the loop around next. It starts the agents itself, and can chain rounds. The rules of a round
// stay in its steps.
import { groupBy, isText } from '../../base/collections.js';
import { InputError, refuse, toDiagnostic } from '../../base/diagnostics.js';
import { commandLineOf } from '../../base/system/launch.js';
import { withLock } from '../../base/system/lock.js';
import { count } from '../../base/words.js';
import { gitOrRefuse } from '../../changes/git/branches.js';
import { tryGit } from '../../changes/git/git.js';
import type { Diagnostic } from '../../formats.js';
import { readStart } from '../../inputs/round-folder.js';
import { EXIT } from '../../measure/gates.js';
import { resultSentence } from '../../measure/result-view.js';
import { measurementVerdict } from '../../measure/wording.js';
import type { View } from '../../output/blocks.js';
import { TERMINAL_ROWS } from '../../output/terminal-table.js';
import { AGENT_PRESETS, agentCommandOf, type AgentRole } from '../../round/presets.js';
import { advanceRound, openCampaign, type OpenCampaign, type Pass } from '../campaign.js';
import { isInGit, warn, type NextOptions, type Reporter, type RoundContext, type Task } from '../context.js';
import { chainUpTo } from '../ending/ending.js';
import { removalOf, tidyUpOf } from '../ending/tidy-up.js';
import { checkUsersRefs } from '../git/users-refs.js';
import { aboutRounds } from '../messages.js';
import type { ChainLink } from '../open.js';
import { outcomeOfPass, type NextOutcome } from '../outcome.js';
import { isOpen, latestRound } from '../state/files.js';
import { roundAt } from '../state/folder.js';
import { allocatedView, sparedLine } from '../view.js';
import { runTasks, type Board, type TaskOptions } from './agents.js';
import { launchFor } from './task.js';

export interface RunOptions extends NextOptions, TaskOptions {
  readonly rounds?: number | undefined;
}

/** The command line shows a run through these. */
export interface RunReporter extends Reporter {
  readonly openBoard: (title: string, tasks: readonly Task[]) => Board;
  readonly showView: (view: View) => void;
}

/** A chain stops once this many rounds in a row have kept nothing. */
const MOST_EMPTY_ROUNDS = 2;

interface Upcoming {
  readonly number: number;
  readonly link: ChainLink | undefined;
}

export async function callRun(options: RunOptions, reporter: RunReporter): Promise<NextOutcome> {
  const { rounds: length = 1 } = options;
  const campaign = openCampaign(options, reporter);
  const { agenda } = campaign.agenda;
  if (length > 1 && !agenda.addsUp && agenda.commands.benchmark === null)
    refuse(aboutRounds.rounds_need_benchmark(), campaign.folder.agenda);
  if (options.presetArguments?.length && isText(agentCommandOf(options.with, 'build')))
    refuse(aboutRounds.arguments_need_preset(AGENT_PRESETS));

  async function runAll(): Promise<NextOutcome> {
    reporter.showView(commandsView(campaign, options));
    for (let upcoming = await firstRound(campaign, options, length); ;) {
      const pass = await runRound(campaign, upcoming, options, reporter);
      const following = followingRound(pass, length);
      if (!following) return outcomeOfPass(pass);
      upcoming = following;
      closeRound(pass);
    }
  }
  return withLock(campaign.folder.rounds, runAll, reporter.notify, 'cohort run');
}

/** A run asks every judge as a task, so that its cost and its service's failure count as any agent's do. */
const forSteps = (options: RunOptions): NextOptions => ({ ...options, judge: false, asksAgain: true });

/** Carries on the open round, or a chain that was interrupted between two rounds. Otherwise it starts the next round. */
async function firstRound(campaign: OpenCampaign, options: RunOptions, length: number): Promise<Upcoming> {
  const latest = latestRound(campaign.folder);
  const folder = roundAt(campaign.folder, latest);
  const link = length > 1 ? { place: 1, length } : undefined;
  if (latest > 0 && isOpen(folder)) return { number: latest, link };

  const chain = readStart(folder.path)?.chain;
  const last =
    link && chain && chain.place < chain.length
      ? await advanceRound(campaign, latest, forSteps(options))
      : null;
  const following = last && followingRound(last, length);
  if (following) closeRound(last);
  return following ?? { number: latest + 1, link };
}

async function runRound(
  campaign: OpenCampaign,
  { number, link }: Upcoming,
  options: RunOptions,
  reporter: RunReporter,
): Promise<Pass> {
  for (;;) {
    const pass = await advanceRound(campaign, number, forSteps(options), link);
    const { round, stop } = pass;
    if (!('tasks' in stop)) return pass;
    for (const diagnostic of round.diagnostics) reporter.notify(diagnostic);
    if (stop.allocation) reporter.showView(allocatedView(stop.allocation, TERMINAL_ROWS));
    const place = link ? ` (${round.start.chain?.place} of ${link.length})` : '';
    const whyStopped = await runTasks(
      round,
      stop,
      options,
      reporter.openBoard(`Round ${number}${place}: ${stop.step.replace('_', ' the ')}`, stop.tasks),
    );
    if (whyStopped) await stopRun(round, whyStopped);
  }
}

/** The run may not go on for hours, and the user must not miss a stash entry for that long. */
async function stopRun(round: RoundContext, why: Diagnostic): Promise<never> {
  const told = round.diagnostics.length;
  if (isInGit(round)) await checkUsersRefs(round);
  throw new InputError([...round.diagnostics.slice(told), why]);
}

/** Returns null where the chain ends: at its length, at a gate that did not pass, or after rounds that kept nothing. */
function followingRound({ round, stop }: Pass, length: number): Upcoming | null {
  const { folder, start, works } = round;
  if (!start.git || !start.chain || start.chain.place >= length || 'tasks' in stop) return null;
  const { place, origin } = start.chain;
  const latest = chainUpTo(round).slice(-MOST_EMPTY_ROUNDS);
  const hasRunDry = latest.length === MOST_EMPTY_ROUNDS && latest.every(({ kept }) => kept.length === 0);
  if (stop.exitCode !== EXIT.done || hasRunDry) {
    warn(round, aboutRounds.chain_stopped(place, length, hasRunDry));
    return null;
  }
  const base = works.result?.commit ?? start.git.base;
  return { number: Number(folder.round) + 1, link: { place: place + 1, length, from: { base, origin } } };
}

/** Tells how a round in the middle of a chain ended, and removes the worktrees that its tidy-up would. */
function closeRound({ round, stop }: Pass): void {
  if (!isInGit(round) || 'tasks' in stop) return;
  const { git } = round;
  const { result: measurement, diagnostics } = stop;
  const { removable, spared } = gitOrRefuse(() => tidyUpOf(round, measurement));
  const refused = removable.filter(
    (path) => !tryGit(() => git.repository.bytes(...removalOf(git.repository, path))).ok,
  );
  const findings = [
    aboutRounds.round_over(
      round.folder.round,
      `${resultSentence(measurement.result!, measurement)} ${measurementVerdict(measurement)}`,
    ),
    ...[...spared, ...refused.map((folder) => ({ folder, files: [] }))].map((one) =>
      aboutRounds.worktree_spared(sparedLine(one)),
    ),
  ];
  for (const diagnostic of [
    ...round.diagnostics,
    ...diagnostics,
    ...findings.map((found) => toDiagnostic(found)),
  ])
    round.reporter.notify(diagnostic);
}

/** Lists all that the run may start, before it starts anything. */
function commandsView({ agenda: { agenda } }: OpenCampaign, options: RunOptions): View {
  const { setup, test, benchmark } = agenda.commands;
  const lineFor = (role: AgentRole): string => commandLineOf(launchFor(role, options).command);
  const commands = Object.entries({
    plan: lineFor('plan'),
    build: lineFor('build'),
    judge: lineFor('judge'),
    setup,
    test,
    benchmark,
  });
  const lines = [...groupBy(commands, ([, line]) => line)].map(
    ([line, uses]) => `${uses.map(([use]) => use).join(', ')}: ${line}`,
  );
  return {
    title: 'Commands',
    verdict: `Running ${count(agenda.roster!.size, 'agent')} with these commands:`,
    tone: 'plain',
    advice: [],
    next: [],
    blocks: [{ kind: 'code', lines }],
    annotations: [],
  };
}
