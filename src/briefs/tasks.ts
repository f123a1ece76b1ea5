// What a brief needs besides, where it is a task for an agent that remembers nothing.
import { clip } from '../base/words.js';
import type { Diagnostic } from '../formats.js';
import { yaml } from '../output/data.js';
import { candidatesOf, type Pool } from '../round/pool.js';
import { bullets, joinSections, text, yamlBlock } from './parts.js';

const ANSWER = 'Put the filled-in form in your reply, and write it to no file.';

export const planningTask = (brief: string, ...more: string[]): string =>
  joinSections(
    brief.trimEnd(),
    more,
    '## Where you work',
    `Read the code in your current folder. Change nothing, and look at nothing outside it. ${ANSWER}`,
  );

export const buildingTask = (brief: string): string =>
  joinSections(
    brief.trimEnd(),
    '## Where you work',
    `Your current folder is yours alone. Build there, touch nothing outside it, and leave your changes there, committed or not. Leave them also if they did not help, since that shows what was tried. ${ANSWER}`,
  );

/** An answer may be an agent's whole transcript. */
const MAX_QUOTED = 20_000;

/** Under a key of its own, so that it is never read as the new pool. */
export function earlierAnswer(pool: Pool, answer: string): string[] {
  const plans = candidatesOf(pool).map(({ plan }) => plan);
  const earlier = plans.length > 0 ? plans : clip(answer, MAX_QUOTED);
  return ['## What you answered before', yamlBlock([yaml({ answered_before: earlier }).trimEnd()])];
}

export function mendSections(faults: readonly Diagnostic[]): string[] {
  return [
    '## Mend your pool',
    'You have answered this brief once, and not all of that answer can be used. Write your whole pool again, without these faults:',
    bullets(faults.map(({ message }) => text(message))),
  ];
}
