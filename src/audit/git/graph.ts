// The commits of a repository as a graph, and one branch of it as the line that others are compared with.
import { bestBy, reachable, unique } from '../../base/collections.js';
import type { Repository } from '../../changes/git/git.js';

/** From each commit to its parents, children first. */
export type Graph = ReadonlyMap<string, readonly string[]>;

export function graphOf(repository: Repository, heads: readonly string[]): Graph {
  const lines = repository
    .with({ input: `${unique(heads).join('\n')}\n` })
    .lines('rev-list', '--stdin', '--parents', '--topo-order');
  return new Map(lines.map((line) => line.split(' ')).map(([id = '', ...parents]) => [id, parents]));
}

/** The base, or an integration branch. */
export interface Mainline {
  readonly name: string;
  readonly head: string;
  /** Its first parents, oldest first. */
  readonly steps: readonly string[];
  /** From each commit that it holds to the step that brought that in. */
  readonly arrivals: ReadonlyMap<string, number>;
}

export function mainlineOf(graph: Graph, name: string, head: string): Mainline {
  const steps = [...reachable([head], (id) => graph.get(id)?.slice(0, 1) ?? [])].reverse();
  const arrivals = new Map<string, number>();
  for (const [step, id] of steps.entries())
    for (const brought of commitsBeyond(graph, id, (one) => arrivals.has(one))) arrivals.set(brought, step);
  return { name, head, steps, arrivals };
}

/** The commits of a head, down to those that are held elsewhere. */
export const commitsBeyond = (graph: Graph, head: string, isHeld: (id: string) => boolean): Set<string> =>
  reachable([head], (id) => graph.get(id) ?? [], isHeld);

/** The latest commit of the line that some commits stand on. null where they share no history with it. */
export function forkOf(graph: Graph, { arrivals, steps }: Mainline, own: ReadonlySet<string>): string | null {
  const footing = [...own].flatMap((id) => graph.get(id) ?? []).filter((id) => arrivals.has(id));
  // A step holds all that it brought in.
  return bestBy(footing, (id) => 2 * arrivals.get(id)! + Number(steps[arrivals.get(id)!] === id)) ?? null;
}
