// A kind of document, and how it is told from the other values that a file may hold.
import type { Limits } from '../base/limits.js';
import type { Search } from './extract/piece.js';
import type { Field } from './field.js';

/** What one value looks like. Where it stands decides what it is: see classify.ts. */
export type Shape =
  | 'document'
  /** A form from a brief that nobody filled in, or a sketch such as {"candidates": [...]}. */
  | 'form'
  /** A document, unless the text before it calls it the plan. */
  | 'labels alone'
  /** A candidate, where a report is wanted. */
  | 'plan'
  /** A candidate, where a pool is wanted. */
  | 'part'
  /** A document, if nothing better is found. */
  | 'likely'
  /** A document, if it is all that a data file holds. */
  | 'possible'
  | 'other';

export interface Kind {
  readonly name: string;
  readonly needs: string;
  readonly limits: Limits;
  /** Whether one file may hold several. */
  readonly repeats: boolean;
  /** A person wrote it, so no part of its file may be passed over. */
  readonly isWhole?: true;
  readonly search: Search;
  readonly shapeOf: (field: Field) => Shape;
}

/** Something that cohort wrote. */
export function isOurs(field: Field): boolean {
  const { value } = field.at('format');
  return typeof value === 'string' && value.startsWith('cohort/');
}
