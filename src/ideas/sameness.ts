// All that a run knows of which texts are one idea. It is built once, and everything that compares texts asks it.
import type { Finding } from '../messages/diagnostics.js';
import { unique } from '../model/collections.js';
import type { Ideas } from '../model/formats.js';
import { MAX_TEXTS, type Entry, type Work } from '../model/ideas.js';
import { stockIn, withoutBoilerplate, type Stock } from './boilerplate.js';
import { wordingOf, type Wording } from './terms.js';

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
  /** Every text that the run compares, once. */
  readonly texts: readonly string[];
  /** What a judge has said. It beats words. */
  readonly entries: readonly Entry[];
  /** From each listed text's key to its entry. */
  readonly listed: ReadonlyMap<string, Entry>;
  /** What went wrong in settling it. */
  readonly findings: readonly Finding[];
}

/** Each list holds one kind of text, such as the reports. Wording is stock where many of one kind repeat it. */
export function samenessOf(threshold: number, ...kinds: readonly (readonly Work[])[]): Sameness {
  const texts = kinds.map((works) => unique(works.map(({ text }) => text)).filter(Boolean));
  return {
    threshold,
    unsure: { from: SURELY_APART * threshold, to: Math.min(SURELY_ONE * threshold, (1 + threshold) / 2) },
    stock: new Map(texts.flatMap((some) => (some.length > MAX_TEXTS ? [] : stockIn(some)))),
    wordings: new Map(),
    texts: unique(texts.flat()),
    entries: [],
    listed: new Map(),
    findings: [],
  };
}

export function wordingIn({ wordings, stock }: Sameness, text: string): Wording {
  return wordings.get(text) ?? wordings.set(text, wordingOf(withoutBoilerplate(text, stock))).get(text)!;
}

/** Letter case and spacing make no other text. */
export const textKey = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();

export function withEntries(sameness: Sameness, entries: readonly Entry[]): Sameness {
  const listed = entries.flatMap((entry) => entry.texts.map((text) => [textKey(text), entry] as const));
  return { ...sameness, entries, listed: new Map(listed) };
}

export function entryOf({ listed }: Sameness, text: string): Entry | null {
  return listed.size === 0 ? null : (listed.get(textKey(text)) ?? null);
}

export const methodOf = ({ entries }: Sameness): Ideas['method'] => (entries.length > 0 ? 'judge' : 'words');
