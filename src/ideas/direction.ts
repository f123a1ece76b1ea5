// Which way a plan changes its thing. Opposite changes are one idea within a round, but one's failure says nothing of the other.
import { withoutBoilerplate } from './boilerplate.js';
import type { Sameness } from './sameness.js';
import { wordsIn } from './terms.js';
import { wordLists, type Direction } from './vocabulary.js';

/** As in "from 4 to 8" and "4→8". */
const STEP =
  /(\d[\d,_]*(?:\.\d+)?(?:e-?\d+)?) ?([a-z%]{0,3}) ?(?:to|→|->|=>) ?(\d[\d,_]*(?:\.\d+)?(?:e-?\d+)?) ?\2\b/i;

/** By the first sentence, since the rest may tell of the result. null where it does not say. */
function directionOf(text: string): Direction | null {
  const [opening = ''] = text.split(/(?<=\S{2}[.;!] |\n)/, 1);
  const { directions } = wordLists();
  const named = wordsIn(opening)
    .map(({ stem }) => directions.get(stem))
    .find(Boolean);
  const [, from, , to] = STEP.exec(opening) ?? [];
  const [before, after] = [from, to].map((number) => Number(number?.replace(/[,_]/g, '')));
  return named ?? (before! < after! ? 'up' : before! > after! ? 'down' : null);
}

/** A plan that names no direction builds something, and so is the opposite of removing it. */
export function areOpposite({ stock }: Sameness, ...texts: readonly [string, string]): boolean {
  const both = texts.map((text) => directionOf(withoutBoilerplate(text, stock)));
  const has = (...directions: (Direction | null)[]): boolean => both.some((one) => directions.includes(one));
  return (has('down', 'remove') && has('up', 'add')) || (has('remove') && has(null));
}
