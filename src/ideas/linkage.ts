// Groups works by their words and the places of their patches, with average linkage: the two groups that are most
// alike on average are joined, until none are alike enough. Unlike single linkage, it lets no text chain two ideas.
import FlatQueue from 'flatqueue';
import { groupBy } from '../base/collections.js';
import { byText } from '../base/order.js';
import { createNeighbourSearch, WINDOW } from './near.js';
import { OTHER_PLACE } from './places.js';
import type { Term } from './terms.js';
import { addTo, combineVectors, product, productWith, vectorOf, type Sum, type Vector } from './vectors.js';

/** A work is linked to at most this many earlier ones, the most alike. */
const LINKS = 32;

/** Up to this size, groups are compared pair by pair, which needs no memory. */
const FEW = 12;

export interface Item {
  /** Items with the same key say the same, and are one idea. Those whose keys begin alike are compared first. */
  readonly key: string;
  readonly terms: readonly Term[];
  readonly place: Vector | null;
}

/** Two groups became one, by a link between these positions. `similarity` is the mean over all of their pairs. */
export interface Merge {
  readonly a: number;
  readonly b: number;
  readonly similarity: number;
}

interface Point {
  readonly position: number;
  readonly vector: Vector;
}

interface Cluster {
  readonly vectors: Vector[];
  /** This many of the cluster's works have a place. */
  placed: number;
  /** The sum is made when it is first needed, since most groups stay small. */
  total: Sum | null;
  /** Many links come to stand between the same two groups, so the last answer is kept until either grows. */
  weighed: Map<Cluster, { readonly pairs: number; readonly similarity: number }> | null;
  into: Cluster | null;
}

/** Returns the merges, most alike first, down to the similarity `least`. The order of the items changes no group. */
export function mergesAmong(items: readonly (Item | null)[], least: number): Merge[] {
  const merges: Merge[] = [];
  const points: Point[] = [];
  const clusterOf = new Map<number, Cluster>();
  for (const [, same] of [...groupBy(items.keys(), (at) => items[at]?.key ?? null)].sort(([a], [b]) =>
    byText(a, b),
  )) {
    // A wording counts once, however many use it, but each patch counts.
    const placed = same.filter((at) => items[at]!.place);
    const words = vectorOf(items[same[0]!]!.terms);
    const cluster: Cluster = { vectors: [], placed: placed.length, total: null, weighed: null, into: null };
    for (const position of placed.length > 0 ? placed : [same[0]!]) {
      const { place } = items[position]!;
      const vector = place ? combineVectors(words, place) : words;
      points.push({ position, vector });
      cluster.vectors.push(vector);
      clusterOf.set(position, cluster);
    }
    for (const at of same.slice(1)) merges.push({ a: same[0]!, b: at, similarity: Infinity });
  }

  // A joined group is no more like a third than the nearer of its halves was, so each link in the
  // queue is an upper bound, and need be weighed again only when it comes first.
  const queue = linksAmong(points, items, least);
  while (queue.length > 0) {
    const bound = -queue.peekValue()!;
    const link = queue.pop()!;
    const [a, b] = [Math.floor(link / items.length), link % items.length];
    const [one, other] = [current(clusterOf.get(a)!), current(clusterOf.get(b)!)];
    if (one === other) continue;
    const [small, large] = one.vectors.length < other.vectors.length ? [one, other] : [other, one];
    const similarity = average(small, large);
    if (similarity < least) continue;
    if (similarity < bound - 1e-9) queue.push(link, -similarity);
    else {
      join(small, large);
      merges.push({ a, b, similarity });
    }
  }
  return merges;
}

/** Each link is its two positions in one number. */
function linksAmong(
  points: readonly Point[],
  items: readonly (Item | null)[],
  least: number,
): FlatQueue<number> {
  const queue = new FlatQueue<number>();
  const near = createNeighbourSearch(points.map(({ vector }) => vector));
  points.forEach(({ position, vector }, before) => {
    // Past the window, a common feature adds nothing to the estimate, so the bar is lower there.
    const atLeast = before > WINDOW ? 0.7 * least : least - 1e-6;
    for (const at of near(vector, { before, window: WINDOW, atLeast }).slice(0, LINKS)) {
      const other = points[at]!;
      const bothPlaced = items[position]!.place && items[other.position]!.place;
      const similarity = product(vector, other.vector) - (bothPlaced ? OTHER_PLACE : 0);
      if (similarity >= least) queue.push(other.position * items.length + position, -similarity);
    }
  });
  return queue;
}

function current(cluster: Cluster): Cluster {
  return cluster.into ? (cluster.into = current(cluster.into)) : cluster;
}

function average(small: Cluster, large: Cluster): number {
  const pairs = small.vectors.length * large.vectors.length;
  const known = small.weighed?.get(large);
  if (known?.pairs === pairs) return known.similarity;
  let total = -OTHER_PLACE * small.placed * large.placed;
  for (const vector of small.vectors) {
    if (large.vectors.length <= FEW) for (const other of large.vectors) total += product(vector, other);
    else
      total += productWith((large.total ??= large.vectors.reduce(addTo, new Map<number, number>())), vector);
  }
  if (pairs > FEW) (small.weighed ??= new Map()).set(large, { pairs, similarity: total / pairs });
  return total / pairs;
}

function join(small: Cluster, large: Cluster): void {
  for (const vector of small.vectors) {
    if (large.total) addTo(large.total, vector);
    large.vectors.push(vector);
  }
  large.placed += small.placed;
  Object.assign(small, { into: large, total: null, weighed: null });
}
