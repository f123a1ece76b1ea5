// Which of some known texts each new text is like, pair by pair and never through a third.
import { groupBy, uniqueBy } from '../base/collections.js';
import { indexOf } from './near.js';
import { entryOf, wordingIn, type Sameness } from './sameness.js';
import { termsKey } from './terms.js';
import { product, vectorOf } from './vectors.js';

export interface Match {
  /** A position among the known texts. */
  readonly known: number;
  readonly similarity: number;
}

type Matcher = (text: string, atLeast?: number) => Match[];

/** The most alike come first. Where both texts are settled, their similarity is 1, or they do not match. */
export function matcher(sameness: Sameness, known: readonly string[], window = Infinity): Matcher {
  const entries = known.map((text) => entryOf(sameness, text));
  const byEntry = groupBy(entries.keys(), (position) => entries[position]!);
  // A text that is not listed is as like a listed one as it is like any text of that one's entry.
  const stand = [
    ...known.map((text, position) => ({ text, positions: [position] })),
    ...[...byEntry].flatMap(([{ texts }, positions]) => texts.map((text) => ({ text, positions }))),
  ];
  const byWords = wordMatcher(
    sameness,
    stand.map(({ text }) => text),
    window,
  );
  return (text, atLeast) => {
    const entry = entryOf(sameness, text);
    const worded = byWords(text, atLeast)
      .flatMap(({ known: at, similarity }) =>
        stand[at]!.positions.map((position) => ({ known: position, similarity })),
      )
      .filter((match) => !entry || !entries[match.known]);
    return [
      ...((entry && byEntry.get(entry)) ?? []).map((position) => ({ known: position, similarity: 1 })),
      ...uniqueBy(worded, (match) => match.known),
    ];
  };
}

/** Texts with the same terms have the similarity 1. */
export function wordMatcher(sameness: Sameness, known: readonly string[], window = Infinity): Matcher {
  const terms = known.map((text) => wordingIn(sameness, text).terms);
  const vectors = terms.map(vectorOf);
  const near = indexOf(vectors);
  const byKey = groupBy(terms.keys(), (position) => termsKey(terms[position]!));

  return (text, atLeast = sameness.threshold) => {
    const own = wordingIn(sameness, text).terms;
    const vector = vectorOf(own);
    const found = new Map([
      ...near(vector, { before: known.length, window, atLeast: atLeast - 1e-6 }).map(
        (at) => [at, product(vector, vectors[at]!)] as const,
      ),
      ...(byKey.get(termsKey(own) ?? '')?.slice(-window) ?? []).map((at) => [at, 1] as const),
    ]);
    return [...found]
      .map(([position, similarity]) => ({ known: position, similarity }))
      .filter(({ similarity }) => similarity >= atLeast)
      .sort((a, b) => b.similarity - a.similarity || a.known - b.known);
  };
}
