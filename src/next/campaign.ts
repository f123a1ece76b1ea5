// A campaign is an agenda with its rounds. This opens one, and takes one of its rounds as far as it goes.
import { realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { memoize } from '../base/collections.js';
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
import type { Diagnostic, Start } from '../formats.js';
import { readIdeasFile } from '../ideas/system/index.js';
import { loadDocument } from '../inputs/load.js';
import { readStart, readWorks } from '../inputs/round-folder.js';
import { checkBaseline } from '../measure/prepare.js';
import { isFileName } from '../round/discover.js';
import { withParts } from '../round/parts.js';
import type { Loaded } from '../round/read/stored.js';
import { pythonPathsOf } from './checks/python.js';
import {
  warn,
  type NextOptions,
  type Reporter,
  type RoundContext,
  type RoundEnd,
  type RoundGit,
  type Waiting,
} from './context.js';
import { gainSoFar } from './ending/merge.js';
import { revisit } from './finished.js';
import { campaignPathsIn, readCheckout, type UserCheckout } from './git/checkout.js';
import { partsAt } from './git/split.js';
import { hasTakenResult, OLDEST_GIT } from './git/trees.js';
import { freePrefixFor } from './git/worktrees.js';
import { aboutRounds } from './messages.js';
import { checkChoiceIsDue } from './result/choice.js';
import { readAllocation } from './state/allocation.js';
import { hasBegun, isOpen, updateStart } from './state/files.js';
import { campaignAt, roundAt, type CampaignFolder, type RoundFolder } from './state/folder.js';
import { NO_WORKS } from './state/works.js';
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

/** In a chain, a round starts from `base`, and not from the current commit. */
export interface ChainLink {
  readonly place: number;
  readonly length: number;
  readonly from?: { readonly base: string; readonly origin: string };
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
  const { agenda, repository, reporter } = campaign;
  const folder = roundAt(campaign.folder, number);
  const diagnostics: Diagnostic[] = [];
  try {
    const start = startOf(campaign, folder, link);
    const current = withParts(agenda.agenda, start.parts);
    const round: RoundContext = {
      folder,
      start,
      works: readWorks(folder.path) ?? NO_WORKS,
      allocation: readAllocation(folder.allocation),
      agenda: current,
      agendaFile: { ...agenda, agenda: current },
      git: repository && start.git && roundGitOf(repository, folder, start.git),
      options,
      reporter,
      diagnostics,
    };
    if (options.choose) checkChoiceIsDue(round);
    if (!isOpen(folder)) return { round, stop: await revisit(round) };

    // These refuse what is wrong before anything is written.
    refuseRoundOfRelease4(round);
    readIdeasFile(folder.ideas);
    checkBaseline(options.baseline, round.agenda, round.agenda.commands.benchmark !== null);
    if (!hasBegun(folder)) warnIfLastResultIsMissing(round);
    await updateStart(round, {});
    return { round, stop: await advance(round) };
  } catch (error) {
    // What the steps had to say before the failure would otherwise be lost.
    if (error instanceof InputError) throw new InputError([...diagnostics, ...error.diagnostics]);
    if (error instanceof GitFailure)
      throw new InputError([...diagnostics, toDiagnostic({ ...error.finding, severity: 'error' })]);
    throw error;
  } finally {
    reporter.showStatus('');
  }
}

function roundGitOf(
  repository: Repository,
  folder: RoundFolder,
  { base, branches }: NonNullable<Start['git']>,
): RoundGit {
  const campaignPaths = campaignPathsIn(repository, folder);
  return {
    repository,
    commonDir: realpathSync(resolve(repository.top, repository.lines('rev-parse', '--git-common-dir')[0]!)),
    base,
    prefix: branches,
    campaignPaths,
    checkout: memoize<void, UserCheckout>(() => readCheckout(repository, campaignPaths)),
    pythonPaths: memoize<void, string[]>(() => pythonPathsOf({ repository, base })),
  };
}

/** Release 0.4 wrote neither works nor ignore rules, and made its worktrees in the round's folder. */
function refuseRoundOfRelease4({ folder, start }: RoundContext): void {
  const hasOldFiles = isPresent(folder.start) && ![folder.works, folder.ignoreRules].some(isPresent);
  if (hasBegun(folder) && (hasOldFiles || (start.git && isPresent(folder.workplaces))))
    refuse(aboutRounds.round_of_release_4(), folder.path);
}

/** Until a task has been handed out, the round has not begun, and starts from the commit that is current then. */
function startOf(
  { repository, agenda: { agenda } }: OpenCampaign,
  folder: RoundFolder,
  link: ChainLink | undefined,
): Start {
  const stored = readStart(folder.path);
  const isFixed = stored !== null && (hasBegun(folder) || (stored.chain?.place ?? 1) > 1);
  const git = isFixed
    ? stored.git
    : repository && {
        base: link?.from?.base ?? repository.commit('HEAD') ?? refuse(aboutRounds.no_commit()),
        branches: stored?.git?.branches ?? freePrefixFor(repository, folder.round),
      };
  const kept = isFixed ? stored.chain : undefined;
  const chain =
    git && link
      ? { place: link.place, origin: link.from?.origin ?? git.base, ...kept, length: link.length }
      : kept;
  const isToCut = repository && git && agenda.split.length > 0 && !hasBegun(folder);
  return {
    format: 'cohort/round',
    version: 1,
    git,
    baseline: stored?.baseline ?? null,
    chain,
    parts: isToCut
      ? partsAt(repository, folder, git.base, agenda)
      : hasBegun(folder)
        ? stored?.parts
        : undefined,
  };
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
