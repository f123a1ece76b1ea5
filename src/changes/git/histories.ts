// What each span of history changed.
import { chunksOf, groupBy } from '../../base/collections.js';
import type { Finding } from '../../base/diagnostics.js';
import type { FoundChanges } from '../own-work.js';
import type { Patch } from '../patch.js';
import { generatedAmong, generatedIn } from './attributes.js';
import { spansOf, type Commit, type Span } from './commits.js';
import { tryGit } from './git.js';
import { diffsOf, type Range } from './objects.js';
import { submodulesOf, withSubmodule, type Submodule } from './submodules.js';
import { changesOnDisk } from './worktree.js';

export interface History extends Omit<FoundChanges, 'isRoundFile'> {
  /** Its own, oldest first. */
  readonly commits: readonly Commit[];
  readonly sharedCommits: readonly string[];
}

/** So many branches are read in one run of git. More would gain little, and could pass the limit on its output. */
export const BATCH = 160;

/** Submodules within submodules are followed this far. */
const MAX_NESTING = 8;

type TopLevel = History & { readonly submodules: readonly Submodule[] };

/** One answer for each span. */
export function historiesOf(spans: readonly (Span | Finding)[], nesting = 0): (History | Finding)[] {
  const read = new Map<Span | Finding, TopLevel | Finding>();
  const sound = spans.filter((span) => 'checkout' in span);
  for (const same of groupBy(sound, ({ checkout }) => checkout.repository).values())
    for (const batch of chunksOf(same, BATCH)) {
      eachOf(batch).forEach((top, at) => read.set(batch[at]!, top));
    }
  const tops = spans.map((span) => ('code' in span ? span : read.get(span)!));

  const inner = tops.flatMap((top) => ('code' in top || nesting >= MAX_NESTING ? [] : top.submodules));
  const answers = inner.length > 0 ? historiesOf(spansOf(inner), nesting + 1) : [];
  return tops.map((top) =>
    'code' in top
      ? top
      : top.submodules.reduce<History | Finding>(
          (whole, submodule) => withSubmodule(whole, answers[inner.indexOf(submodule)], submodule.path),
          top,
        ),
  );
}

/** One branch that cannot be read must cost only itself. */
function eachOf(batch: readonly Span[]): (TopLevel | Finding)[] {
  const tops = tryGit(() => topLevels(batch));
  if (tops.ok) return tops.value;
  return batch.length === 1 ? [tops.failure] : chunksOf(batch, Math.ceil(batch.length / 4)).flatMap(eachOf);
}

/** The spans are branches of one repository, or else one worktree. */
function topLevels(spans: readonly Span[]): TopLevel[] {
  const { repository, isWorktree } = spans[0]!.checkout;
  const ranges = spans.map(rangesOf);
  const wanted = ranges.flatMap(({ own, shared, inherited }) => [
    ...(isWorktree ? [] : [own]),
    ...shared,
    ...inherited,
  ]);
  const distinct = [...new Map(wanted.map((range) => [range.join(), range])).values()];
  const diffs = new Map(diffsOf(repository, distinct).map((patches, at) => [distinct[at]!.join(), patches]));
  const patchesOf = (range: Range): Patch[] => diffs.get(range.join())!;

  const changes = ranges.map(({ own }, at) =>
    isWorktree ? changesOnDisk(spans[at]!.checkout, own[0]!) : { patches: patchesOf(own), filtered: [] },
  );
  const heads = changes.map(({ patches }, at) => ({
    head: spans[at]!.checkout.head,
    paths: patches.map(({ path }) => path),
  }));
  const generated = isWorktree
    ? [generatedAmong(repository, heads[0]!.paths)]
    : generatedIn(repository, heads);
  return spans.map((span, at) => ({
    ...changes[at]!,
    shared: ranges[at]!.shared.flatMap(patchesOf),
    inherited: ranges[at]!.inherited.flatMap(patchesOf),
    generated: generated[at]!,
    commits: span.commits,
    sharedCommits: [...span.sharedCommits, ...span.copies].map(({ id }) => id),
    submodules: span.footing.length === 0 ? [] : submodulesOf(span, ranges[at]!.own[0]!),
  }));
}

function rangesOf({ checkout, footing, sharedCommits, copies }: Span): {
  own: Range;
  shared: Range[];
  inherited: Range[];
} {
  const { repository, head, base } = checkout;
  const forkOf = (a: string, b: string): string => repository.lines('merge-base', a, b)[0]!;
  const [start = null, ...others] =
    footing.length > 1 ? repository.lines('merge-base', '--independent', ...footing) : footing;
  return {
    own: [start, head],
    shared: [
      ...others.map((other): Range => [forkOf(start!, other), other]),
      ...copies.map(({ id, parents }): Range => [parents[0] ?? null, id]),
    ],
    inherited: sharedCommits.length > 0 && start !== null ? [[forkOf(base, start), start]] : [],
  };
}
