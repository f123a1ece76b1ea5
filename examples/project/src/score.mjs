import { wordsOf } from './words.mjs';

/** Counts the wanted words that the document has. */
export function scoreOf(document, wanted) {
  return wanted.filter((word) => wordsOf(document).includes(word)).length;
}
