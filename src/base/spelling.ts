// When two spellings name one thing, and which one a slip was meant for.
import { closest, distance } from 'fastest-levenshtein';
import { stemmer } from 'stemmer';

/** Two spellings name the same thing when their keys are equal. */
export function keyOf(spelling: string): string {
  const isDigit = (character = ''): boolean =>
    /\d/.test(character) || (character > '~' && /\p{Nd}/u.test(character));
  return spelling
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, (gap, at: number, text: string) =>
      isDigit(text[at - 1]) && isDigit(text[at + gap.length]) ? '-' : '',
    );
}

/** The same for cache, caching and cached. */
export function wordForm(spelling: string): string {
  return keyOf(spelling.normalize('NFKC').replace(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g, (word) => stemmer(word)));
}

/** Without what is only typography: emphasis, quotes, a closing mark, unseen characters and the kind of dash. */
export function undecorated(spelling: string): string {
  if (/^[a-z\d][\w ]*[a-z\d]$/i.test(spelling) || spelling.length > 1000) return spelling.trim();
  let bare = spelling
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .trim();
  for (let before = ''; before !== bare;) {
    before = bare;
    bare = bare
      .replace(/(?<=[^\s.,;:!?…。，])[\s.,;:!?…。，！？]+$/, '')
      .replace(/^([*_`~"'])(.+)\1$|^[“‘«](.+)[”’»]$/s, '$2$3')
      .replace(/(\*\*|`)([^*`]+)\1/g, '$2')
      .trim();
  }
  return bare;
}

const PLACEHOLDERS = new Set(
  `unknown, n/a, na, n.a, none, null, nil, undefined, tbd, tba, tbc, todo, fixme, to be determined, to be decided, not applicable,
  not available, not known, not sure, not specified, unsure, unclear, unspecified, undecided, no label, placeholder, same, ditto,
  unchanged, no change, as above, see above, same as above, same as before`
    .split(/,\s+/)
    .map(keyOf),
);

/** Also a pointer to the plan, which never fills in for the work, and a form's own <blank>. */
export function isPlaceholder(spelling: string): boolean {
  const key = keyOf(undecorated(spelling)).replace(/^[([](.*)[)\]]$/, '$1');
  return (
    PLACEHOLDERS.has(key) ||
    (key.startsWith('<') ? /^<[\p{L}/]*>$/u : /^[.?!…/*]*$/).test(key) ||
    /^(same)?(as|asin|asper|per|see|like|matches)(the|my)?(plan|planned|assigned|assignment)$/.test(key)
  );
}

/** The choice that is spelled most like `word`, however far off. */
export function nearest(word: string, choices: Iterable<string>): string | null {
  const byKey = new Map([...choices].map((choice) => [keyOf(choice), choice]));
  return byKey.get(closest(keyOf(word.slice(0, 200)), [...byKey.keys()])) ?? null;
}

/** The choice that `word` is likely a slip for. */
export function suggestion(word: string, choices: Iterable<string>): string | null {
  const choice = nearest(word, choices);
  if (choice === null) return null;
  const [typed, meant] = [keyOf(word.slice(0, 200)), keyOf(choice)];
  const related = typed.length > 2 && meant.length > 2 && (typed.includes(meant) || meant.includes(typed));
  return related || distance(typed, meant) <= Math.max(2, meant.length * 0.4) ? choice : null;
}

/** A pattern that matches exactly this text. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
