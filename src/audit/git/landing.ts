// Whether all of a branch's change is in a mainline. These are facts that a script deletes on, so any doubt
// leaves a branch open.
import type { Repository } from '../../changes/git/git.js';
import { deltasOf } from './deltas.js';
import { commitsBeyond, forkOf, type Graph, type Mainline } from './graph.js';
import { landedPartsOf, type LandedPart } from './landed-part.js';
import { firstParentsOf, forkedWorksOf, landedAmong, type Forked } from './same-change.js';
import { timelineOf, type Timeline } from './timeline.js';

export interface Tip {
  readonly head: string;
  /** The branch was made in this clone, and nobody has committed on it. Its commits then only look merged. */
  readonly isUntouched: boolean;
}

export type Landing =
  { readonly state: 'landed'; readonly of: string } | { readonly state: 'empty' } | Unlanded;

/** Where a branch has landed in part, `fork`, `own` and `delta` describe what is left. */
export interface Unlanded extends Pick<Forked, 'fork' | 'own' | 'delta'> {
  readonly state: 'open';
  /**
   * The branch's work is counted from this commit. It is the mainline's head, unless the work was merged and
   * then reverted.
   */
  readonly base: string;
  /** The mainline has gone on by this many steps since the fork. */
  readonly behind: number;
  readonly landedPart: LandedPart | null;
  /** The branch can repeat only a commit that arrived after this step. */
  readonly afterStep: number;
  readonly timeline: Timeline;
}

/** Returns one landing for each tip. Every tip must share history with the mainline. */
export function landingsIn(
  repository: Repository,
  graph: Graph,
  line: Mainline,
  tips: readonly Tip[],
): Landing[] {
  const { arrivals, steps } = line;
  const works = forkedWorksOf(
    repository,
    graph,
    line,
    tips.map(({ head }) => head),
  );
  const entrySteps = works.map((work) => arrivals.get(firstParentsOf(graph, work).at(-1)!) ?? work.forkStep);
  const timeline = timelineOf(
    repository,
    line,
    entrySteps.reduce((a, b) => Math.min(a, b), steps.length),
  );
  const landed = landedAmong(repository, graph, works, timeline);
  const parts = landedPartsOf(
    repository,
    graph,
    line,
    works.filter((work) => work.delta.size > 0 && !landed.has(work)),
    timeline,
  );

  function open(work: Forked, base = line.head): Unlanded {
    const { landedPart = null, left = work } = parts.get(work) ?? {};
    const { fork, own, delta } = left;
    const afterStep = Math.max(work.forkStep, landedPart?.as.step ?? -1);
    return {
      state: 'open',
      base,
      fork,
      own,
      delta,
      behind: steps.length - 1 - work.forkStep,
      landedPart,
      afterStep,
      timeline,
    };
  }

  /**
   * A branch that adds nothing to the mainline was merged in the ordinary way, or never changed anything.
   * This tells which.
   */
  function withNothingNew(work: Forked, { isUntouched }: Tip): Landing {
    const entry = firstParentsOf(graph, work).at(-1)!;
    const step = arrivals.get(entry) ?? 0;
    if (isUntouched || (step === 0 && work.own.size === 0)) return { state: 'empty' };
    const isMerge = (id: string): boolean => graph.get(id)!.length > 1;
    const hasMerges = [...work.own].some(isMerge);
    const hasPlainCommits = [...work.own].some((id) => !isMerge(id));
    const forksFromMainline = steps[step] === entry || step === 0;
    if (work.own.size > 0 && (forksFromMainline || !hasMerges)) {
      // With both kinds of commit, the branch did some work, and merged the mainline back after that was squashed.
      // With one kind, its commits cancel out, or it only ever followed the mainline.
      return hasMerges && hasPlainCommits ? { state: 'landed', of: work.fork } : { state: 'empty' };
    }
    if (!wasTakenBack(graph, line, timeline, entry)) return { state: 'landed', of: steps[step]! };
    const own = commitsBeyond(graph, entry, (id) => arrivals.get(id)! < step);
    const fork = forkOf(graph, line, own) ?? steps[step - 1]!;
    const [delta] = deltasOf(repository, [[fork, entry]]);
    return open({ head: entry, fork, forkStep: step, own, delta: delta! }, steps[step - 1]);
  }

  return works.map((work, at): Landing => {
    if (work.delta.size === 0) return withNothingNew(work, tips[at]!);
    return landed.has(work) ? { state: 'landed', of: landed.get(work)!.commit.id } : open(work);
  });
}

/**
 * Whether some of a merged branch's own work was reverted. One step may bring in many branches, as a release does, so only
 * the commits that came with this branch's own merge count. A revert within the branch is a part of its work.
 */
function wasTakenBack(graph: Graph, { arrivals, steps }: Mainline, timeline: Timeline, tip: string): boolean {
  const step = arrivals.get(tip)!;
  const isEarlier = (id: string): boolean => arrivals.get(id)! < step;
  const undoersOf = (id: string): readonly string[] => {
    const commit = timeline.arrivalOf(id);
    return commit ? timeline.undoersOf(commit) : [];
  };
  if (undoersOf(steps[step]!).length > 0) return true;
  const below = commitsBeyond(graph, tip, isEarlier);
  const undone = [...below].filter((id) => undoersOf(id).some((undoer) => !below.has(undoer)));
  if (undone.length === 0) return false;

  const merge = [...commitsBeyond(graph, steps[step]!, isEarlier)].find((id) =>
    graph.get(id)!.includes(tip, 1),
  );
  const others = merge === undefined ? new Set() : commitsBeyond(graph, graph.get(merge)![0]!, isEarlier);
  return undone.some((id) => !others.has(id));
}
