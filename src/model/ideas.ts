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

/** A plan, or what was built: all that tells its idea. */
export interface Work {
  readonly text: string;
  readonly code?: Sketch | null | undefined;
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
  return new Array<unknown>()
    .concat(title, summary)
    .filter((part) => typeof part === 'string' && (part.length > 40 || !isPlaceholder(part)))
    .join('\n')
    .trim();
}
