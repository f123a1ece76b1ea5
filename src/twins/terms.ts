import { stemmer } from 'stemmer';

/** An idea is named early, and the cost of a comparison must not grow with a long text. */
const MAX_CHARACTERS = 2000;

/** In a small cohort, rarity alone cannot tell these from the words that carry an idea. */
const FUNCTION_WORDS = new Set(
  'a an and are as at be been but by can do for from has have i if in into is it its my no not of on or our so than that the their then these this to via was we were when which while will with would'.split(
    ' ',
  ),
);

/** Chinese, Japanese, Korean, Thai, Lao, Khmer and Burmese, where spaces do not mark off the words. */
const UNSPACED = /([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)/;

export interface Term {
  readonly stem: string;
  /** As the text has it. */
  readonly word: string;
}

export function termsOf(text: string): Term[] {
  const words =
    text
      .slice(0, MAX_CHARACTERS)
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words
    .flatMap((word) => word.split(UNSPACED))
    .flatMap((word) =>
      UNSPACED.test(word) ? pairsOf(word) : word.length < 2 || FUNCTION_WORDS.has(word) ? [] : word,
    )
    .map((word) => ({ stem: stemOf(word), word }));
}

function pairsOf(run: string): string[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));
}

/** Porter's stems for English. Elsewhere, the first five letters drop most endings. */
function stemOf(word: string): string {
  return /^[a-z\d]+$/.test(word) ? stemmer(word) : word.slice(0, 5);
}
