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

const PLACEHOLDERS = new Set(['', 'unknown', 'n/a', 'none', 'null', 'tbd', 'asplanned', 'sameasplanned']);

export function isPlaceholder(spelling: string): boolean {
  return PLACEHOLDERS.has(keyOf(spelling));
}

/** The label that a spelling stands for: the agenda's spelling where it has one. */
export function labelOf(axis: Vocabulary, spelling: string): Label {
  const declared = axis.declared.get(spelling) ?? axis.declared.get(keyOf(spelling));
  return declared ?? (isPlaceholder(spelling) ? null : spelling.trim());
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
