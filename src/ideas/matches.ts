// Which of some known texts each new text is like, pair by pair and never through a third.
import { groupBy } from '../model/collections.js';
import { entryOf, type Sameness } from './sameness.js';
import { termsOf, type Term } from './terms.js';
import { newIndex, vectorOf, type Dictionary } from './vectors.js';

export interface Match {
  /** A position among the known texts. */
  readonly known: number;
  readonly similarity: number;
}

/** The most alike come first. Where both texts are settled, their similarity is 1, or they do not match. */
export function matcher(
  sameness: Sameness,
  known: readonly string[],
  window = Infinity,
): (text: string, atLeast?: number) => Match[] {
  const entries = known.map((text) => entryOf(sameness, text));
  const byEntry = groupBy(entries.keys(), (position) => entries[position]!);
  const byWords = wordMatcher(known.map(termsOf), window);
  return (text, atLeast = sameness.threshold) => {
    const entry = entryOf(sameness, text);
    return [
      ...((entry && byEntry.get(entry)) ?? []).map((position) => ({ known: position, similarity: 1 })),
      ...byWords(termsOf(text), atLeast).filter((match) => !entry || !entries[match.known]),
    ];
  };
}

/** Texts with the same terms have the similarity 1. */
export function wordMatcher(
  known: readonly (readonly Term[])[],
  window = Infinity,
): (terms: readonly Term[], atLeast: number) => Match[] {
  const dictionary: Dictionary = new Map();
  const stemsOf = (terms: readonly Term[]): string[] => terms.map(({ stem }) => stem);
  const stems = known.map(stemsOf);
  const index = newIndex(known.length);
  for (const each of stems) index.add(vectorOf(each, dictionary));
  const worded = groupBy(stems.keys(), (position) => stems[position]!.join(' ') || null);

  return (terms, atLeast) => {
    const own = stemsOf(terms);
    const same = worded.get(own.join(' '))?.slice(-window) ?? [];
    const found = new Map([
      ...index.near(vectorOf(own, dictionary), window, atLeast),
      ...same.map((at) => [at, 1] as const),
    ]);
    return [...found]
      .map(([position, similarity]) => ({ known: position, similarity }))
      .sort((a, b) => b.similarity - a.similarity || a.known - b.known);
  };
}
