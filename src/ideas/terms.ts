import { stemmer } from 'stemmer';
import { STORED_TEXT } from '../model/ideas.js';

/** An idea is named early, and the cost of a comparison must not grow with a long text. */
const MAX_TERMS = 80;

const FUNCTION_WORDS = new Set(
  `a about after all also an and any are as at based be been before between both but by can could do during
  each for from has have i if in instead into is it its just may might more most my no not now of on only or
  other our out over per should so such than that the their them then there these they this those through to
  under up via was we were when which while will with within without would`.split(/\s+/),
);

/** Any plan may begin with one of these. Which way a thing is changed does not make it another idea. */
const WORDS_OF_CHANGE = new Set(
  `add apply change decrease disable enable implement improve increase introduce lower make new raise reduce
  remove replace set switch try update use`
    .split(/\s+/)
    .map(stemmer),
);

/** Chinese, Japanese, Korean, Thai, Lao, Khmer and Burmese, where spaces do not mark off the words. */
const UNSPACED = /([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)/;

export interface Term {
  readonly stem: string;
  /** As the text has it. */
  readonly word: string;
  /** It is no number, function word or word of change. */
  readonly telling: boolean;
}

/** The words that carry a text's idea, in order. A text with none of those is known by the words that it has. */
export function termsOf(text: string): Term[] {
  const words =
    text
      .slice(0, STORED_TEXT)
      .normalize('NFKC')
      .replace(/(?<=[a-z]{2})(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const all = words.flatMap((word) => (UNSPACED.test(word) ? unspaced(word) : word)).map(termOf);
  const telling = all.filter(({ telling }) => telling);
  return (telling.length > 0 ? telling : all).slice(0, MAX_TERMS);
}

/** The same words recur in text after text, and stemming is most of the cost. */
const known = new Map<string, Term>();

function termOf(word: string): Term {
  let term = known.get(word);
  if (!term) {
    const stem = stemOf(word);
    const isEmpty =
      word.length < 2 || /^\d/.test(word) || FUNCTION_WORDS.has(word) || WORDS_OF_CHANGE.has(stem);
    term = { stem, word, telling: !isEmpty };
    if (known.size < 50_000) known.set(word, term);
  }
  return term;
}

function unspaced(word: string): string[] {
  return word.split(UNSPACED).flatMap((part) => (UNSPACED.test(part) ? pairsOf(part) : part || []));
}

function pairsOf(run: string): string[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));
}

/** Porter's stems for English. Elsewhere, the first five letters drop most endings. */
function stemOf(word: string): string {
  return /^[a-z\d]+$/.test(word) ? stemmer(word) : word.slice(0, 5);
}
