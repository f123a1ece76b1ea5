/** Orders by code unit, so that no output depends on the locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Orders runs of digits by their value: round 9 comes before round 10. */
export function naturally(a: string, b: string): number {
  const pad = (text: string): string =>
    text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(24, '0'));
  return byText(pad(a), pad(b)) || byText(a, b);
}

/** Names that count, such as 9 and 10 or r-9 and r-10, and not words or commit hashes. */
export function haveNaturalOrder(names: readonly string[]): boolean {
  const isHash = (name: string): boolean =>
    /(^|[^a-z\d])(?=[\da-f]{4,}\b)(\d+[a-f]+\d|[a-f]+\d+[a-f]|(?=\d*[a-f])[\da-f]{7})/i.test(name);
  const leads = names.map((name) =>
    /^\D*(?=\d)/
      .exec(name)?.[0]
      .toLowerCase()
      .replace(/[\s_-]/g, ''),
  );
  return !names.some(isHash) && leads.every((lead) => lead !== undefined && lead === leads[0]);
}

/** In the natural order of their rounds where those have one, and else as given. */
export function inRoundOrder<T>(items: readonly T[], roundOf: (item: T) => string | null): readonly T[] {
  const names = items.flatMap((item) => roundOf(item) ?? []);
  const isOrdered = names.length === items.length && haveNaturalOrder(names);
  return isOrdered ? items.toSorted((a, b) => naturally(roundOf(a)!, roundOf(b)!)) : items;
}

/** Largest count first, then by name. */
export function rankCounts(counts: Iterable<readonly [string, number]>): (readonly [string, number])[] {
  return [...counts].sort(([a, countA], [b, countB]) => countB - countA || byText(a, b));
}

/** The name with the largest count, or null on a tie or without any. */
export function soleLeader(counts: Iterable<readonly [string, number]>): string | null {
  const [first, second] = rankCounts(counts);
  return first && first[1] !== second?.[1] ? first[0] : null;
}
