// Takes out of a work its changes to what the test and the benchmark rely on.
import { refuse } from '../../base/diagnostics.js';
import { series } from '../../base/words.js';
import type { Repository } from '../../changes/git/git.js';
import { blobsIn } from '../../changes/git/objects.js';
import { globMatcher } from '../../changes/globs.js';
import {
  isSteeringFile,
  sectionedFileAt,
  sectionsChanged,
  withSectionsRestored,
} from '../../changes/steering.js';
import type { SavedWork, Withheld } from '../../formats.js';
import { protectsSteering, type Agenda } from '../../round/agenda.js';
import { warn, type GitRound } from '../context.js';
import { agendaFolderOf } from '../git/checkout.js';
import { keepObjects } from '../git/refs.js';
import {
  changesBetween,
  filesOf,
  MODES,
  storeBlob,
  treeOf,
  withEntriesSet,
  type TreeChange,
  type TreeEntry,
} from '../git/trees.js';
import { aboutRounds } from '../messages.js';
import type { Subject } from './commands.js';

/** Returns a test of whether a file is protected for steering the commands. A glob with ! lifts that. */
function createSteeringTest(agenda: Agenda): (path: string) => boolean {
  const isLifted = globMatcher(agenda.protect.flatMap((glob) => (glob.startsWith('!') ? glob.slice(1) : [])));
  return (path) =>
    protectsSteering(agenda) &&
    (isSteeringFile(path) || sectionedFileAt(path) !== undefined) &&
    !isLifted(path);
}

/** Returns the work with the tree that is to be checked. `start` is the commit that it was built on. */
export function withoutProtected(
  round: GitRound,
  work: SavedWork,
  start: string,
  { title }: Subject,
): SavedWork {
  const { repository } = round.git;
  const isNamed = globMatcher(round.agenda.protect);
  const steers = createSteeringTest(round.agenda);
  const withheld: Withheld[] = [];
  const entries: TreeEntry[] = [];
  for (const change of changesBetween(repository, start, work.tree!)) {
    const { path, before } = change;
    if (!isNamed(path) && !steers(path)) continue;
    const { sections, text } = isNamed(path) ? WHOLE_FILE : restoredSections(repository, change);
    if (text !== null && sections.length === 0) continue;
    withheld.push({ path, reason: 'protected', ...(text !== null && { section: series(sections) }) });
    entries.push(
      text === null
        ? { path, ...before }
        : { path, mode: change.after.mode, id: storeBlob(repository, text) },
    );
  }
  if (withheld.length > 0) warn(round, aboutRounds.left_out(title, withheld));
  const tree = withEntriesSet(repository, work.tree!, entries);
  if (tree !== work.tree) keepObjects(round.git, 'checked', [tree]);
  return {
    ...work,
    left_out: [...work.left_out, ...withheld],
    check: { tree: tree === treeOf(repository, start) ? null : tree, failed: null, tested: false, runs: [] },
  };
}

const WHOLE_FILE = { sections: [], text: null };

function restoredSections(
  repository: Repository,
  { path, before, after }: TreeChange,
): ReturnType<typeof withSectionsRestored> {
  const file = sectionedFileAt(path);
  if (!file) return WHOLE_FILE;
  const blobs = blobsIn(repository, [before.id, after.id]);
  const textOf = (id: string): string => blobs.get(id)?.bytes.toString() ?? '';
  const restored = withSectionsRestored(file, textOf(before.id), textOf(after.id));
  return after.mode === MODES.absent && restored.sections.length > 0 ? WHOLE_FILE : restored;
}

/** Names what the round's start has of the files and sections that steer its commands. null where those are not protected. */
export function steeringAtStart({ git: { repository, base }, agenda }: GitRound): string[] | null {
  if (!protectsSteering(agenda)) return null;
  const paths = filesOf(repository, base).filter(createSteeringTest(agenda));
  const blobs = blobsIn(
    repository,
    paths.flatMap((path) => (sectionedFileAt(path) ? `${base}:${path}` : [])),
  );
  return paths.flatMap((path) => {
    const file = sectionedFileAt(path);
    const sections = file && sectionsChanged(file, '', String(blobs.get(`${base}:${path}`)?.bytes));
    return !sections ? path : sections.length > 0 ? `${series(sections)} in ${path}` : [];
  });
}

/** A glob with a typo would protect nothing, and nobody would know. */
export function refuseIdleGlobs({
  git: { repository, base, campaignPaths },
  agenda,
  folder,
}: GitRound): void {
  function unmatched(globs: readonly string[], listFiles: () => string[]): string[] {
    const files = globs.length === 0 ? [] : listFiles();
    return globs.filter((glob) => !files.some(globMatcher([glob])));
  }
  const uncommitted = unmatched(
    agenda.protect.filter((glob) => !glob.startsWith('!')),
    () => filesOf(repository, base),
  );
  const idle = unmatched(uncommitted, () => repository.names('ls-files', '-z', '--cached', '--others'));
  if (idle.length > 0)
    refuse(aboutRounds.protects_nothing(idle, agendaFolderOf(campaignPaths)), folder.agenda);
}
