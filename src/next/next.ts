// One call of next: it finds the campaign's round, and takes it as far as it goes without a model.
import { dirname, join, resolve } from 'node:path';
import type { Diagnosed } from '../base/diagnosed.js';
import { refuse } from '../base/diagnostics.js';
import { isInside, isPresent, statOf } from '../base/system/files.js';
import { withLock } from '../base/system/lock.js';
import { gitOrRefuse } from '../changes/git/branches.js';
import { repositoryAt } from '../changes/git/git.js';
import type { Measurement, Next } from '../formats.js';
import { readIdeasFile } from '../ideas/system/index.js';
import { loadDocument } from '../inputs/load.js';
import { EXIT } from '../measure/gates.js';
import { aboutMeasurement } from '../measure/messages.js';
import type { Measured } from '../measure/prepare.js';
import { isFileName } from '../round/discover.js';
import type { Loaded } from '../round/read/stored.js';
import { allocationOf } from './building.js';
import type { NextOptions, Reporter, RoundContext, Waiting } from './context.js';
import { endingCommands, toMerge } from './ending.js';
import { campaignAt, roundAt, type CampaignFolder, type Start } from './folder.js';
import { aboutRounds } from './messages.js';
import { advance } from './steps.js';
import { latestRound, startIn, updateStart } from './system/files.js';
import { leftBy, originOf } from './system/worktrees.js';

export interface NextOutcome extends Diagnosed<Next> {
  readonly exitCode: number;
  /** With these arguments, cohort measures the finished round again, so that a judge can settle it. */
  readonly settlingArguments: readonly string[];
}

export function callNext(options: NextOptions, reporter: Reporter): Promise<NextOutcome> {
  const { agenda: path = 'agenda.yaml' } = options;
  const campaign = campaignAt(statOf(path)?.isDirectory() ? join(path, 'agenda.yaml') : path);
  const agenda = loadAgenda(campaign, options);
  const repository = gitOrRefuse(() => repositoryAt(dirname(campaign.agenda), { hasFilters: true }));

  async function advanceRound(number: number, baseline: number | undefined): Promise<NextOutcome> {
    const folder = roundAt(campaign, number);
    const stored = startIn(folder);
    const git = stored ? stored.git : repository && gitOrRefuse(() => originOf(repository, folder.round));
    const start: Start = stored ?? { format: 'cohort/round', version: 1, git, baseline: null };
    const round: RoundContext = { folder, start, agenda, repository, options, reporter, diagnostics: [] };
    await updateStart(round, { baseline: baseline ?? start.baseline });
    return outcomeOf(round, await advance(round));
  }

  async function advanceLatest(): Promise<NextOutcome> {
    const latest = latestRound(campaign);
    const folder = roundAt(campaign, latest);
    const hasBegun = isPresent(folder.start);
    const isOver = isPresent(folder.measurement);
    // A round that was measured by a loop of the user's own is history, and no more.
    if (latest === 0 || (isOver && (options.new === true || !hasBegun)))
      return advanceRound(latest + 1, options.baseline);
    if (!options.new || !hasBegun) return advanceRound(latest, options.baseline);
    const answers = (await advanceRound(latest, undefined)).result.tasks.map(({ answer }) => answer);
    if (answers.length > 0) refuse(aboutRounds.tasks_open(folder.round, answers));
    return advanceRound(latest + 1, options.baseline);
  }
  return withLock(campaign.rounds, advanceLatest, reporter.notify);
}

/** Refuses an agenda that no round could be run with, before anything is written. */
function loadAgenda({ agenda: path, ideas }: CampaignFolder, { baseline }: NextOptions): Loaded<'agenda'> {
  if (!isPresent(path)) refuse(aboutRounds.no_agenda(), path);
  if (/[\t\n\r]/.test(resolve(path))) refuse(aboutRounds.unfit_folder(), path);
  const loaded = loadDocument({ path }, ['agenda']);
  const { roster, metric } = loaded.agenda;
  if (!roster?.size) refuse(aboutRounds.needs_agents(), path);
  for (const agent of roster.keys()) if (!isFileName(agent)) refuse(aboutRounds.unfit_agent(agent), path);
  if (baseline !== undefined && !metric) refuse(aboutMeasurement.needs_metric());
  readIdeasFile(ideas);
  return loaded;
}

function outcomeOf(round: RoundContext, stop: Waiting | Measured): NextOutcome {
  const { folder } = round;
  const isWaiting = 'tasks' in stop;
  const diagnostics = [...round.diagnostics, ...(isWaiting ? [] : stop.diagnostics)];
  const standing = isWaiting
    ? { ...stop, measurement: null, merge: [], commands: [] }
    : finishRound(round, stop.result);
  const changes = standing.measurement?.changes ? ['--changes', folder.patch('{agent}')] : [];
  return {
    result: { format: 'cohort/next', version: 1, round: folder.round, ...standing, diagnostics },
    diagnostics,
    exitCode: isWaiting ? EXIT.done : stop.exitCode,
    settlingArguments: ['measure', folder.allocation, folder.reports, ...changes, '--ideas', folder.ideas],
  };
}

function finishRound(
  round: RoundContext,
  measurement: Measurement,
): Pick<Next, 'step' | 'tasks' | 'measurement' | 'merge' | 'commands'> {
  const {
    folder,
    start: { git },
    repository,
  } = round;
  const merge = toMerge(measurement);
  const standing = { step: 'done' as const, tasks: [], measurement, merge };
  if (!git || !repository) return { ...standing, commands: [] };
  const { assignments } = allocationOf(round).allocation;
  const left = gitOrRefuse(() =>
    assignments.flatMap(({ agent }) => leftBy(repository, folder, git, agent) ?? []),
  );
  const top = isInside(process.cwd(), repository.top) ? null : repository.top;
  return { ...standing, commands: endingCommands(measurement, merge, left, top) };
}
