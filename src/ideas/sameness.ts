// All that a run knows of which texts are one idea. It is built once, and everything that compares texts asks it.
import { unique } from '../base/collections.js';
import type { Finding } from '../base/diagnostics.js';
import type { Ideas } from '../formats.js';
import { stockIn, withoutBoilerplate, type Stock } from './boilerplate.js';
import { nameFrom, namer } from './names.js';
import { wordingOf, type Wording } from './terms.js';
import { UNNAMED } from './wording.js';
import { keysOf, MAX_TEXTS, type SettledIdea, type Work } from './work.js';

/** Under this share of the threshold, two texts are surely not one idea. */
const SURELY_APART = 0.7;

/** From this multiple of it, they surely are. docs/ideas.md says how both were chosen. */
const SURELY_ONE = 1.5;

export interface Sameness {
  readonly threshold: number;
  /** Between these similarities, a pair is a guess. */
  readonly unsure: { readonly from: number; readonly to: number };
  readonly stock: Stock;
  /** Filled as texts are asked about, since a run with no axis of ideas compares only a few. */
  readonly wordings: Map<string, Wording>;
  /** Every text of the run that a judge could place, once. */
  readonly texts: readonly string[];
  /** What a person or a judge has settled. It beats words. */
  readonly entries: readonly SettledIdea[];
  /** From each listed text's keys to its entry. */
  readonly listed: ReadonlyMap<string, SettledIdea>;
  /** What results say that the entries come from. With no file, they are kept in memory for the run. */
  readonly settledBy: 'file' | 'judge';
  /** What has come of asking a judge in this run. */
  readonly judge: 'unasked' | 'answered' | 'failed';
  readonly findings: readonly Finding[];
}

/** Each list holds one kind of text, such as the reports. Wording is stock where many of one kind repeat it. */
export function samenessOf(threshold: number, ...kinds: readonly (readonly Work[])[]): Sameness {
  const texts = kinds.map((works) => unique(works.map(({ text }) => text)).filter(Boolean));
  const sameness: Sameness = {
    threshold,
    unsure: { from: SURELY_APART * threshold, to: Math.min(SURELY_ONE * threshold, (1 + threshold) / 2) },
    stock: new Map(texts.flatMap((some) => (some.length > MAX_TEXTS ? [] : stockIn(some)))),
    wordings: new Map(),
    texts: [],
    entries: [],
    listed: new Map(),
    settledBy: 'judge',
    judge: 'unasked',
    findings: [],
  };
  // Only its patch can tell what a text such as "wip" stands for.
  const telling = kinds
    .flat()
    .filter(({ text, patch }) => text !== '' && !(patch && wordingIn(sameness, text).isVague));
  return { ...sameness, texts: unique(telling.map(({ text }) => text)) };
}

export function wordingIn({ wordings, stock }: Sameness, text: string): Wording {
  return wordings.get(text) ?? wordings.set(text, wordingOf(withoutBoilerplate(text, stock))).get(text)!;
}

/** Each entry gets a name of its own, which is its idea's. */
export function withEntries(sameness: Sameness, given: readonly SettledIdea[]): Sameness {
  const nameOf = namer();
  const entries = given.map(({ name, texts }) => ({
    name: nameOf(name ?? (nameFrom(withoutBoilerplate(texts[0] ?? '', sameness.stock)) || UNNAMED)),
    texts,
  }));
  const listed = entries.flatMap((entry) => entry.texts.flatMap(keysOf).map((key) => [key, entry] as const));
  return { ...sameness, entries, listed: new Map(listed) };
}

/** With the entries of an ideas file, where there is one. */
export const withFile = (sameness: Sameness, entries: readonly SettledIdea[] | undefined): Sameness =>
  entries ? withEntries({ ...sameness, settledBy: 'file' }, entries) : sameness;

/** A work is listed by its whole text, or else by its title. */
export function entryOf({ listed }: Sameness, text: string): SettledIdea | null {
  if (listed.size === 0 || text === '') return null;
  for (const key of [...keysOf(text), ...keysOf(text.trimStart().split('\n', 1)[0]!)])
    if (listed.has(key)) return listed.get(key)!;
  return null;
}

/** What placed the texts: a judge, the ideas file alone, or else words. */
export function methodOf(sameness: Sameness): Ideas['method'] {
  const { judge, texts } = sameness;
  if (judge === 'answered') return 'judge';
  return texts.length > 0 && texts.every((text) => entryOf(sameness, text)) ? 'file' : 'words';
}
