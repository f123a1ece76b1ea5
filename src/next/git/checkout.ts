// Watches the user's own checkout: what it ignores, what agents will not get from it, and whether it has changed.
import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { own, unique } from '../../base/collections.js';
import { isPresent, startOfFile, statOf } from '../../base/system/files.js';
import type { Repository } from '../../changes/git/git.js';
import { isRoundFile } from '../../changes/round-files.js';
import { json } from '../../output/data.js';
import { oncePerPass, warn, type GitRound, type RoundContext } from '../context.js';
import { ownPathsOf, readLocalRecord, writeIfChanged } from '../files.js';
import { aboutRounds } from '../messages.js';
import { isDependencyFolder, statusOf } from './status.js';
import { changesBetween, createPathTest, isAtOrUnder } from './trees.js';

export const checkoutStatus = oncePerPass(({ repository }) => statusOf(repository!));

/** Returns the campaign's own paths, from the top of the repository. */
export const campaignPaths = oncePerPass(({ folder, repository }) => {
  const home = realpathSync(dirname(folder.agenda));
  return ownPathsOf(folder).map((path) =>
    relative(repository!.top, join(home, basename(path)))
      .split(sep)
      .join('/'),
  );
});

function withoutOurs(round: RoundContext, { top }: Repository, paths: readonly string[]): string[] {
  const isOurs = createPathTest(campaignPaths(round));
  return paths.filter(
    (path) => !isOurs(path) && !isRoundFile(path, () => startOfFile(join(top, path)), round.agenda.agenda),
  );
}

/** Maps each uncommitted path to its size and time, by which an edit shows. */
interface CheckoutState {
  readonly head: string | null;
  readonly uncommitted: Readonly<Record<string, string>>;
}

function stateOf(round: RoundContext, repository: Repository): CheckoutState {
  const paths = withoutOurs(
    round,
    repository,
    checkoutStatus(round).changed.map(({ path }) => path),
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
export async function noteCheckout(round: RoundContext, { repository, base }: GitRound): Promise<void> {
  const state = stateOf(round, repository);
  await writeIfChanged(round.folder.log(STATE_FILE), json(state));
  const uncommitted = Object.keys(state.uncommitted);
  if (uncommitted.length > 0) warn(round, aboutRounds.uncommitted(uncommitted, base));

  if (round.agenda.agenda.commands.setup !== null) return;
  const isCopied = (folder: string): boolean =>
    includedFiles(round).some((path) => isAtOrUnder(path, folder));
  const dependencies = checkoutStatus(round).ignored.filter(
    (path) => isDependencyFolder(path) && !isCopied(path),
  );
  if (dependencies.length > 0) warn(round, aboutRounds.needs_setup(dependencies));
}

/** An agent may have worked in the user's checkout by mistake, and that work would be missing from its own. */
export function warnIfCheckoutChanged(round: RoundContext, { repository, base }: GitRound): void {
  const noted = readLocalRecord<CheckoutState>(round.folder.log(STATE_FILE));
  const before = noted ?? { head: base, uncommitted: {} };
  const now = stateOf(round, repository);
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
      repository,
      committed.map((change) => change.path),
    ),
  ]);
  if (changed.length > 0) warn(round, aboutRounds.checkout_changed(changed));
}

/** A round's own rules cannot undo a rule that hides its whole folder, or the ideas file. */
export function warnIfHidden(round: RoundContext): void {
  const isIgnored = createPathTest(checkoutStatus(round).ignored);
  const [, ideas = '', rounds = ''] = campaignPaths(round);
  const hidden = [ideas, `${rounds}/${round.folder.round}`].filter(isIgnored);
  if (hidden.length > 0)
    warn(
      round,
      aboutRounds.files_hidden(hidden.map((path) => relative('.', join(round.repository!.top, path)))),
    );
}

/** Returns the files that .worktreeinclude names, and that git ignores. */
export const includedFiles = oncePerPass((round) => {
  const repository = round.repository!;
  if (!isPresent(join(repository.top, '.worktreeinclude'))) return [];
  const isIgnored = createPathTest(checkoutStatus(round).ignored);
  const isOurs = createPathTest(campaignPaths(round));
  return repository
    .names('ls-files', '-z', '--others', '--ignored', '--exclude-from=.worktreeinclude')
    .filter((path) => isIgnored(path) && !isOurs(path) && lstatSync(join(repository.top, path)).isFile());
});
