// Opens one round of a campaign for a pass over its steps.
import { realpathSync } from 'node:fs';
import { memoize } from '../base/collections.js';
import { refuse } from '../base/diagnostics.js';
import { isPresent } from '../base/system/files.js';
import { commonDirOf, type Repository } from '../changes/git/git.js';
import type { Part, Start } from '../formats.js';
import { readIdeasFile } from '../ideas/system/index.js';
import { readStart, readWorks } from '../inputs/round-folder.js';
import { checkBaseline } from '../measure/prepare.js';
import { withParts } from '../round/parts.js';
import type { OpenCampaign } from './campaign.js';
import { pythonPathsOf } from './checks/python.js';
import type { NextOptions, RoundContext, RoundGit } from './context.js';
import { campaignPathsIn, readCheckout, type UserCheckout } from './git/checkout.js';
import { keysOfUser } from './git/keys.js';
import { claimOn, claimPrefix } from './git/refs.js';
import { partsAt } from './git/split.js';
import { aboutRounds } from './messages.js';
import { readAllocation } from './state/allocation.js';
import { hasBegun, isOpen } from './state/files.js';
import type { RoundFolder } from './state/folder.js';
import { NO_WORKS } from './state/works.js';

/** In a chain, a round starts from `base`, and not from the current commit. */
export interface ChainLink {
  readonly place: number;
  readonly length: number;
  readonly from?: { readonly base: string; readonly origin: string };
}

export function openRound(
  campaign: OpenCampaign,
  folder: RoundFolder,
  options: NextOptions,
  link: ChainLink | undefined,
): RoundContext {
  const { agenda: agendaFile, repository, reporter } = campaign;
  const stored = readStart(folder.path);
  // These refuse what is wrong before anything is written.
  if (options.choose && !isPresent(folder.allocation)) refuse(aboutRounds.choice_too_early());
  if (isOpen(folder)) {
    refuseRoundOfRelease4(folder, stored);
    readIdeasFile(folder.ideas);
    checkBaseline(options.baseline, agendaFile.agenda, agendaFile.agenda.commands.benchmark !== null);
  }

  const start = stored && !isOpen(folder) ? stored : startOf(campaign, folder, stored, link);
  const agenda = withParts(agendaFile.agenda, start.parts);
  const git = repository && roundGitOf(repository, folder, start);
  return {
    folder,
    start,
    works: readWorks(folder.path) ?? NO_WORKS,
    allocation: readAllocation(folder.allocation),
    agenda,
    agendaFile: { ...agendaFile, agenda },
    git,
    keys: keysOfUser(git),
    options,
    reporter,
    diagnostics: [],
  };
}

/** Release 0.4 wrote neither works nor ignore rules, and made its worktrees in the round's folder. */
function refuseRoundOfRelease4(folder: RoundFolder, stored: Start | null): void {
  if (!stored || !hasBegun(folder)) return;
  if (![folder.works, folder.ignoreRules].some(isPresent) || (stored.git && isPresent(folder.workplaces)))
    refuse(aboutRounds.round_of_release_4(), folder.path);
}

/** Until a task has been handed out, the round has not begun, and starts from the commit that is current then. */
function startOf(
  { repository, agenda: { agenda } }: OpenCampaign,
  folder: RoundFolder,
  stored: Start | null,
  link: ChainLink | undefined,
): Start {
  const isFixed = stored !== null && (hasBegun(folder) || (stored.chain?.place ?? 1) > 1);
  const start: Start = { format: 'cohort/round', version: 1, git: null, baseline: stored?.baseline ?? null };
  if (!repository || (isFixed && !stored.git)) return isFixed ? stored : start;

  const base = isFixed
    ? stored.git!.base
    : (link?.from?.base ?? repository.commit('HEAD') ?? refuse(aboutRounds.no_commit()));
  const kept = isFixed ? stored.chain : undefined;
  const chain = link
    ? { place: link.place, origin: link.from?.origin ?? base, ...kept, length: link.length }
    : kept;
  const cut = (): Part[] | undefined =>
    agenda.split.length > 0 ? partsAt(repository, folder, base, agenda) : undefined;
  const parts = hasBegun(folder) ? stored?.parts : cut();
  const { prefix, claim } = claimPrefix(repository, folder, stored);
  return { ...start, git: { base, branches: prefix }, claim, chain, parts };
}

/** A finished round that came from another clone has nothing here, and its prefix may be another round's. */
function roundGitOf(repository: Repository, folder: RoundFolder, { git, claim }: Start): RoundGit | null {
  if (!git || (!isOpen(folder) && ![null, claim].includes(claimOn(repository, git.branches)))) return null;
  const { base, branches: prefix } = git;
  const campaignPaths = campaignPathsIn(repository, folder);
  return {
    repository,
    commonDir: realpathSync(commonDirOf(repository)),
    base,
    prefix,
    campaignPaths,
    checkout: memoize<void, UserCheckout>(() => readCheckout(repository, campaignPaths)),
    pythonPaths: memoize<void, string[]>(() => pythonPathsOf({ repository, base })),
  };
}
