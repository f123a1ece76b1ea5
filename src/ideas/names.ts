// What makes a group checkable: a name from its texts, and the words that its members share.
import { clip } from '../messages/words.js';
import { groupBy, largest, sum } from '../model/collections.js';
import { keyOf } from '../model/labels.js';
import type { Term } from './terms.js';
import { addTo, product, vectorOf, type Dictionary } from './vectors.js';

/** A name must fit in a column of a table.*/
const NAME_LENGTH = 44;
/** Enough to see why a group was joined. */
const SHOWN_TERMS = 8;

export interface Description {
  /** The member that is most like the others. */
  readonly central: number;
  /** The mean over all pairs. null for one text. */
  readonly similarity: number | null;
  readonly terms: string[];
}

export function described(members: readonly (readonly Term[])[]): Description {
  if (members.length < 2) return { central: 0, similarity: null, terms: [] };
  const dictionary: Dictionary = new Map();
  const vectors = members.map((terms) =>
    vectorOf(
      terms.map(({ stem }) => stem),
      dictionary,
    ),
  );
  const total = vectors.reduce(addTo, new Map<number, number>());
  const likeness = vectors.map(
    (vector) => product(total, vector) - sum(vector.weights.map((weight) => weight ** 2)),
  );

  const uses = members.flatMap((terms) =>
    [...groupBy(terms, ({ stem }) => stem).values()].map(([first]) => first!),
  );
  const weightOf = ([term]: readonly Term[]): number => total.get(dictionary.get(term!.stem)!)!;
  const shared = [...groupBy(uses, ({ stem }) => stem).values()].filter((users) => users.length > 1);
  return {
    central: likeness.indexOf(largest(likeness, -Infinity)),
    similarity: Math.round((1000 * sum(likeness)) / (members.length * (members.length - 1))) / 1000 + 0,
    terms: shared
      .sort((a, b) => weightOf(b) - weightOf(a))
      .slice(0, SHOWN_TERMS)
      .map(([term]) => term!.word),
  };
}

/** A text's opening words, up to the end of its first clause where that says enough. */
export function nameFrom(text: string): string {
  const line = text.trim().split('\n', 1)[0]!.slice(0, 200).replace(/\s+/g, ' ');
  const clause = /^.{12,}?(?=[:;,.] | [(—–-] ?|\.?$)/.exec(line)?.[0] ?? line;
  return clause.length <= NAME_LENGTH ? clause : clip(clause, NAME_LENGTH).replace(/(?<=.{20})\s\S*…$/, '…');
}

/** Gives each name out once. Names are compared as labels are, since they become labels. */
export function namer(): (wanted: string) => string {
  const [taken, tries] = [new Set<string>(), new Map<string, number>()];
  return (wanted) => {
    let [name, number] = [wanted, tries.get(keyOf(wanted)) ?? 1];
    while (taken.has(keyOf(name))) name = `${wanted} (${++number})`;
    tries.set(keyOf(wanted), number);
    taken.add(keyOf(name));
    return name;
  };
}
