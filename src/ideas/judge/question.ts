// What a judge is still to be asked, and what its answer settles. The asking is left to the edge.
import { unique, uniqueBy } from '../../base/collections.js';
import { hashOf, mixed } from '../../base/hash.js';
import { byText } from '../../base/order.js';
import { clip } from '../../base/words.js';
import { wordMatcher } from '../matches.js';
import { aboutIdeas } from '../messages.js';
import { nameFrom } from '../names.js';
import { WINDOW } from '../near.js';
import { entryOf, withEntries, wordingIn, type Sameness } from '../sameness.js';
import { keysOf, MAX_TEXTS, STORED_TEXT, type SettledIdea } from '../work.js';
import type { Judgement } from './judgement.js';

/** A model loses track in a longer list. */
export const DEFAULT_BATCH = 100;

export interface Question {
  /** Made from the texts, so that an answer can be told to be to this question. */
  readonly id: string;
  /** New ones, and one for each of the known ideas most like them, in no telling order. */
  readonly texts: readonly string[];
  /** How many texts are not yet settled, and how many of those it asks about. */
  readonly open: number;
  readonly asked: number;
}

/** null where nothing is open. After a failure, words decide the rest. `batch` is the most texts in one question. */
export function openQuestion(sameness: Sameness, batch = DEFAULT_BATCH): Question | null {
  if (sameness.judge === 'failed' || sameness.texts.length > MAX_TEXTS) return null;
  // In the run's own order, since a retry tends to follow its first try.
  const unlisted = sameness.texts.filter(
    (text) => !entryOf(sameness, text) && wordingIn(sameness, text).terms.length > 0,
  );
  const open = uniqueBy(unlisted, (text) => keysOf(text)[0]);
  const known = sameness.entries.filter(({ texts }) => texts.length > 0);
  if (open.length === 0 || open.length + known.length < 2) return null;

  // Half of a question is new, or more where that still leaves room for each idea that they may well repeat.
  const nearest = nearestEntries(sameness, open.slice(0, batch));
  const likely = nearest.flatMap(([first]) =>
    first && first.similarity >= sameness.unsure.from ? first.entry : [],
  );
  const fitsWhole = open.length + Math.max(unique(likely).length, Math.min(known.length, 1)) <= batch;
  const asked = open.slice(0, fitsWhole ? batch : Math.max(Math.floor(batch / 2), batch - known.length));

  // Each new text's nearest idea comes before anyone's second nearest. The latest ideas fill what room is left.
  const ranked = nearest
    .slice(0, asked.length)
    .flatMap((near) => near.map((one, rank) => ({ ...one, rank })))
    .sort((a, b) => a.rank - b.rank || b.similarity - a.similarity);
  const spare = known
    .slice(-batch)
    .reverse()
    .map((entry) => ({ entry, text: entry.texts[0]! }));
  const shown = uniqueBy([...ranked, ...spare], ({ entry }) => entry).map(({ text }) => text);
  const texts = [...asked, ...shown.slice(0, batch - asked.length)].sort(byText);
  return { id: idFrom(texts), texts, open: open.length, asked: asked.length };
}

/** For each text, the few entries most like it, each with its text that is. */
function nearestEntries(
  sameness: Sameness,
  texts: readonly string[],
): { entry: SettledIdea; text: string; similarity: number }[][] {
  const listed = sameness.entries.flatMap((entry) => entry.texts.map((text) => ({ entry, text })));
  const near = wordMatcher(
    sameness,
    listed.map(({ text }) => text),
    WINDOW,
  );
  return texts.map((text) => {
    const matches = near(text, sameness.unsure.from / 10).map(({ known, similarity }) => ({
      ...listed[known]!,
      similarity,
    }));
    return uniqueBy(matches, ({ entry }) => entry).slice(0, 8);
  });
}

/** It begins with a letter, so that no parser takes it for a number. */
function idFrom(texts: readonly string[]): string {
  const halves = [texts, texts.toReversed()].map((order, half) => order.map(hashOf).reduce(mixed, half));
  return `q${halves.map((half) => half.toString(16).padStart(8, '0')).join('')}`;
}

/** Nothing listed is ever moved. A text that the judge left out is an idea of its own. */
export function answered(sameness: Sameness, texts: readonly string[], judgement: Judgement): Sameness {
  const findings = [...sameness.findings];
  if ('failure' in judgement)
    return {
      ...sameness,
      judge: 'failed',
      findings: [...findings, aboutIdeas.judge_failed(judgement.failure)],
    };

  const placed = new Set(judgement.flatMap(({ members }) => members));
  const alone = [...texts.keys()]
    .filter((at) => !placed.has(at))
    .map((at) => ({ name: null, members: [at] }));
  const entries = [...sameness.entries];
  for (const { name, members } of [...judgement, ...alone]) {
    const group = members.map((at) => texts[at]!);
    const added = group.filter((text) => !entryOf(sameness, text)).map((text) => clip(text, STORED_TEXT));
    const [first, ...others] = unique(group.flatMap((text) => entryOf(sameness, text) ?? []))
      .map((entry) => sameness.entries.indexOf(entry))
      .sort((a, b) => a - b);
    if (first !== undefined)
      entries[first] = { ...entries[first]!, texts: [...entries[first]!.texts, ...added] };
    else entries.push({ name: nameFrom(name ?? '') || null, texts: added });
    const nameAt = (at: number): string => entries[at]!.name ?? nameFrom(entries[at]!.texts[0]!);
    if (others.length > 0) findings.push(aboutIdeas.judge_spans_entries([first!, ...others].map(nameAt)));
  }
  return withEntries({ ...sameness, judge: 'answered', findings }, entries);
}
