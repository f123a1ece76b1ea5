// All that a run knows of which texts are one idea. It is built once, and everything that compares texts asks it.
import { unique } from '../base/collections.js';
import type { Finding } from '../base/diagnostics.js';
import { firstLine } from '../base/words.js';
import type { Ideas } from '../formats.js';
import { stockIn, withoutBoilerplate, type Stock } from './boilerplate.js';
import { createNamer, nameFrom } from './names.js';
import { extractTerms, type Term, type TextTerms } from './terms.js';
import { UNNAMED } from './wording.js';
import { keysOf, MAX_TEXTS, summaryOf, textKey, type SettledIdea, type Work } from './work.js';

/** Under this share of the threshold, two texts are far apart in their words. */
const APART = 0.7;

/** From this multiple of the threshold, a group has nearly the same words. docs/evidence.md says how both were chosen. */
const NEARLY_ONE = 1.5;

export interface PooledIdea {
  readonly name: string;
  /** The title of one of its candidates. */
  readonly text: string;
}

export interface IdeaIndex {
  readonly threshold: number;
  /** Between these similarities, a pair is a guess. */
  readonly unsure: { readonly from: number; readonly to: number };
  readonly stock: Stock;
  /** This cache fills as texts are asked about, since a run with no axis of ideas compares only a few. */
  readonly wordings: Map<string, TextTerms>;
  /** All the works of the run that a judge could place. */
  readonly works: readonly Work[];
  /** Only the first work is in question, so a judge is asked once, about as many of them as fit. */
  readonly isOneQuestion?: true;
  /** The entries are what a person or a judge has settled. They overrule words. */
  readonly entries: readonly SettledIdea[];
  /** Maps the keys of each listed text to its entry. */
  readonly listed: ReadonlyMap<string, SettledIdea>;
  /** Maps the digest of each listed patch to its entry. */
  readonly listedPatches: ReadonlyMap<string, SettledIdea>;
  /**
   * The ideas of the round's pools, assigned or not. A judge sees them, since a work may have built
   * one as an extra.
   */
  readonly pooled?: readonly PooledIdea[];
  /** Results name this as the source of the entries. With no file, a judge's answers last only for the run. */
  readonly settledBy: 'file' | 'judge';
  /** Says whether a judge was asked in this run, and how that went. */
  readonly judge: 'unasked' | 'answered' | 'failed';
  readonly findings: readonly Finding[];
}

/** Each list holds one kind of text, such as the reports. Wording is stock where many of one kind repeat it. */
export function createIdeaIndex(threshold: number, ...kinds: readonly (readonly Work[])[]): IdeaIndex {
  const texts = kinds.map((works) => unique(works.map(({ text }) => text)).filter(Boolean));
  return {
    threshold,
    unsure: { from: APART * threshold, to: Math.min(NEARLY_ONE * threshold, (1 + threshold) / 2) },
    stock: new Map(texts.flatMap((some) => (some.length > MAX_TEXTS ? [] : stockIn(some)))),
    wordings: new Map(),
    works: kinds.flat().filter(({ text, patch }) => text !== '' || patch),
    entries: [],
    listed: new Map(),
    listedPatches: new Map(),
    settledBy: 'judge',
    judge: 'unasked',
    findings: [],
  };
}

export function termsOfText({ wordings, stock }: IdeaIndex, text: string): TextTerms {
  return wordings.get(text) ?? wordings.set(text, extractTerms(withoutBoilerplate(text, stock))).get(text)!;
}

/** Whether the text says next to nothing, as "wip" does. */
export const isVague = (ideaIndex: IdeaIndex, text: string): boolean => termsOfText(ideaIndex, text).isVague;

/** A vague text has no terms here, so that its words can assert no repeat. */
export const assertingTermsOf = (ideaIndex: IdeaIndex, text: string): readonly Term[] =>
  isVague(ideaIndex, text) ? [] : termsOfText(ideaIndex, text).terms;

/** Each entry gets a name of its own, which is its idea's. */
export function withEntries(ideaIndex: IdeaIndex, given: readonly SettledIdea[]): IdeaIndex {
  const nameOf = createNamer();
  const entries = given.map(({ name, texts, patches, questions, also }) => ({
    name: nameOf(
      name ??
        (nameFrom(withoutBoilerplate(texts[0] ?? patches[0]?.text ?? questions[0] ?? '', ideaIndex.stock)) ||
          UNNAMED),
    ),
    texts,
    patches,
    questions,
    also,
  }));
  // An extra that nobody planned has no text, so its name stands for it.
  const names = entries.flatMap((entry) =>
    isOnlyAnExtra(entry) ? [[textKey(entry.name), entry] as const] : [],
  );
  const listed = entries.flatMap((entry) =>
    [...entry.texts.flatMap(keysOf), ...entry.questions.map(questionKey)].map((key) => [key, entry] as const),
  );
  const patches = entries.flatMap((entry) => entry.patches.map(({ digest }) => [digest, entry] as const));
  return { ...ideaIndex, entries, listed: new Map([...names, ...listed]), listedPatches: new Map(patches) };
}

export const isOnlyAnExtra = ({ texts, patches, also }: SettledIdea): boolean =>
  texts.length + patches.length === 0 && also.length > 0;

const questionKey = (text: string): string => `\0${keysOf(text).at(-1)}`;

/** Adds the entries of an ideas file, if there is one. */
export const withIdeasFile = (
  ideaIndex: IdeaIndex,
  entries: readonly SettledIdea[] | undefined,
): IdeaIndex => (entries ? withEntries({ ...ideaIndex, settledBy: 'file' }, entries) : ideaIndex);

/** A text is listed whole, or else by its title. */
export function entryOf({ listed }: IdeaIndex, text: string): SettledIdea | null {
  if (listed.size === 0 || text === '') return null;
  for (const key of [...keysOf(text), ...keysOf(firstLine(text))])
    if (listed.has(key)) return listed.get(key)!;
  return null;
}

/** Returns what placed the texts: a judge, the ideas file alone, or else words. */
export function methodOf(ideaIndex: IdeaIndex): Ideas['method'] {
  const { judge, works } = ideaIndex;
  if (judge === 'answered') return 'judge';
  return works.length > 0 && works.every((work) => ideaOf(ideaIndex, work)) ? 'file' : 'words';
}

export function entryOfPatch({ listedPatches }: IdeaIndex, { patch, storedPatch }: Work): SettledIdea | null {
  return listedPatches.get((patch ?? storedPatch)?.digest ?? '') ?? null;
}

/** Where a work's patch is listed, that decides. A text such as "wip" gives way to a patch that is not. */
export function ideaOf(ideaIndex: IdeaIndex, work: Work): SettledIdea | null {
  const asked = work.isQuestion ? ideaIndex.listed.get(questionKey(work.text)) : undefined;
  const summary = summaryOf(work);
  const byText =
    asked ?? entryOf(ideaIndex, work.text) ?? (summary === work.text ? null : entryOf(ideaIndex, summary));
  return (
    entryOfPatch(ideaIndex, work) ?? (byText && work.patch && isVague(ideaIndex, work.text) ? null : byText)
  );
}

/** A report may tell of other work than its patch holds, so a listed text is no proof of what has a patch. */
export function isSettled(ideaIndex: IdeaIndex, work: Work): boolean {
  return (
    ((work.patch ?? work.storedPatch) ? entryOfPatch(ideaIndex, work) : ideaOf(ideaIndex, work)) !== null
  );
}
