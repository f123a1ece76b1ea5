// What a result only guesses, and how to settle it.
import type { Allocation, Audit, Conflict, Measurement, UnsurePair } from '../model/formats.js';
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

/** By hand only where the result holds the whole texts. */
export function settlingWays({ format }: Audit | Measurement | Allocation): string {
  const byModel = "add --ideas ideas.yaml --judge 'claude -p', and your own model settles it once";
  return format === 'cohort/allocation'
    ? `To be sure, ${byModel}.`
    : `To be sure, ${byModel}. Or write that file with --format ideas, and correct it yourself.`;
}

export function howToSettle(result: Audit | Measurement | Allocation): string[] {
  return result.sure === false ? [`That rests on a guess. ${settlingWays(result)}`] : [];
}

export function conflictLine({ a, b, file }: Conflict): string {
  return `${a} and ${b} rewrite the same lines of ${file}.`;
}
