// Finds each agent's worktree, diff or branch.
import { join } from 'node:path';
import { refuse, type Finding } from '../../base/diagnostics.js';
import { MAX_RESULT_BYTES } from '../../base/limits.js';
import { readDiscoveredFile, statOf } from '../../base/system/files.js';
import {
  isPattern,
  listingOrRefuse,
  matchPattern,
  withAgent,
  type ListedFile,
} from '../../round/discover.js';
import { readDiff } from '../diff.js';
import { aboutChanges } from '../messages.js';
import type { Patch } from '../patch.js';
import { branchesLike, findRepositoryHere, repositoryOrRefuse } from './branches.js';
import { worktreeAt } from './checkouts.js';
import type { Checkout } from './commits.js';

export interface ChangeFlags {
  readonly changes?: string | undefined;
  readonly branches?: string | undefined;
  readonly base?: string | undefined;
}

/** Where one agent's changes are, and what to call that place. */
export interface Workplace {
  readonly agent: string;
  readonly name: string;
  readonly found: Checkout | Patch[] | Finding;
}

/** `root` is the folder that the names of worktrees and diffs start from. */
export function placesOf(
  flags: ChangeFlags,
  roster: readonly string[],
): { root: string; places: Workplace[] } {
  return flags.branches === undefined ? inFolders(flags, roster) : inBranches(flags);
}

/** A folder is a worktree, and a file is a diff. */
function inFolders(
  { changes: pattern = '', base }: ChangeFlags,
  roster: readonly string[],
): { root: string; places: Workplace[] } {
  if (!isPattern(pattern))
    refuse(aboutChanges.needs_pattern('--changes', "'wt/{agent}' or 'diffs/{agent}.patch'"));
  const { root, entries } = listingOrRefuse(matchPattern(pattern, roster));
  const read = ({ agent, name }: ListedFile): Workplace['found'] => {
    const path = join(root, name);
    if (statOf(path)?.isDirectory()) {
      const home = join(root, ...name.split('/').slice(0, agent.split('/').length));
      return worktreeAt(agent, path, home, base ?? refuse(aboutChanges.needs_base()));
    }
    const content = readDiscoveredFile(path, MAX_RESULT_BYTES);
    return 'bytes' in content ? readDiff(content.bytes) : 'unread' in content ? content.unread : [];
  };
  return { root, places: entries.map((entry) => ({ ...entry, found: read(entry) })) };
}

function inBranches({ branches: pattern = '', base }: ChangeFlags): { root: string; places: Workplace[] } {
  if (!isPattern(pattern)) refuse(aboutChanges.needs_pattern('--branches', "'try/{agent}'"));
  if (base === undefined) refuse(aboutChanges.needs_base());
  const checkouts = branchesLike(
    repositoryOrRefuse(findRepositoryHere(), aboutChanges.needs_repository()),
    pattern,
    base,
  );
  return {
    root: '',
    places: checkouts.map((found) => ({ agent: found.agent, name: withAgent(pattern, found.agent), found })),
  };
}
