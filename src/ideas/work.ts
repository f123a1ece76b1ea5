// What is compared, and when two texts are the same.
import { unique } from '../base/collections.js';
import { clip } from '../base/words.js';
import type { Footprint } from '../changes/footprint.js';
import type { IdeaEntry, PatchName, Twins } from '../formats.js';

/** A settled idea lists the texts and patches that a person or a judge took for one idea. */
export interface SettledIdea {
  readonly name: string | null;
  readonly texts: readonly string[];
  readonly patches: readonly ListedPatch[];
  /** A question was only asked about, and not built. Unlike a text, it does not settle a work that has it as its title. */
  readonly questions: readonly string[];
  /** These works have another main change, and built this idea too, as an extra. */
  readonly also: readonly ListedExtra[];
}

export type ListedExtra = NonNullable<IdeaEntry['also']>[number];

export type ListedPatch = NonNullable<IdeaEntry['patches']>[number];

/** A group as a measurement stored it. */
export type StoredGroup = Pick<Twins, 'joined_by'>;

/** A work is a plan or something that was built, with all that tells its idea. */
export interface Work {
  readonly text: string;
  readonly patch?: Footprint | null | undefined;
  /** A measurement keeps only the name of a work's patch. */
  readonly storedPatch?: PatchName | undefined;
  /** A branch also has the subject of each of its commits. */
  readonly subjects?: readonly string[];
  /** The idea is only asked about, or claimed, and nobody has built it. */
  readonly isQuestion?: true;
  /** The work was built in the round that is being measured, so a judge is also asked for its extras. */
  readonly isReport?: true;
  /** The texts of the plans that its agent was given. To build any of them is no extra. */
  readonly share?: readonly string[];
  /** Where its round split the code: the paths of the part that it was built in, or none where that is unknown. */
  readonly part?: readonly string[] | undefined;
  /** A measurement stored the work in this group, which may rest on a judge or on patches that are no longer at hand. */
  readonly storedIn?: StoredGroup | undefined;
  /** A kept allocation gave the work this idea, which it goes on having. */
  readonly kept?: string | null | undefined;
}

/** An idea is named early. So much of a text is compared, and stored. */
export const STORED_TEXT = 2000;

/** An allocation keeps this many characters of a closed idea's text. */
export const QUOTED_TEXT = 300;

/** A lesson ends with its advice, so there is room for a few whole sentences. */
export const QUOTED_LESSON = 800;

/** At most this many texts are grouped in one run. */
export const MAX_TEXTS = 100_000;

/** Letter case and spacing make no other text. The pattern passes over single spaces, which is much faster. */
export const textKey = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();

/** Only as much of a text counts as results store. Where that ends depends on its spacing, so a long one has two keys. */
export function keysOf(text: string): string[] {
  if (text.length < STORED_TEXT) return [textKey(text)];
  const stored = (whole: string): string => whole.slice(0, STORED_TEXT - 1).replace(/[\ud800-\udbff]$/, '');
  return [textKey(stored(text)), stored(textKey(text)).trimEnd()];
}

export const partKeyOf = ({ part }: Work): string | null => part?.join('\0') || null;

export const patchNameOf = ({ patch, storedPatch }: Work): PatchName | undefined =>
  patch ? { digest: patch.digest, files: patch.files } : storedPatch;

/** This key also ignores a closing full stop, and the number that a merge adds to a subject. */
export const sameTextKey = (text: string): string =>
  textKey(clip(text, STORED_TEXT)).replace(/\.?( \(#\d+\))?$/, '');

/**
 * A branch's first message could fill all the room that a judge has for it, so several commits are told by
 * their subjects.
 */
export const summaryOf = ({ text, subjects = [] }: Work): string =>
  subjects.length > 1 ? unique(subjects).join('\n') : text;
