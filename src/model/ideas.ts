import { isPlaceholder } from './labels.js';

/** The positions of some texts that a judge takes for one idea, and its name for it. */
export interface JudgedIdea {
  readonly name: string | null;
  readonly members: readonly number[];
}

/** Groups texts into ideas, or says why it could not. No position is in two ideas. */
export type Judge = (texts: readonly string[]) => readonly JudgedIdea[] | { readonly failure: string };

/** A sample of the code that a patch adds, as sorted hashes. */
export type Sketch = Uint32Array;

/** How texts are grouped. */
export interface Method {
  /** The similarity from which words join two texts. */
  readonly threshold: number;
  readonly judge?: Judge | undefined;
}

export const DEFAULT_THRESHOLD = 0.29;

/** An idea is named early. So much of a text is compared, and stored. */
export const STORED_TEXT = 2000;
export const MAX_TEXTS = 100_000;

/** The words by which two plans or reports are compared. */
export function textOf({ title, summary }: { title?: unknown; summary?: unknown }): string {
  return new Array<unknown>()
    .concat(title, summary)
    .filter((part) => typeof part === 'string' && (part.length > 40 || !isPlaceholder(part)))
    .join('\n')
    .trim();
}
