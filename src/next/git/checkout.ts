// Watches the user's own checkout: what it ignores, what agents will not get from it, and whether it has changed.
import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { own, unique } from '../../base/collections.js';
import { isPresent, startOfFile, statOf } from '../../base/system/files.js';
import type { Repository } from '../../changes/git/git.js';
import { isRoundFile } from '../../changes/round-files.js';
import { json } from '../../output/data.js';
import { warn, type GitRound } from '../context.js';
import { aboutRounds } from '../messages.js';
import { ownPathsOf, readLocalRecord, writeIfChanged } from '../state/files.js';
import type { CampaignFolder } from '../state/folder.js';
import { installCommandFor } from './remade.js';
import { statusOf, type Status } from './status.js';
import { changesBetween, createPathTest, isAtOrUnder } from './trees.js';

export interface UserCheckout extends Status {
  /** The files that .worktreeinclude names, and that git ignores. */
  readonly included: readonly string[];
}

export const hasIncludeFile = ({ top }: Repository): boolean => isPresent(join(top, '.worktreeinclude'));

export function readCheckout(repository: Repository, campaignPaths: readonly string[]): UserCheckout {
  const status = statusOf(repository);
  if (!hasIncludeFile(repository)) return { ...status, included: [] };
  const isIgnored = createPathTest(status.ignored);
  const isOurs = createPathTest(campaignPaths);
  const included = repository
    .names('ls-files', '-z', '--others', '--ignored', '--exclude-from=.worktreeinclude')
    .filter((path) => isIgnored(path) && !isOurs(path) && lstatSync(join(repository.top, path)).isFile());
  return { ...status, included };
}

export function campaignPathsIn({ top }: Repository, folder: CampaignFolder): string[] {
  const home = realpathSync(dirname(folder.agenda));
  return ownPathsOf(folder).map((path) =>
    relative(top, join(home, basename(path)))
      .split(sep)
      .join('/'),
  );
}

/** Returns the agenda's folder from the top of the repository, or null where that is the top. */
export function agendaFolderOf([agenda = '']: readonly string[]): string | null {
  return agenda.includes('/') ? posix.dirname(agenda) : null;
}

function withoutOurs({ git, agenda }: GitRound, paths: readonly string[]): string[] {
  const isOurs = createPathTest(git.campaignPaths);
  return paths.filter(
    (path) => !isOurs(path) && !isRoundFile(path, () => startOfFile(join(git.repository.top, path)), agenda),
  );
}

/** Maps each uncommitted path to its size and time, by which an edit shows. */
interface CheckoutState {
  readonly head: string | null;
  readonly uncommitted: Readonly<Record<string, string>>;
}

function stateOf(round: GitRound): CheckoutState {
  const { repository } = round.git;
  const paths = withoutOurs(
    round,
    round.git.checkout().changed.map(({ path }) => path),
  );
  const stampOf = (path: string): string => {
    const stats = statOf(join(repository.top, path));
    return `${stats?.size} ${stats?.mtimeMs}`;
  };
  return {
    head: repository.commit('HEAD'),
    uncommitted: Object.fromEntries(paths.map((path) => [path, stampOf(path)])),
  };
}

const STATE_FILE = 'checkout.json';

/** Notes how the checkout stands as the round begins, and says what of it will not reach the agents. */
export async function noteCheckout(round: GitRound): Promise<void> {
  const state = stateOf(round);
  await writeIfChanged(round.folder.log(STATE_FILE), json(state));
  const uncommitted = Object.keys(state.uncommitted);
  if (uncommitted.length > 0) warn(round, aboutRounds.uncommitted(uncommitted, round.git.base));

  if (round.agenda.commands.setup !== null) return;
  const isCopied = (folder: string): boolean =>
    round.git.checkout().included.some((path) => isAtOrUnder(path, folder));
  const dependencies = round.git
    .checkout()
    .ignored.filter((path) => installCommandFor(path) && !isCopied(path));
  if (dependencies.length > 0)
    warn(round, aboutRounds.needs_setup(dependencies, installCommandFor(dependencies[0]!)!));
}

/** An agent may have worked in the user's checkout by mistake, and that work would be missing from its own. */
export function warnIfCheckoutChanged(round: GitRound): void {
  const { repository, base } = round.git;
  const noted = readLocalRecord<CheckoutState>(round.folder.log(STATE_FILE));
  const before = noted ?? { head: base, uncommitted: {} };
  const now = stateOf(round);
  const committed =
    before.head && now.head && before.head !== now.head
      ? changesBetween(repository, before.head, now.head)
      : [];
  const edited = Object.keys({ ...before.uncommitted, ...now.uncommitted }).filter(
    (one) => own(before.uncommitted, one) !== own(now.uncommitted, one),
  );
  const changed = unique([
    ...edited,
    ...withoutOurs(
      round,
      committed.map((change) => change.path),
    ),
  ]);
  if (changed.length > 0) warn(round, aboutRounds.checkout_changed(changed));
}

/** A round's own rules cannot undo a rule that hides its whole folder, or the ideas file. */
export function warnIfHidden(round: GitRound): void {
  const isIgnored = createPathTest(round.git.checkout().ignored);
  const [, ideas = '', rounds = ''] = round.git.campaignPaths;
  const hidden = [ideas, `${rounds}/${round.folder.round}`].filter(isIgnored);
  if (hidden.length > 0)
    warn(
      round,
      aboutRounds.files_hidden(hidden.map((path) => relative('.', join(round.git.repository.top, path)))),
    );
}
