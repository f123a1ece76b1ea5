// The best and the worst that an axis's unknown labels could turn out to be.
import { groupBy, sum, tally, unique } from '../base/collections.js';
import { wordForm } from '../base/spelling.js';
import type { Axis } from './agenda.js';
import { spreadEvenly } from './concentration.js';
import { isUnlisted, type Label } from './labels.js';

/** The most agents that a category may hold. null stands for a category that nobody has named yet. */
export type Room = (category: Label) => number;

export interface Case {
  /** The counts once every unknown label has turned out this way. */
  readonly counts: (labels: readonly Label[]) => number[];
  /** Whether every category then stays within its room. */
  readonly fits: (labels: readonly Label[], room: Room) => boolean;
}

/** The unknown spread over the listed and reported categories, or each take a new one where none are listed. */
export function bestCase({ categories }: Axis, reported: readonly string[] = []): Case {
  const available = categories && unique([...categories, ...reported]);
  return {
    counts(labels) {
      const known = tally(labels);
      const unknown = labels.length - sum(known.values());
      if (!available) return [...known.values(), ...new Array<number>(unknown).fill(1)];
      return spreadEvenly(
        available.map((category) => known.get(category) ?? 0),
        unknown,
      );
    },
    fits: (labels, room) =>
      [...tally(labels)].every(([category, count]) => count <= room(category)) &&
      (!available || sum(available.map(room)) >= labels.length),
  };
}

/**
 * The unknown all join one category, and so do unlisted labels, which may be other names for it.
 * Where agents choose their own words, the forms of one word are one category.
 */
export function worstCase(axis: Axis): Case {
  const formOf = axis.categories || axis.from === 'text' ? (label: string): string => label : wordForm;
  const settle = (labels: readonly Label[]): { groups: string[][]; open: number } => {
    const sure = labels.filter((label): label is string => label !== null && !isUnlisted(axis, label));
    const forms = new Map(unique(sure).map((label) => [label, formOf(label)]));
    return {
      groups: [...groupBy(sure, (label) => forms.get(label)).values()],
      open: labels.length - sure.length,
    };
  };
  return {
    counts(labels) {
      const { groups, open } = settle(labels);
      const [top = 0, ...rest] = groups.map((group) => group.length).sort((a, b) => b - a);
      return [top + open, ...rest];
    },
    fits(labels, room) {
      const { groups, open } = settle(labels);
      const empty = axis.categories ? [...axis.categories] : [...axis.caps.keys(), null];
      return (
        bestCase(
          axis,
          labels.flatMap((label) => label ?? []),
        ).fits(labels, room) &&
        groups.every((group) => unique(group).every((category) => group.length + open <= room(category))) &&
        empty.every((category) => open <= room(category))
      );
    },
  };
}
