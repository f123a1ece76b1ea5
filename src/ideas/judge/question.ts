// What a judge is still to be asked. system/settle.ts does the asking.
import { unique, uniqueBy } from '../../base/collections.js';
import { hashOf, mixHash } from '../../base/hash.js';
import { byText } from '../../base/order.js';
import { clip, titleOf } from '../../base/words.js';
import { entryOf, ideaOf, isOnlyAnExtra, isSettled, termsOfText, type IdeaIndex } from '../idea-index.js';
import { createWordMatcher } from '../matches.js';
import { WINDOW } from '../near.js';
import { keysOf, MAX_TEXTS, STORED_TEXT, summaryOf, type SettledIdea, type Work } from '../work.js';

/** A model loses track in a longer list. */
export const DEFAULT_BATCH = 100;

/** Beside a patch, this many characters of a text are filed. A judge sees no more, unless the text is a round's report. */
export const TEXT_BESIDE_PATCH = 300;

function toShownWork(work: Work): ShownWork {
  const { patch, isQuestion, isReport } = work;
  const text = summaryOf(work);
  const marks = { ...(isQuestion && { isQuestion }), ...(isReport && { isReport }) };
  if (!patch) return { text, ...marks };
  const shown = clip(text, isReport ? STORED_TEXT : TEXT_BESIDE_PATCH);
  return { text: shown, patch: { digest: patch.digest, changes: patch.excerpt }, ...marks };
}

const keyFor = ({ text, patch }: ShownWork): string => (patch ? `\0${patch.digest}` : keysOf(text)[0]!);

export const entryFor = (ideaIndex: IdeaIndex, { text, patch, isQuestion }: ShownWork): SettledIdea | null =>
  patch ? (ideaIndex.listedPatches.get(patch.digest) ?? null) : ideaOf(ideaIndex, { text, isQuestion });

/** Returns the works by which an entry can be shown to a judge. */
const examplesOf = (entry: SettledIdea): ShownWork[] => [
  ...(isOnlyAnExtra(entry) ? [entry.name!] : entry.texts).map((text) => ({ text })),
  ...entry.patches.map(({ digest, text = entry.name ?? '', changes = '' }) => ({
    text,
    patch: { digest, changes },
  })),
];

/** Returns the next question, with at most `batch` works. It returns null once all is settled, or the judge has failed. */
export function openQuestion(ideaIndex: IdeaIndex, batch = DEFAULT_BATCH): Question | null {
  if (ideaIndex.judge === 'failed' || ideaIndex.works.length > MAX_TEXTS) return null;
  if (ideaIndex.isOneQuestion) return oneQuestion(ideaIndex, batch);
  // In the run's own order, since a retry tends to follow its first try.
  const unlisted = ideaIndex.works
    .filter(
      (work) =>
        !isSettled(ideaIndex, work) && (work.patch ?? termsOfText(ideaIndex, work.text).terms.length > 0),
    )
    .map(toShownWork)
    .filter((work) => !entryFor(ideaIndex, work));
  const open = uniqueBy(unlisted, keyFor);
  const known = ideaIndex.entries.filter(
    (entry) => entry.texts.length + entry.patches.length + entry.also.length > 0,
  );
  if (open.length === 0 || open.length + known.length < 2) return null;

  // Half of a question is new, or more where that still leaves room for each idea that they may well repeat.
  const nearest = nearestEntries(ideaIndex, open.slice(0, batch));
  const likely = nearest.flatMap(([first]) =>
    first && first.similarity >= ideaIndex.unsure.from ? first.entry : [],
  );
  const fitsWhole = open.length + Math.max(unique(likely).length, Math.min(known.length, 1)) <= batch;
  const asked = open.slice(0, fitsWhole ? batch : Math.max(Math.floor(batch / 2), batch - known.length));

  // Each new text's nearest idea comes first, then the ideas of the pools, the next nearest ones, and the latest ones.
  const ranked = nearest
    .slice(0, asked.length)
    .flatMap((near) => near.map((one, rank) => ({ ...one, rank })))
    .sort((a, b) => a.rank - b.rank || b.similarity - a.similarity);
  const spare = known
    .slice(-batch)
    .reverse()
    .map((entry) => ({ entry, example: examplesOf(entry)[0]! }));
  const pooled = asked.some(({ isReport }) => isReport) ? pooledExamples(ideaIndex) : [];
  const shown = uniqueBy(
    [...ranked.filter(({ rank }) => rank === 0), ...pooled, ...ranked, ...spare],
    ({ entry, example }) => entry ?? example.text,
  ).map(({ example }) => example);
  return questionOf([...asked, ...shown.slice(0, batch - asked.length)], open.length, asked.length);
}

/** A pooled idea that was never settled is shown by its title, unless that is the title of one of this run's works. */
function pooledExamples(ideaIndex: IdeaIndex): { entry: SettledIdea | null; example: ShownWork }[] {
  const byName = new Map(ideaIndex.entries.map((entry) => [entry.name, entry]));
  const titles = new Set(ideaIndex.works.map(({ text }) => titleOf(text)));
  return (ideaIndex.pooled ?? []).flatMap(({ name, text }) => {
    const entry = entryOf(ideaIndex, text) ?? byName.get(name) ?? null;
    const [example] = entry ? examplesOf(entry) : titles.has(text) ? [] : [{ text }];
    return example ? { entry, example } : [];
  });
}

function oneQuestion(ideaIndex: IdeaIndex, batch: number): Question | null {
  const works = uniqueBy(
    ideaIndex.works.map(toShownWork),
    (work) => `${work.isQuestion} ${keyFor(work)}`,
  ).slice(0, batch);
  const open = works.filter((work) => !entryFor(ideaIndex, work)).length;
  return ideaIndex.judge === 'unasked' && open > 0 && works.length > 1 ? questionOf(works, open, open) : null;
}

function questionOf(shown: readonly ShownWork[], open: number, asked: number): Question {
  const works = shown.toSorted((a, b) => byText(a.text, b.text) || byText(keyFor(a), keyFor(b)));
  return { id: idFrom(works.map(({ text, patch }) => text + (patch?.digest ?? ''))), works, open, asked };
}

/** Returns for each work the few entries that are most like it, each with its most similar example. */
function nearestEntries(
  ideaIndex: IdeaIndex,
  works: readonly ShownWork[],
): { entry: SettledIdea; example: ShownWork; similarity: number }[][] {
  const listed = ideaIndex.entries.flatMap((entry) =>
    examplesOf(entry).map((example) => ({ entry, example })),
  );
  const near = createWordMatcher(
    ideaIndex,
    listed.map(({ example }) => example.text),
    WINDOW,
  );
  return works.map(({ text }) =>
    uniqueBy(near(text, ideaIndex.unsure.from / 10), ({ known }) => listed[known]!.entry)
      .slice(0, 8)
      .map(({ known, similarity }) => ({ ...listed[known]!, similarity })),
  );
}

/** A question's id begins with a letter, so that no parser takes it for a number. */
function idFrom(texts: readonly string[]): string {
  const halves = [texts, texts.toReversed()].map((order, half) => order.map(hashOf).reduce(mixHash, half));
  return `q${halves.map((half) => half.toString(16).padStart(8, '0')).join('')}`;
}

/** A work as the judge sees it. */
export interface ShownWork {
  readonly text: string;
  readonly isQuestion?: true | undefined;
  readonly isReport?: true | undefined;
  /** A plan has no patch, and nor has a work whose changes were not read. */
  readonly patch?: { readonly digest: string; readonly changes: string };
}

export interface Question {
  /** The id is made from the works, so that an answer to another question can be recognised. */
  readonly id: string;
  /** The new works, and an example of each known idea that is like them. Their order gives nothing away. */
  readonly works: readonly ShownWork[];
  /** `open` counts the works that are not yet settled, and `asked` those of them that are in this question. */
  readonly open: number;
  readonly asked: number;
}

/** A judge takes the works at these positions for one idea, and may name it. */
export interface JudgedIdea {
  readonly name: string | null;
  readonly members: readonly number[];
  /** The works at these positions built it as an extra. */
  readonly also: readonly number[];
}

/** A judge's groups, or why there are none. No position is in two ideas. */
export type Judgement = readonly JudgedIdea[] | { readonly failure: string };
