// Which of some known texts each new text is like, pair by pair and never through a third.
import { groupBy } from '../model/collections.js';
import { termsOf, type Term } from './terms.js';
import { newIndex, vectorOf, type Dictionary } from './vectors.js';

export interface Match {
  /** A position among the known texts. */
  readonly known: number;
  readonly similarity: number;
}

/** The most alike come first. Texts with the same terms have the similarity 1. */
export function matcher(
  known: readonly (readonly Term[])[],
  window = Infinity,
): (text: string, atLeast: number) => Match[] {
  const dictionary: Dictionary = new Map();
  const stemsOf = (terms: readonly Term[]): string[] => terms.map(({ stem }) => stem);
  const stems = known.map(stemsOf);
  const index = newIndex(known.length);
  for (const each of stems) index.add(vectorOf(each, dictionary));
  const worded = groupBy(stems.keys(), (position) => stems[position]!.join(' ') || null);

  return (text, atLeast) => {
    const own = stemsOf(termsOf(text));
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
