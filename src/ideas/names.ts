// What makes a group checkable: a name from its texts, and the words that its members share.
import { largest, sum } from '../base/collections.js';
import { keyOf } from '../base/spelling.js';
import { clip, titleOf } from '../base/words.js';
import type { Term } from './terms.js';
import { addTo, product, productWith, vectorOf } from './vectors.js';

/** Only a text with no clause at all is cut. */
const NAME_LENGTH = 200;
/** This many shared words are enough to show why a group was joined. */
const SHOWN_TERMS = 8;

export interface Description {
  /** The position of the member that is most like the others. */
  readonly central: number;
  /** The similarity is the mean over all pairs, or null for a single text. */
  readonly similarity: number | null;
  readonly terms: string[];
}

export function describeGroup(members: readonly (readonly Term[])[]): Description {
  if (members.length < 2) return { central: 0, similarity: null, terms: [] };
  const vectors = members.map(vectorOf);
  const total = vectors.reduce(addTo, new Map<number, number>());
  const likeness = vectors.map((vector) => productWith(total, vector) - product(vector, vector));

  const uses = new Map<number, { word: string; users: number; last: number }>();
  for (const [member, terms] of members.entries())
    for (const { hash, word } of terms) {
      const use = uses.get(hash | 0);
      if (!use) uses.set(hash | 0, { word, users: 1, last: member });
      else if (use.last !== member) Object.assign(use, { users: use.users + 1, last: member });
    }
  const most = largest(likeness, -Infinity);
  return {
    // Two texts are equally like each other, but for the last bit of a float.
    central: likeness.findIndex((one) => one > most - 1e-6),
    similarity: Math.round((1000 * sum(likeness)) / (members.length * (members.length - 1))) / 1000 + 0,
    terms: [...uses]
      .filter(([, { users }]) => users > 1)
      .sort(([a], [b]) => total.get(b)! - total.get(a)!)
      .slice(0, SHOWN_TERMS)
      .map(([, { word }]) => word),
  };
}

/** Makes a name of a text's opening words, up to the end of its first clause where that says enough. */
export function nameFrom(text: string): string {
  const line = text
    .trim()
    .split('\n', 1)[0]!
    .slice(0, 2 * NAME_LENGTH)
    .replace(/\s+/g, ' ');
  const clause = /^.{12,}?(?=[:;,.] | [(—–-] ?|\.?$)/.exec(line)?.[0] ?? line;
  return clause.length <= NAME_LENGTH ? clause : clip(clause, NAME_LENGTH).replace(/(?<=.{20})\s\S*…$/, '…');
}

/** A judge has chosen its name for an idea, so that is not cut at a clause. */
export const wholeNameFrom = (name: string): string => titleOf(name, NAME_LENGTH);

/** Gives each name out once. Names are compared as labels are, since they become labels. */
export function createNamer(): (wanted: string) => string {
  const [taken, tries] = [new Set<string>(), new Map<string, number>()];
  return (wanted) => {
    let [name, number] = [wanted, tries.get(keyOf(wanted)) ?? 1];
    while (taken.has(keyOf(name))) name = `${wanted} (${++number})`;
    tries.set(keyOf(wanted), number);
    taken.add(keyOf(name));
    return name;
  };
}
