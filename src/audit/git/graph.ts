// The commits of a repository as a graph, and one branch of it as the line that others are compared with.
import { bestBy, reachable, unique } from '../../base/collections.js';
import type { Repository } from '../../changes/git/git.js';

/** The graph maps each commit to its parents. Children come before their parents. */
export type Graph = ReadonlyMap<string, readonly string[]>;

export function graphOf(repository: Repository, heads: readonly string[]): Graph {
  const lines = repository
    .with({ input: `${unique(heads).join('\n')}\n` })
    .lines('rev-list', '--stdin', '--parents', '--topo-order');
  return new Map(lines.map((line) => line.split(' ')).map(([id = '', ...parents]) => [id, parents]));
}

/** A mainline is a branch that work is merged into: the base, or an integration branch. */
export interface Mainline {
  readonly name: string;
  readonly head: string;
  /** The steps are the head's first parents, oldest first. */
  readonly steps: readonly string[];
  /** Maps each commit of the mainline to the position of the step that merged it. */
  readonly arrivals: ReadonlyMap<string, number>;
}

export function mainlineOf(graph: Graph, name: string, head: string): Mainline {
  const steps = [...reachable([head], (id) => graph.get(id)?.slice(0, 1) ?? [])].reverse();
  const arrivals = new Map<string, number>();
  for (const [step, id] of steps.entries())
    for (const brought of commitsBeyond(graph, id, (one) => arrivals.has(one))) arrivals.set(brought, step);
  return { name, head, steps, arrivals };
}

/** Returns the head and its ancestors, and stops at each commit that `isHeld` accepts. */
export const commitsBeyond = (graph: Graph, head: string, isHeld: (id: string) => boolean): Set<string> =>
  reachable([head], (id) => graph.get(id) ?? [], isHeld);

/**
 * Returns the latest commit of the mainline that a branch's `own` commits are built on, or null if they share
 * no history.
 */
export function forkOf(graph: Graph, { arrivals, steps }: Mainline, own: ReadonlySet<string>): string | null {
  const footing = [...own].flatMap((id) => graph.get(id) ?? []).filter((id) => arrivals.has(id));
  // Of two commits that arrived in one step, the merge commit is the later, since it holds all that it merged.
  return bestBy(footing, (id) => 2 * arrivals.get(id)! + Number(steps[arrivals.get(id)!] === id)) ?? null;
}
