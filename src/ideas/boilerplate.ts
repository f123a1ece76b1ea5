// Wording that says nothing of the idea: what has the form of a template, and what many texts repeat beside their ideas.
import { tally, unique } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { tellingTermsOf } from './terms.js';
import { STORED_TEXT } from './work.js';

/** Each is taken out wherever it stands. It is sought, and so compiled, only in a text that has its mark. */
const FORMS: readonly (readonly [mark: string, form: RegExp])[] = [
  // A comment of a template or a mail address, a link's address, and a URL.
  ['<', /<!--[^]*?-->|<[^<>\s]+@[^<>\s]+>/g],
  ['](', /(?<=\])\([^)\s]*\)/g],
  ['://', /\bhttps?:\/\/\S+(?<!\/issues\/\d+)(?!\S)/g],
  // A trailer, as in Signed-off-by, and a footer that names the tool.
  ['-', /^[A-Z][a-z]+(-[A-Za-z]+)*-([Bb]y|Id|[Tt]o|on): .*/gm],
  [' ', /^\W*(Generated|Created|Made) (with|by) .*/gm],
  // A checklist below the first line, and a heading of a few words.
  [' [', /(?<=\n)\s*[-*] \[[ xX]\].*/g],
  ['# ', /^#{1,6} \S+( \S+){0,2}(?=\n)/gm],
  // The number that a merge adds to a subject.
  ['(#', / \(#\d+\)$/gm],
  // A list of tags that opens the text: in one pair of brackets or several, as hashtags, or on a line of its own.
  ['[', /^\s*(\[[^\]\n]*,[^\]\n]*\]\s*|(\[[^\]\n]{1,40}\]\s*){2,})+/g],
  ['#', /^\s*(#[a-z][\w-]*,?\s+){2,}/gi],
  [':', /^\s*\(?(tags|labels): *[\w-]+(, *[\w-]+)+\)?[.;]?\s/gi],
  // A commit's type and scope.
  [': ', /^(\w+\([^()\n]*\)|feat|fix|perf|chore|docs|style|refactor|test|build|ci)!?: /gm],
];

/** Some bots open a text with an emoji and a persona. NEAR_EMOJI is a quick test for whether a text may have an emoji. */
const PERSONA = /\p{Extended_Pictographic}\ufe0f? ?\p{L}+( \p{L}+)?: /gu;
const NEAR_EMOJI = /[\u2300-\u2bff\ud83c-\ud83e]/;

/** A part ends after a sentence, a line, a colon, or a tag in brackets. */
const PART_END = /(?<=[.!?:] |\n|^\[[^\]\n]{1,40}\])/;

/** Any later ones lie past the words that are compared. */
const MAX_PARTS = 64;

/** Two texts may share a sentence by having one idea. */
const FEWEST_SHARING = 3;

/** An opening is usually the idea, so it is stock only where at least this share of the texts have it. */
const OPENING_SHARE = 0.2;

/** To tell whether a shared part is stock wording, at most this many of the texts that have it are looked at. */
const SAMPLE = 12;

/** Stock wording is kept by the key of each part. A doubtful part is an opening that could also be the idea. */
export type Stock = ReadonlyMap<number, 'stock' | 'doubtful'>;

function partsOf(text: string): string[] {
  const bare = FORMS.reduce(
    (rest, [mark, form]) => (rest.includes(mark) ? rest.replace(form, '') : rest),
    text.slice(0, STORED_TEXT),
  );
  return (NEAR_EMOJI.test(bare) ? bare.replace(PERSONA, '') : bare)
    .split(PART_END, MAX_PARTS)
    .filter((part) => /[^\s-]/.test(part));
}

/** Figures differ from one use of a template to the next. */
const keyFor = (part: string): number => hashOf(part.toLowerCase().replace(/[\d\s.*-]+/g, ''));

/** `texts` are all of one kind, such as a round's reports, and no two are the same. */
export function stockIn(texts: readonly string[]): [number, 'stock' | 'doubtful'][] {
  if (texts.length < FEWEST_SHARING) return [];
  const keys = texts.map((text) => partsOf(text).map(keyFor));
  const counts = tally(keys.flatMap((own) => unique(own)));
  const holders = new Map<number, number[]>();
  keys.forEach((own, at) => {
    for (const key of unique(own)) {
      const sample =
        counts.get(key)! < FEWEST_SHARING ? null : (holders.get(key) ?? holders.set(key, []).get(key)!);
      if (sample && sample.length < SAMPLE) sample.push(at);
    }
  });

  return [...holders].flatMap(([key, sample]) => {
    const isCommon = counts.get(key)! >= OPENING_SHARE * texts.length;
    const votes = sample.map((at) => {
      const parts = partsOf(texts[at]!);
      const own = keys[at]!.map(
        (other) => counts.get(other)! < counts.get(key)! / 2 || counts.get(other)! < FEWEST_SHARING,
      );
      return roleOf(parts, keys[at]!.indexOf(key), own, isCommon);
    });
    const role = votes.includes('doubtful') ? 'doubtful' : 'stock';
    return 2 * votes.filter((vote) => vote === 'idea').length < sample.length ? [[key, role]] : [];
  });
}

/**
 * What everyone shares can be the idea itself. It is stock only where the text's own parts have an idea without it
 * and do not take up its words. An opening must also be a tag, or be no title and say less than what follows it.
 */
function roleOf(
  parts: readonly string[],
  at: number,
  isOwn: readonly boolean[],
  isCommon: boolean,
): 'idea' | 'stock' | 'doubtful' {
  const shared = new Set(tellingTermsOf(parts[at]!).map(({ stem }) => stem));
  const own = parts.map((part, other) => (isOwn[other] ? tellingTermsOf(part) : []));
  // One word before it is only a tag.
  const first = own.findIndex((_, last) => own.slice(0, last + 1).flat().length >= 2);
  if (first < 0) return 'idea';
  const echoed = unique(
    own
      .flat()
      .filter(({ stem }) => shared.has(stem))
      .map(({ stem }) => stem),
  ).length;
  if (echoed > 0 && 3 * echoed >= shared.size) return 'idea';
  if (first < at || shared.size === 0) return 'stock';
  if (!isCommon) return 'idea';
  if (/^(\[.*\]|\S+: )$/.test(parts[at]!.trimStart())) return 'stock';
  return shared.size < own[first]!.length && !parts[at]!.endsWith('\n') ? 'doubtful' : 'idea';
}

/** Returns the key of a doubtful opening that the text has, or null. */
export function doubtIn(text: string, stock: Stock): number | null {
  return (
    partsOf(text)
      .map(keyFor)
      .find((key) => stock.get(key) === 'doubtful') ?? null
  );
}

/** Takes the boilerplate out of a text. A text that is all boilerplate keeps it, so that it can still be compared. */
export function withoutBoilerplate(text: string, stock: Stock): string {
  const parts = partsOf(text);
  const rest = stock.size === 0 ? parts : parts.filter((part) => !stock.has(keyFor(part)));
  return (
    [rest, parts]
      .map((some) => some.join(''))
      .find((some) => /[a-z\d]/.test(some) || /[\p{L}\p{N}]/u.test(some)) ?? text.slice(0, STORED_TEXT)
  );
}

/** Takes out only what has the form of a template, for a text that is compared with no others. */
export const withoutTemplates = (text: string): string => withoutBoilerplate(text, new Map());
