// Converts between the units in which benchmarks print their numbers.
import { stemmer } from 'stemmer';
import { own } from '../../base/collections.js';
import { tidy } from '../../base/ratio.js';

/** Each time in nanoseconds, with its spellings in lower case and in the singular. */
const TIMES: readonly (readonly [number, string])[] = [
  [1e-3, 'ps picosecond'],
  [1, 'ns nsec nanosecond'],
  [1e3, 'us µs μs usec µsec μsec microsecond'],
  [1e6, 'ms msec millisecond milli'],
  [1e9, 's sec second'],
  [60e9, 'm min minute'],
  [3600e9, 'h hr hour'],
];

/** Each size in bytes. Bundlers print kb for kilobytes, so letter case does not count. */
const SIZES: readonly (readonly [number, string])[] = [
  [1 / 8, 'bit'],
  [1, 'b byte'],
  [1e3, 'kb kilobyte'],
  [1e6, 'mb megabyte'],
  [1e9, 'gb gigabyte'],
  [1e12, 'tb terabyte'],
  [2 ** 10, 'kib'],
  [2 ** 20, 'mib'],
  [2 ** 30, 'gib'],
  [2 ** 40, 'tib'],
];

const PREFIXES: Readonly<Record<string, number>> = { k: 1e3, K: 1e3, M: 1e6, G: 1e9 };

/** A unit is so many times the base of its kind. */
interface Scale {
  readonly kind: string;
  readonly factor: number;
}

const KNOWN = new Map(
  Object.entries({ '<time>': TIMES, '<size>': SIZES }).flatMap(([kind, table]) =>
    table.flatMap(([factor, names]) => names.split(' ').map((name) => [name, { kind, factor }] as const)),
  ),
);

function knownScaleOf(word: string): Scale | undefined {
  // M alone is a million, and m a minute.
  const lower = word === 'M' ? '' : word.toLowerCase();
  return KNOWN.get(lower) ?? (lower.length > 2 ? KNOWN.get(lower.replace(/s$/, '')) : undefined);
}

/** A word such as "keys" may or may not begin with a prefix, so it has both readings. */
function scalesOfWord(word: string): Scale[] {
  const plain = (name: string): Scale => knownScaleOf(name) ?? { kind: stemmer(name), factor: 1 };
  const prefix = knownScaleOf(word) ? undefined : own(PREFIXES, word.charAt(0));
  const rest = plain(word.slice(1).trim());
  return [plain(word), ...(prefix ? [{ kind: rest.kind, factor: prefix * rest.factor }] : [])];
}

function scalesOf(unit: string): Scale[] {
  const [first = [], ...divisors] = unit.split(/ ?\/ ?| per /).map(scalesOfWord);
  const divided = (scales: Scale[], by: Scale[]): Scale[] =>
    scales.flatMap((top) =>
      by.map(({ kind, factor }) => ({ kind: `${top.kind}/${kind}`, factor: top.factor / factor })),
    );
  return divisors.reduce(divided, first);
}

/** Whether it is a time, a size, a prefix, or a rate of one of those. */
export const isKnownUnit = (unit: string): boolean =>
  scalesOf(unit).some(({ kind }) => kind.includes('<') || kind === '');

/** Returns null where the two units do not measure the same thing. */
export function converted(value: number, from: string, to: string): number | null {
  if (from === to) return value;
  for (const source of scalesOf(from)) {
    const target = scalesOf(to).find(({ kind }) => kind === source.kind);
    if (target) return tidy((value * source.factor) / target.factor);
  }
  return null;
}
