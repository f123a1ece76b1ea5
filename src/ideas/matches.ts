// Which of some known texts each new text is like, pair by pair and never through a third.
import { groupBy, unique, uniqueBy } from '../base/collections.js';
import { clip, firstLine } from '../base/words.js';
import { groundInWords, isEnough, type Ground } from './grounds.js';
import { createNeighbourSearch } from './near.js';
import { ideaOf, termsOfText, type IdeaIndex } from './idea-index.js';
import { termsKey } from './terms.js';
import { product, vectorOf } from './vectors.js';
import { QUOTED_TEXT, sameTextKey, type Work } from './work.js';

export interface Match {
  /** A position among the known texts. */
  readonly known: number;
  readonly similarity: number;
}

type Matcher = (text: string, atLeast?: number) => Match[];

/** A likeness names a known work that a new one is like, and the ground for that. */
export interface Likeness<Known> {
  readonly work: Known;
  readonly ground: Ground;
  /** The similarity is 1 for the same text, and for a settled idea. */
  readonly similarity: number;
}

/** The most alike come first, and of equals the latest. Works that are settled apart never match. */
export function createMatcher<Known extends Work>(
  ideaIndex: IdeaIndex,
  known: readonly Known[],
  window = Infinity,
): (asked: Work, atLeast?: number) => Likeness<Known>[] {
  const positions = new Map(known.map((work, at) => [work, at]));
  const byEntry = groupBy(known, (work) => ideaOf(ideaIndex, work));
  const wholes = groupBy(known, ({ text }) => sameTextKey(text));
  // Hundreds of branches may share one commit, so each subject is looked at once.
  const bySubject = groupBy(
    known.flatMap((work) => (work.subjects ?? []).map((line) => ({ work, line }))),
    ({ line }) => line,
  );
  const subjects = [...bySubject].map(([text, holders]) => ({
    text,
    works: holders.map(({ work }) => work),
  }));
  const headings = groupBy(
    [...known.map((work) => ({ text: firstLine(work.text), works: [work] })), ...subjects],
    ({ text }) => sameTextKey(text),
  );
  // A text that is not listed is as like a listed one as it is like any text of that one's entry.
  const wordings = [
    ...subjects,
    ...known.map((work) => ({ text: work.text, works: [work] })),
    ...[...byEntry].flatMap(([{ texts }, works]) => texts.map((text) => ({ text, works }))),
  ];
  const byWords = createWordMatcher(
    ideaIndex,
    wordings.map(({ text }) => text),
    window,
  );

  /**
   * Finds the known works where one's whole text is the other's text or title. Two titles are not enough,
   * since a title may name only a topic.
   */
  function withSameText({ text }: Work): Known[] {
    if (text === '') return [];
    const keys = unique([text, clip(text, QUOTED_TEXT), firstLine(text)].map(sameTextKey));
    const same = [
      ...keys.flatMap((key) => wholes.get(key) ?? []),
      ...(headings.get(sameTextKey(text)) ?? []).flatMap(({ works }) => works),
    ];
    // A text that says nothing cannot stand for a patch.
    const saysSomething = termsOfText(ideaIndex, text).terms.some(({ kind }) => kind === 'telling');
    return same.filter((work) => saysSomething || !(work.patch ?? work.storedPatch ?? work.subjects));
  }

  return (asked, atLeast) => {
    const entry = ideaOf(ideaIndex, asked);
    const fact =
      (ground: Ground) =>
      (work: Known): Likeness<Known> => ({ work, ground, similarity: 1 });
    const unsettled = [
      ...withSameText(asked).map(fact('the same text')),
      ...byWords(asked.text, atLeast).flatMap(({ known: at, similarity }) => {
        const { text, works } = wordings[at]!;
        const ground = groundInWords(ideaIndex, asked.text, text, similarity);
        return works.map((work) => ({ work, ground, similarity }));
      }),
    ].filter(({ work }) => !entry || !ideaOf(ideaIndex, work));
    const isFact = ({ ground }: Likeness<Known>): number => Number(isEnough(ground, 'be sure'));
    return uniqueBy(
      [...((entry && byEntry.get(entry)) ?? []).map(fact('a settled idea')), ...unsettled],
      ({ work }) => work,
    ).sort(
      (a, b) =>
        isFact(b) - isFact(a) ||
        b.similarity - a.similarity ||
        positions.get(b.work)! - positions.get(a.work)!,
    );
  };
}

/** Returns a search for the known texts that have similar words. Texts with the same terms have the similarity 1. */
export function createWordMatcher(
  ideaIndex: IdeaIndex,
  known: readonly string[],
  window = Infinity,
): Matcher {
  const terms = known.map((text) => termsOfText(ideaIndex, text).terms);
  const vectors = terms.map(vectorOf);
  const near = createNeighbourSearch(vectors);
  const byKey = groupBy(terms.keys(), (position) => termsKey(terms[position]!));

  return (text, atLeast = ideaIndex.threshold) => {
    const own = termsOfText(ideaIndex, text).terms;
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
