import assert from 'node:assert/strict';
import { createSearch } from './src/search.mjs';

const texts = ['red hat', 'red sky', 'blue sky', 'red car', 'Red Fox'];
const search = createSearch(texts.map((text) => ({ text })));
const found = (query) => search(query).map(({ text }) => text);

assert.deepEqual(found('red fox'), ['Red Fox', 'red hat', 'red sky']);
assert.deepEqual(found('sky'), ['red sky', 'blue sky']);
assert.deepEqual(found('green'), []);
