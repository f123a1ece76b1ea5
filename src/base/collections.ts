/** How often each value occurs. Unknown values are not counted. */
export function tally<T>(values: Iterable<T | null>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Groups in order of first appearance. An item whose key is unknown is in no group. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K | null): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === null) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The largest value, or `floor` where that is more. Unlike a spread into Math.max, safe at any length. */
export function largest(values: Iterable<number>, floor = 0): number {
  let most = floor;
  for (const value of values) if (value > most) most = value;
  return most;
}

/** The first of the items that score highest. */
export function bestBy<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  let best = items[0];
  for (const item of items) if (score(item) > score(best!)) best = item;
  return best;
}

export function chunksOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** The first item with each key. */
export function uniqueBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): T[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first!);
}

/** Looks up a user's name in a record, where `constructor` and `__proto__` are names like any other. */
export function own<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function setOwn<T>(record: Record<string, T>, key: string, value: T): void {
  if (key === '__proto__')
    Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
  else record[key] = value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The same function, worked out once for each key. */
export function memoize<Key, Value>(valueOf: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, valueOf(key))).get(key)!;
}

/** The starts and all that `next` leads to from them, but for what lies at or beyond a `stop`. */
export function reachable<Node>(
  starts: readonly Node[],
  next: (node: Node) => readonly Node[],
  isStop: (node: Node) => boolean = () => false,
): Set<Node> {
  const reached = new Set(starts.filter((node) => !isStop(node)));
  for (const node of reached) for (const other of next(node)) if (!isStop(other)) reached.add(other);
  return reached;
}

export const isText = (value: unknown): value is string => typeof value === 'string';
