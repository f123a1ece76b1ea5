import { rank } from './rank.mjs';
import { split } from './words.mjs';

export function createSearch(documents) {
  return (query) => rank(documents, split(query));
}
