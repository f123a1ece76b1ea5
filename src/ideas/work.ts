// What is compared, and when two texts are the same.
import { clip } from '../base/words.js';
import type { Footprint } from '../changes/footprint.js';
import type { IdeaEntry, PatchName, Twins } from '../formats.js';

/** Texts and patches that are settled to be one idea. */
export interface SettledIdea {
  readonly name: string | null;
  readonly texts: readonly string[];
  readonly patches: readonly ListedPatch[];
  /** What was only asked about. Unlike a text, one stands for no work that has it as its title. */
  readonly questions: readonly string[];
}

export type ListedPatch = NonNullable<IdeaEntry['patches']>[number];

/** A group as a measurement stored it. */
export type StoredGroup = Pick<Twins, 'joined_by'>;

/** A plan, or what was built: all that tells its idea. */
export interface Work {
  readonly text: string;
  readonly patch?: Footprint | null | undefined;
  /** The patch that it had in a measurement, of which only the name is left. */
  readonly storedPatch?: PatchName | undefined;
  /** For a branch: the subject of each commit. */
  readonly subjects?: readonly string[];
  /** It is only asked about, or claimed, and nobody has built it. */
  readonly isQuestion?: true;
  /** Its group in a measurement, which may rest on a judge or on patches that are no longer at hand. */
  readonly storedIn?: StoredGroup | undefined;
  /** The idea that it has in a kept allocation, and goes on having. */
  readonly kept?: string | null | undefined;
}

/** An idea is named early. So much of a text is compared, and stored. */
export const STORED_TEXT = 2000;

/** An allocation keeps so much of a closed idea's text and lesson. */
export const QUOTED_TEXT = 300;

/** So many texts are grouped in one run. */
export const MAX_TEXTS = 100_000;

/** Letter case and spacing make no other text. */
export const textKey = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();

/** Only as much of a text counts as results store. Where that ends depends on its spacing, so a long one has two keys. */
export function keysOf(text: string): string[] {
  if (text.length < STORED_TEXT) return [textKey(text)];
  const stored = (whole: string): string => whole.slice(0, STORED_TEXT - 1).replace(/[\ud800-\udbff]$/, '');
  return [textKey(stored(text)), stored(textKey(text)).trimEnd()];
}

export const patchNameOf = ({ patch, storedPatch }: Work): PatchName | undefined =>
  patch ? { digest: patch.digest, files: patch.files } : storedPatch;

/** Nor do a full stop, or the number that a merge adds to a subject. */
export const sameTextKey = (text: string): string =>
  textKey(clip(text, STORED_TEXT)).replace(/\.?( \(#\d+\))?$/, '');
