// Agents whose texts say much the same: cosine similarity over IDF-weighted stems, joined into groups.
import { finding, type Finding } from '../messages/diagnostics.js';
import { groupBy, sum, tally } from '../model/collections.js';
import type { Twins } from '../model/formats.js';
import { byText } from '../model/order.js';
import { termsOf } from './terms.js';

/** Every pair may share a word, so the work grows with the square of this, and no further. */
export const MAX_TEXTS = 500;

const SHOWN_TERMS = 8;

interface Text {
  readonly agent: string;
  /** From each stem to the word that stands for it. */
  readonly words: ReadonlyMap<string, string>;
}

export function findTwins(
  written: readonly { agent: string; text: string }[],
  threshold: number | null,
): { twins: Twins[]; findings: Finding[] } {
  const present = written.filter(({ text }) => text !== '');
  if (threshold === null || present.length < 2) return { twins: [], findings: [] };
  if (present.length > MAX_TEXTS)
    return { twins: [], findings: [finding('twins_skipped', present.length, MAX_TEXTS)] };

  const texts = present.map(({ agent, text }): Text => ({
    agent,
    words: new Map(termsOf(text).map(({ stem, word }) => [stem, word])),
  }));
  const frequency = tally(texts.flatMap(({ words }) => [...words.keys()]));
  // The 1 keeps a word that every agent uses from weighing nothing, or a total collapse would go unseen.
  const weight = (stem: string): number => 1 + Math.log((1 + texts.length) / (1 + frequency.get(stem)!));

  const links = similarPairs(texts, weight, threshold);
  const parent = texts.map((_, index) => index);
  const root = (index: number): number =>
    parent[index] === index ? index : (parent[index] = root(parent[index]!));
  for (const { a, b } of links) parent[root(b)] = root(a);

  const members = groupBy(texts.keys(), root);
  const twins = [...groupBy(links, ({ a }) => root(a))].map(([group, joins]): Twins => {
    const alike = members.get(group)!.map((index) => texts[index]!);
    const similarity = sum(joins.map((join) => join.similarity)) / joins.length;
    return {
      agents: alike.map(({ agent }) => agent).sort(byText),
      similarity: Math.round(similarity * 1000) / 1000,
      terms: sharedWords(alike, weight),
    };
  });
  return {
    twins: twins.sort((a, b) => b.agents.length - a.agents.length || byText(a.agents[0]!, b.agents[0]!)),
    findings: [],
  };
}

function similarPairs(
  texts: readonly Text[],
  weight: (stem: string) => number,
  threshold: number,
): { a: number; b: number; similarity: number }[] {
  const lengths = texts.map(({ words }) =>
    Math.sqrt(sum([...words.keys()].map((stem) => weight(stem) ** 2))),
  );
  const earlier = new Map<string, number[]>();
  return texts.flatMap(({ words }, b) => {
    const products = new Float64Array(b);
    for (const stem of words.keys()) {
      const [square, users] = [weight(stem) ** 2, earlier.get(stem) ?? []];
      for (const a of users) products[a]! += square;
      users.push(b);
      earlier.set(stem, users);
    }
    return Array.from(products, (product, a) => ({
      a,
      b,
      similarity: product / (lengths[a]! * lengths[b]!),
    })).filter(({ similarity }) => similarity >= threshold - 1e-9);
  });
}

/** The words that most of a group uses, and of those the rarest elsewhere. Numbers explain little. */
function sharedWords(group: readonly Text[], weight: (stem: string) => number): string[] {
  const wordOf = (stem: string): string => group.find(({ words }) => words.has(stem))!.words.get(stem)!;
  const isNumber = (stem: string): number => Number(/^\d/.test(stem));
  return [...tally(group.flatMap(({ words }) => [...words.keys()]))]
    .filter(([, users]) => users > 1)
    .sort(([a, usersA], [b, usersB]) => isNumber(a) - isNumber(b) || usersB - usersA || weight(b) - weight(a))
    .slice(0, SHOWN_TERMS)
    .map(([stem]) => wordOf(stem));
}
