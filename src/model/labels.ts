import { stemmer } from 'stemmer';
import { closest, distance } from 'fastest-levenshtein';
import { setOwn, unique } from './collections.js';
import type { Labels } from './formats.js';

/** A plan's category on one axis. null is unknown, which is not a category. */
export type Label = string | null;

/** One label for each axis, in the agenda's order. */
export type LabelRow = readonly Label[];

/** The words that an axis knows. */
export interface Vocabulary {
  readonly name: string;
  /** null where the axis takes any label. */
  readonly categories: ReadonlySet<string> | null;
  /** From each spelling that the agenda declares, and from its key, to the category. */
  readonly declared: ReadonlyMap<string, string>;
}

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

/** The label that a spelling stands for: the agenda's spelling where it has one. */
export function labelOf({ declared }: Vocabulary, spelling: string): Label {
  const known = declared.get(spelling) ?? declared.get(keyOf(spelling));
  if (known !== undefined) return known;
  const bare = undecorated(spelling);
  return declared.get(keyOf(bare)) ?? (isPlaceholder(bare) ? null : bare);
}

export function isUnlisted(axis: Vocabulary, label: string): boolean {
  return axis.categories !== null && !axis.categories.has(label);
}

/**
 * Settles on one spelling for each category: from the first group that has it, and there the
 * lowest by code unit, so that the order of the files does not matter.
 */
export function oneSpelling(...groups: Iterable<Label>[]): (label: Label) => Label {
  const byKey = new Map<string, string>();
  const chosen = new Map<Label, Label>();
  for (const group of groups) {
    for (const spelling of unique(group)
      .filter((label) => label !== null)
      .sort()) {
      const key = keyOf(spelling);
      if (!byKey.has(key)) byKey.set(key, spelling);
      chosen.set(spelling, byKey.get(key)!);
    }
  }
  return (label) => chosen.get(label) ?? null;
}

export function byAxis(axes: readonly Vocabulary[], row: LabelRow): Labels {
  const labels: Labels = {};
  axes.forEach((axis, index) => setOwn(labels, axis.name, row[index] ?? null));
  return labels;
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
