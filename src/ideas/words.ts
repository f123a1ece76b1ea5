// Groups texts by their words, with average linkage: the two groups that are most alike on average are
// joined, until none are alike enough. Unlike single linkage, it lets no text chain two ideas together.
import FlatQueue from 'flatqueue';
import { groupBy, sum } from '../model/collections.js';
import { byText } from '../model/order.js';
import type { Term } from './terms.js';
import { addTo, newIndex, product, vectorOf, type Dictionary, type Sum, type Vector } from './vectors.js';

/** For each of its terms, a text is compared with only this many others, so that the work is linear. */
const WINDOW = 128;
/** Only this many of those, the most alike, may join it directly. */
const LINKS = 32;

interface Cluster {
  readonly texts: number[];
  /** One for each different wording. */
  readonly vectors: Vector[];
  /** Made when it is first needed, since most texts never join another. */
  total?: Sum;
  weighed?: Map<Cluster, Weighing>;
  into?: Cluster;
}

interface Weighing {
  readonly pairs: number;
  readonly similarity: number;
}

/** Positions in `texts`, in groups. A text with no terms is in none. The order of the texts changes no group. */
export function groupByWords(texts: readonly (readonly Term[])[], threshold: number): number[][] {
  const dictionary: Dictionary = new Map();
  const stemsAt = (position: number): string[] => texts[position]!.map(({ stem }) => stem);
  // Sorted, texts that begin alike are within each other's window. A wording counts once, however many use it.
  const clusters = [...groupBy(texts.keys(), (position) => stemsAt(position).join(' ') || null)]
    .sort(([a], [b]) => byText(a, b))
    .map(([, same]): Cluster => ({ texts: same, vectors: [vectorOf(stemsAt(same[0]!), dictionary)] }));

  // A joined group is no more like a third than the nearer of its halves was, so each link in the
  // queue is an upper bound, and need be weighed again only when it comes first.
  const queue = linksAmong(clusters, threshold);
  while (queue.length > 0) {
    const bound = -queue.peekValue()!;
    const [a, b] = queue.pop()!.map(current) as Link;
    if (a === b) continue;
    const [small, large] = a.vectors.length < b.vectors.length ? [a, b] : [b, a];
    const similarity = average(small, large);
    if (similarity < threshold) continue;
    if (similarity < bound - 1e-12) queue.push([a, b], -similarity);
    else join(small, large);
  }
  return clusters.filter(({ into }) => !into).map((cluster) => cluster.texts);
}

type Link = [Cluster, Cluster];

function linksAmong(clusters: readonly Cluster[], threshold: number): FlatQueue<Link> {
  const queue = new FlatQueue<Link>();
  const index = newIndex(clusters.length);
  for (const cluster of clusters) {
    const vector = cluster.vectors[0]!;
    // Past the window, a common term adds nothing to the estimate, so the bar is lower than the threshold.
    const near = index.near(vector, WINDOW, threshold / 2).sort(([, a], [, b]) => b - a);
    const own = near.length > 0 ? addTo(new Map(), vector) : null;
    for (const [position] of near.slice(0, LINKS)) {
      const similarity = product(own!, clusters[position]!.vectors[0]!);
      if (similarity >= threshold) queue.push([clusters[position]!, cluster], -similarity);
    }
    index.add(vector);
  }
  return queue;
}

function current(cluster: Cluster): Cluster {
  return cluster.into ? (cluster.into = current(cluster.into)) : cluster;
}

const totalOf = (cluster: Cluster): Sum => (cluster.total ??= addTo(new Map(), cluster.vectors[0]!));

/** Many links come to stand between the same two groups, so the last answer is kept until either grows. */
function average(small: Cluster, large: Cluster): number {
  const pairs = small.vectors.length * large.vectors.length;
  const known = (small.weighed ??= new Map<Cluster, Weighing>()).get(large);
  if (known?.pairs === pairs) return known.similarity;
  const similarity = sum(small.vectors.map((vector) => product(totalOf(large), vector))) / pairs;
  small.weighed.set(large, { pairs, similarity });
  return similarity;
}

function join(small: Cluster, large: Cluster): void {
  for (const vector of small.vectors) {
    addTo(totalOf(large), vector);
    large.vectors.push(vector);
  }
  for (const text of small.texts) large.texts.push(text);
  Object.assign(small, { into: large, total: undefined, weighed: undefined });
}
