// What of an agent's changes is its own work. The same rules serve labels and the evidence for ideas.
import { groupBy } from '../base/collections.js';
import type { Diagnostic, LeftOut, LeftOutReason } from '../formats.js';
import type { Agenda } from '../round/agenda.js';
import { footprintOf, patchFrom, type Footprint } from './footprint.js';
import { globMatcher } from './globs.js';
import { withMoves } from './moves.js';
import { reduced, type ChangedFile, type Patch } from './patch.js';

/** The lock files of the common package managers. Most end in .lock. */
export const isLockFile = globMatcher(
  `*.lock *.lockb *.lockfile *.lock.{json,hcl,yaml,yml,toml} *-lock.{json,yaml,yml} {npm-,}shrinkwrap.{json,yaml} .pnp.{cjs,loader.mjs}
  go.sum go.work.sum {Package,Cartfile}.resolved {Julia,}Manifest.toml cabal.project.freeze pylock{,.*}.toml gems.locked cpanfile.snapshot`.split(
    /\s+/,
  ),
);

/** All that differs between an agent's base and its work. */
export interface FoundChanges {
  readonly patches: readonly Patch[];
  /** What commits that other agents have too brought in, where it is mixed into `patches`. */
  readonly shared: readonly Patch[];
  /** The files that shared commits changed, where it is not. */
  readonly inherited: readonly Patch[];
  /** The paths that are marked linguist-generated. */
  readonly generated: ReadonlySet<string>;
  /** The uncommitted files that are under a filter, and so cannot be compared. */
  readonly filtered: readonly string[];
  /** Whether the file is a pool, a report, the agenda or a result of ours. */
  readonly isRoundFile: (patch: Patch) => boolean;
}

/** Why a file is no work, as far as its path tells. */
export function pathRule({ ignoredChanges }: Agenda): (path: string) => LeftOutReason | null {
  const isIgnored = globMatcher(ignoredChanges);
  return (path) => (isIgnored(path) ? 'ignored' : isLockFile(path) ? 'lock_file' : null);
}

export function ownChanges(found: FoundChanges, byPath: ReturnType<typeof pathRule>): OwnChanges {
  const shared = groupBy(found.shared, ({ path }) => path);
  const linesOf = ({ added, removed }: Patch): number => added.length + removed.length;
  const counted: Patch[] = [];
  const leftOut: LeftOut[] = found.inherited.map((patch) => ({
    path: patch.path,
    lines: Math.max(1, linesOf(patch)),
    reason: 'shared',
  }));
  for (const path of found.filtered) leftOut.push({ path, lines: 1, reason: 'filtered' });

  for (const whole of withMoves(found.patches)) {
    const { path } = whole;
    const reason =
      byPath(path) ??
      (found.generated.has(path) ? 'generated' : found.isRoundFile(whole) ? 'round_file' : null);
    if (reason) {
      leftOut.push({ path, lines: Math.max(1, linesOf(whole)), reason });
      continue;
    }
    const patch = (shared.get(path) ?? []).reduce((rest, theirs) => reduced(rest, theirs, 'shared'), whole);
    const cancelled = Object.entries(patch.cancelled) as [LeftOutReason, number][];
    for (const [why, lines] of cancelled) leftOut.push({ path, lines, reason: why });
    // A pure rename or a change of mode is one line.
    const isOneLine = !shared.has(path) && (cancelled.length === 0 || patch.status === 'renamed');
    if (linesOf(patch) > 0 || isOneLine) counted.push(patch);
  }
  return {
    counted: counted.map((patch) => ({
      path: patch.path,
      lines: Math.max(1, linesOf(patch)),
      isNew: patch.status === 'added',
    })),
    leftOut,
    patch: footprintOf(counted),
  };
}

/** The same for a caller that has counted the lines itself. */
export function ownFiles(files: readonly ChangedFile[], agenda: Agenda): OwnChanges {
  const byPath = pathRule(agenda);
  const [counted, leftOut] = [[] as ChangedFile[], [] as LeftOut[]];
  for (const file of files) {
    const reason = byPath(file.path);
    if (reason) leftOut.push({ path: file.path, lines: file.lines, reason });
    else counted.push(file);
  }
  return {
    counted,
    leftOut,
    patch: footprintOf(counted.flatMap(patchFrom)),
  };
}

/** What counts as one agent's own work. */
export interface OwnChanges {
  readonly counted: readonly ChangedFile[];
  readonly leftOut: readonly LeftOut[];
  /** null where nothing was counted. */
  readonly patch: Footprint | null;
}

/** What the agents changed, as far as it could be read. */
export interface Changes {
  readonly root: string;
  /** Everyone who has a worktree or a diff. */
  readonly agents: readonly string[];
  readonly byAgent: ReadonlyMap<string, OwnChanges>;
  readonly diagnostics: readonly Diagnostic[];
}
