// What a result only guesses, and how to settle it.
import type { Conflict, UnsurePair } from '../model/formats.js';
import { titleOf } from './ideas.js';
import { quote } from './words.js';

export const UNSURE_TITLE = 'Unsure: one idea, or two?';

/** "Healthy: …" becomes "Probably healthy: …". A result of an earlier release does not say, and stands as it is. */
export function hedged(sentence: string, { sure = true }: { sure?: boolean }): string {
  return sure ? sentence : `Probably ${sentence.charAt(0).toLowerCase()}${sentence.slice(1)}`;
}

export function unsureLine(
  { a, b, joined }: UnsurePair,
  textOf: (name: string) => string | undefined,
): string {
  const named = (name: string): string => {
    const text = textOf(name);
    return text === undefined ? name : `${name} ${quote(titleOf(text), 70)}`;
  };
  return `${joined ? 'Joined' : 'Kept apart'}: ${named(a)} and ${named(b)}.`;
}

export function howToSettle({ sure = true }: { sure?: boolean }): string[] {
  return sure
    ? []
    : [
        "That rests on a guess from words. To settle it, add --judge 'claude -p', or another model's command.",
      ];
}

export function conflictLine({ a, b, file }: Conflict): string {
  return `${a} and ${b} rewrite the same lines of ${file}.`;
}
