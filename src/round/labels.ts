import { setOwn, unique } from '../base/collections.js';
import { isPlaceholder, keyOf, undecorated } from '../base/spelling.js';
import type { Labels } from '../formats.js';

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
