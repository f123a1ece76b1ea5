import type { Twins } from './formats.js';
import { isPlaceholder } from './labels.js';

/** The positions of some texts that a judge takes for one idea, and its name for it. */
export interface JudgedIdea {
  readonly name: string | null;
  readonly members: readonly number[];
}

/** A judge's groups, or why there are none. No position is in two ideas. */
export type Judgement = readonly JudgedIdea[] | { readonly failure: string };

/** Texts that are settled to be one idea. */
export interface Entry {
  readonly name: string | null;
  readonly texts: readonly string[];
}

/** A sample of the code that a patch adds, as sorted hashes. */
export type Sketch = Uint32Array;

/** Where a patch acts in one file, as hashes of lines without their indentation. */
export interface Site {
  readonly path: string;
  /** The lines that it removes, and the line before and after each change. */
  readonly around: Uint32Array;
  /** The lines that it removes, each with the line before it, since the same line may stand twice in a file. */
  readonly rewritten: Uint32Array;
}

/** What a patch tells of its idea. */
export interface Footprint {
  /** null where it adds too little to tell. */
  readonly code: Sketch | null;
  readonly sites: readonly Site[];
  /** The same for two patches that are the same. */
  readonly digest: number;
}

/** A group as a measurement stored it. */
export type StoredGroup = Pick<Twins, 'joined_by'>;

/** A plan, or what was built: all that tells its idea. */
export interface Work {
  readonly text: string;
  readonly patch?: Footprint | null | undefined;
  /** Its group in a measurement, which may rest on a judge or on patches that are no longer at hand. */
  readonly storedIn?: StoredGroup | undefined;
  /** The idea that it has in a kept allocation, and goes on having. */
  readonly kept?: string | null | undefined;
}

/** The similarity from which words join two texts. docs/ideas.md says how it was chosen. */
export const DEFAULT_THRESHOLD = 0.29;

/** An idea is named early. So much of a text is compared, and stored. */
export const STORED_TEXT = 2000;

/** So many texts are grouped in one run. */
export const MAX_TEXTS = 100_000;

/** The words by which two plans or reports are compared. */
export function textOf({ title, summary }: { title?: unknown; summary?: unknown }): string {
  if (title === undefined && summary === undefined) return '';
  return new Array<unknown>()
    .concat(title, summary)
    .filter((part) => typeof part === 'string' && (part.length > 40 || !isPlaceholder(part)))
    .join('\n')
    .trim();
}

/** Letter case and spacing make no other text. */
export const textKey = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();

/** Only as much of a text counts as results store. Where that ends depends on its spacing, so a long one has two keys. */
export function keysOf(text: string): string[] {
  if (text.length < STORED_TEXT) return [textKey(text)];
  const stored = (whole: string): string => whole.slice(0, STORED_TEXT - 1).replace(/[\ud800-\udbff]$/, '');
  return [textKey(stored(text)), stored(textKey(text)).trimEnd()];
}
