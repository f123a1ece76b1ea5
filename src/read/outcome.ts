// Whether an experiment helped, as logs and reports say it.
import type { ExperimentOutcome } from '../model/experiment.js';
import { booleanIn } from './scalars.js';
import { phraseBook, phrases, stateOf } from './status.js';

const book = phraseBook<boolean>(
  [true, phrases('helped, keep, kept, improved, improvement, better, accepted, adopted, merged')],
  [
    false,
    phrases(`discard, rejected, reverted, worse, regressed, regression, not helped, did not help, didn't help, not kept,
      not improved, no improvement, no gain`),
  ],
);

/** undefined where the words say neither. */
export function helpedIn(written: string): boolean | undefined {
  return booleanIn(written) ?? book(written);
}

const USUAL_STATUSES = { built: null, unbuilt: null };

/** Under a name such as "status", true and false could mean that it ran, and so say nothing. */
export function outcomeIn(written: string, column: string, status: string): ExperimentOutcome {
  const isYesOrNo = booleanIn(written) !== null;
  if ([isYesOrNo ? '' : written, status].some((word) => stateOf(word, USUAL_STATUSES) === 'not_built'))
    return 'not_built';
  if (stateOf(status, USUAL_STATUSES) === 'unfinished') return null;
  const helped = isYesOrNo && /^(status|state|result)$/i.test(column) ? undefined : helpedIn(written);
  return helped === undefined ? null : helped ? 'helped' : 'not_helped';
}
