// A text as the words that carry its idea.
import { stemmer } from 'stemmer';
import { bestBy, unique } from '../base/collections.js';
import { hashOf, mixHash } from '../base/hash.js';
import { wordLists, type WordKind } from './vocabulary.js';

/** An idea is named early, and the cost of a comparison must not grow with a long text. */
const MAX_TERMS = 80;

/** Chinese, Japanese, Korean, Thai, Lao, Khmer and Burmese do not mark off their words by spaces. */
const UNSPACED = /([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)/;

/** Plain text has only ASCII, and the punctuation, arrows and signs that English texts have too. */
const NOT_PLAIN = /[^\0-\x7f±×\u2010-\u2027\u2190-\u22ff]/;

/** A ticket is written as in #12, ABC-12, or "issue 12". */
const TICKET = /(?<=#|\b[A-Z]{2,10}-|\b(?:[Ii]ssues?|[Bb]ug|[Tt]icket)[ /])\d+\b/g;

export interface Term {
  readonly stem: string;
  /** The hash of the stem. */
  readonly hash: number;
  /** The word as the text has it. */
  readonly word: string;
  readonly kind: WordKind;
  /** Each bit stands for a language in which this is a function word. */
  readonly languages: number;
}

export interface TextTerms {
  /** The terms are in the text's order. A text with no telling word keeps the words that it has. */
  readonly terms: readonly Term[];
  /** A vague text says next to nothing, as "wip" does. */
  readonly isVague: boolean;
}

export function extractTerms(text: string): TextTerms {
  const all = wordsIn(text);
  const content = withoutEmpty(all);
  const telling = content.findIndex(({ kind }) => kind === 'telling');
  const saysMore = content.some(({ kind }, at) => kind === 'telling' && at > telling);
  // Where a text says little but its ticket, that is its idea. Any other number is one value of a setting.
  const tickets = saysMore ? null : text.match(TICKET);
  if (tickets && (telling < 0 || /^[A-Z]+$/.test(/(\w+)-\d/.exec(text)?.[1] ?? 'A')))
    return { terms: tickets.map((number) => termOf(`#${number}`)), isVague: false };
  const terms = telling >= 0 ? content.slice(telling) : content.length > 0 ? content : all;
  return { terms: terms.slice(0, MAX_TERMS), isVague: telling < 0 || all.every((term) => term === all[0]) };
}

/** Returns a key that texts with the same terms share, or null for a text with none. Keys sort by the opening words. */
export function termsKey(terms: readonly Term[]): string | null {
  if (terms.length === 0) return null;
  const opening = terms.slice(0, 4).map(({ stem }) => stem);
  return [...opening, terms.reduce((all, { hash }) => mixHash(all, hash), 0).toString(36)].join(' ');
}

/** Returns the words that say something of an idea. */
export const tellingTermsOf = (text: string): Term[] =>
  withoutEmpty(wordsIn(text)).filter(({ kind }) => kind === 'telling');

/** Returns all words but those that only hold a sentence together. A number stays, since it may be a version. */
export function searchTermsOf(text: string): Term[] {
  const words = wordsIn(text);
  const language = languageOf(words);
  return words.filter(
    ({ word, kind, languages }) => /^\d\d/.test(word) || (kind !== 'empty' && !(languages & language)),
  );
}

function wordsIn(text: string): Term[] {
  const isAscii = !/[^\0-\x7f]/.test(text);
  const spaced = (isAscii ? text : text.normalize('NFKC'))
    .replace(/([a-z]{2})(?=[A-Z])/g, '$1 ')
    .toLowerCase();
  if (isAscii || !NOT_PLAIN.test(spaced)) return spaced.match(/[a-z\d]+/g)?.map(termOf) ?? [];
  return (spaced.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).flatMap(splitUnspaced).map(termOf);
}

function withoutEmpty(words: readonly Term[]): Term[] {
  const language = languageOf(words);
  return words.filter(
    ({ kind, languages }) => (kind === 'telling' || kind === 'work') && !(languages & language),
  );
}

/**
 * Returns a bitmask of the text's languages: English, and the one with most function words in the text. One such
 * word alone is chance, as "die" and "tag" are.
 */
function languageOf(words: readonly Term[]): number {
  const known = words.filter(({ languages }) => languages !== 0);
  if (known.filter(({ languages }) => !(languages & 1)).length < 2) return 1;
  const distinct = unique(known);
  const bits = Array.from({ length: 31 }, (_, language) => 1 << language);
  const countIn = (bit: number): number =>
    Math.max(1, distinct.filter(({ languages }) => languages & bit).length);
  return 1 | bestBy(bits, countIn)!;
}

/** The same words recur in text after text, and stemming is most of the cost. */
const known = new Map<string, Term>();

/** The cache stops at more words than any language has in use. Any further ones are made up, and not worth keeping. */
const MAX_KNOWN = 200_000;

function termOf(word: string): Term {
  let term = known.get(word);
  if (!term) {
    const { kinds, languages } = wordLists();
    const stem = stemOf(word);
    const kind = word.length < 2 || /^\d/.test(word) ? 'empty' : (kinds.get(stem) ?? 'telling');
    term = { stem, hash: hashOf(stem), word, kind, languages: languages.get(word) ?? 0 };
    if (known.size < MAX_KNOWN) known.set(word, term);
  }
  return term;
}

function splitUnspaced(word: string): string[] {
  return word.split(UNSPACED).flatMap((part) => (UNSPACED.test(part) ? pairsOf(part) : part || []));
}

function pairsOf(run: string): string[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));
}

/** English words get Porter's stems. In other languages, the first five letters drop most endings. */
function stemOf(word: string): string {
  return /^#?[a-z\d]+$/.test(word) ? stemmer(word) : word.slice(0, 5);
}
