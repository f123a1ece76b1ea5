// What each kind of evidence may decide: facts decide, a judge settles, and words only suggest.
import { memoize, unique } from '../base/collections.js';
import { assertingTermsOf, termsOfText, type IdeaIndex } from './idea-index.js';
import { product, vectorOf } from './vectors.js';

/** A ground is the reason why two works are taken for one idea, or for two. */
export type Ground =
  | 'similar words'
  | 'nearly the same words'
  | 'the same patch'
  | 'the same text'
  | 'a settled idea'
  | 'other words and far patches'
  | 'settled apart';

const GROUNDS_NEEDED = {
  suggest: ['similar words', 'nearly the same words', 'the same patch', 'the same text', 'a settled idea'],
  assert: ['nearly the same words', 'the same patch', 'the same text', 'a settled idea'],
  'follow an order': ['nearly the same words', 'the same text', 'a settled idea'],
  'stop work': ['the same text', 'a settled idea'],
  'pass a round': ['other words and far patches', 'settled apart'],
  'be sure': ['the same patch', 'the same text', 'a settled idea', 'settled apart'],
} as const satisfies Record<string, readonly Ground[]>;

export type Act = keyof typeof GROUNDS_NEEDED;

export const isEnough = (ground: Ground | null, to: Act): boolean =>
  GROUNDS_NEEDED[to].some((taken) => taken === ground);

/** Two texts have nearly the same words from this similarity. In software logs, nine of ten such rows were true repeats. */
const NEARLY_THE_SAME = 0.56;

/** Two texts must also share this many stems, or a single word could assert a repeat. */
const FEWEST_STEMS = 2;

/** Returns the ground that words alone give for two texts, compared directly. Groups have their own bar, in `IdeaIndex`. */
export function groundInWords(ideaIndex: IdeaIndex, a: string, b: string, similarity: number): Ground {
  if (similarity < Math.max(NEARLY_THE_SAME, ideaIndex.threshold)) return 'similar words';
  const stemsOf = (text: string): string[] =>
    unique(termsOfText(ideaIndex, text).terms.map(({ stem }) => stem));
  const theirs = stemsOf(b);
  return stemsOf(a).filter((stem) => theirs.includes(stem)).length >= FEWEST_STEMS
    ? 'nearly the same words'
    : 'similar words';
}

/** Returns a test of whether two texts are so alike that their words may assert a repeat. */
export function createRepeatTest(ideaIndex: IdeaIndex): (a: string, b: string) => boolean {
  const vectorFor = memoize((text: string) => vectorOf(assertingTermsOf(ideaIndex, text)));
  return (a, b) => isEnough(groundInWords(ideaIndex, a, b, product(vectorFor(a), vectorFor(b))), 'assert');
}
