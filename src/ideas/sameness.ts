// All that a run knows of which texts are one idea. It is built once, and everything that compares texts asks it.
import type { Finding } from '../messages/diagnostics.js';
import { unique } from '../model/collections.js';
import type { Ideas } from '../model/formats.js';
import type { Entry, Work } from '../model/ideas.js';

export interface Sameness {
  readonly threshold: number;
  /** Every text that the run compares, once. */
  readonly texts: readonly string[];
  /** What a judge has said. It beats words. */
  readonly entries: readonly Entry[];
  /** From each listed text's key to its entry. */
  readonly listed: ReadonlyMap<string, Entry>;
  /** What went wrong in settling it. */
  readonly findings: readonly Finding[];
}

export function samenessOf(works: readonly Work[], threshold: number): Sameness {
  const texts = unique(works.map(({ text }) => text)).filter(Boolean);
  return { threshold, texts, entries: [], listed: new Map(), findings: [] };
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
