// Counts how often some searches read a document. A count is the same on every machine, as a time would not be.
import { createSearch } from './src/search.mjs';

const WORDS = ['red', 'blue', 'green', 'fox', 'sky', 'hat', 'car'];
const phrase = (n) => [n % 7, (n * n) % 5, 6 - (n % 3)].map((at) => WORDS[at]).join(' ');

let reads = 0;
const documents = Array.from({ length: 200 }, (_, n) => ({
  get text() {
    reads++;
    return phrase(n);
  },
}));

const search = createSearch(documents);
for (let n = 0; n < 40; n++) search(phrase(n % 10));
console.log(`reads=${reads}`);
