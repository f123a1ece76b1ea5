import { scoreOf } from './score.mjs';

/** Returns the three best documents. */
export function rank(documents, wanted) {
  const score = (document) => scoreOf(document, wanted);
  const found = documents.filter((document) => score(document) > 0);
  return found.sort((a, b) => score(b) - score(a)).slice(0, 3);
}
