// A campaign is an agenda with its rounds. This opens one, and takes one of its rounds as far as it goes.
import { dirname, join, resolve } from 'node:path';
import { InputError, refuse, toDiagnostic } from '../base/diagnostics.js';
import { isPresent, statOf } from '../base/system/files.js';
import { gitOrRefuse } from '../changes/git/branches.js';
import {
  GitFailure,
  gitVersionOf,
  isGitOlderThan,
  repositoryAt,
  type Repository,
} from '../changes/git/git.js';
import { loadDocument } from '../inputs/load.js';
import { readStart, readWorks } from '../inputs/round-folder.js';
import { isFileName } from '../round/discover.js';
import type { Loaded } from '../round/read/stored.js';
import {
  warn,
  type NextOptions,
  type Reporter,
  type RoundContext,
  type RoundEnd,
  type Waiting,
} from './context.js';
import { gainSoFar } from './ending/merge.js';
import { revisit } from './finished.js';
import { hasTakenResult, OLDEST_GIT } from './git/trees.js';
import { aboutRounds } from './messages.js';
import { openRound, type ChainLink } from './open.js';
import { checkChoiceIsDue } from './result/choice.js';
import { hasBegun, isOpen, updateStart } from './state/files.js';
import { campaignAt, roundAt, type CampaignFolder } from './state/folder.js';
import { advance } from './steps.js';

export interface OpenCampaign {
  readonly folder: CampaignFolder;
  readonly agenda: Loaded<'agenda'>;
  readonly repository: Repository | null;
  readonly reporter: Reporter;
}

/** Refuses a campaign that no round could be run with, before anything is written. */
export function openCampaign(
  { agenda: given = 'agenda.yaml' }: NextOptions,
  reporter: Reporter,
): OpenCampaign {
  const path = statOf(given)?.isDirectory() ? join(given, 'agenda.yaml') : given;
  if (!isPresent(path)) refuse(aboutRounds.no_agenda(), path);
  if (/\p{Cc}/u.test(resolve(path))) refuse(aboutRounds.unfit_folder(), path);
  const agenda = loadDocument({ path }, ['agenda']);
  const { roster, commands, split } = agenda.agenda;
  if (!roster?.size) refuse(aboutRounds.needs_agents(), path);
  for (const agent of roster.keys()) if (!isFileName(agent)) refuse(aboutRounds.unfit_agent(agent), path);
  const folder = campaignAt(path);
  const repository = gitOrRefuse(() => repositoryAt(dirname(path), { hasFilters: true }));
  if (repository && isGitOlderThan(repository, OLDEST_GIT))
    refuse(aboutRounds.git_too_old(gitVersionOf(repository), OLDEST_GIT));
  if (!repository && (commands.setup ?? commands.test ?? commands.benchmark) !== null)
    refuse(aboutRounds.commands_need_git(), path);
  if (!repository && split.length > 0) refuse(aboutRounds.split_needs_git(), path);
  return { folder, agenda, repository, reporter };
}

export interface Pass {
  readonly round: RoundContext;
  readonly stop: Waiting | RoundEnd;
}

export async function advanceRound(
  campaign: OpenCampaign,
  number: number,
  options: NextOptions,
  link?: ChainLink,
): Promise<Pass> {
  const folder = roundAt(campaign.folder, number);
  const round = gitOrRefuse(() => openRound(campaign, folder, options, link));
  try {
    if (options.choose) checkChoiceIsDue(round);
    if (!isOpen(folder)) return { round, stop: await revisit(round) };
    await updateStart(round, {});
    if (!hasBegun(folder)) warnIfLastResultIsMissing(round);
    return { round, stop: await advance(round) };
  } catch (error) {
    // What the steps had to say before the failure would otherwise be lost.
    if (error instanceof InputError) throw new InputError([...round.diagnostics, ...error.diagnostics]);
    if (error instanceof GitFailure)
      throw new InputError([...round.diagnostics, toDiagnostic({ ...error.finding, severity: 'error' })]);
    throw error;
  } finally {
    campaign.reporter.showStatus('');
  }
}

function warnIfLastResultIsMissing(round: RoundContext): void {
  const { git } = round;
  const last = roundAt(round.folder, Number(round.folder.round) - 1);
  const start = readStart(last.path);
  const commit = start && gainSoFar(start, readWorks(last.path));
  if (!git || !commit || !git.repository.commit(commit)) return;
  if (!hasTakenResult(git.repository, git.base, start.chain?.origin ?? start.git!.base, commit))
    warn(round, aboutRounds.last_result_missing(last.round));
}
