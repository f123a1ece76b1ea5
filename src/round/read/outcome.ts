// Whether an experiment helped, as logs and reports say it.
import { remembering } from '../../base/collections.js';
import type { Audit } from '../../formats.js';
import { booleanIn } from '../../parse/scalars.js';
import { clausesOf, resultIn } from './result.js';
import { phraseBook, phrases, stateOf } from './status.js';

const HELPED = 'helped, keep, kept, improved, improvement, better, accepted, adopted, merged';
const NOT_HELPED = 'discard, rejected, reverted, regressed, regression, not kept';

let book: ((written: string) => boolean | undefined) | undefined;

/** undefined where the words say neither. */
export function helpedIn(written: string): boolean | undefined {
  book ??= remembering(phraseBook([true, phrases(HELPED)], [false, phrases(NOT_HELPED)]));
  const result = resultIn(written);
  const worded = result === undefined ? book(written) : result === 'neither' ? undefined : false;
  return (
    booleanIn(written) ??
    worded ??
    (/^[✅✔✓]/u.test(written) ? true : /^[❌✖✗✘]/u.test(written) ? false : undefined)
  );
}

const USUAL_STATUSES = { built: null, unbuilt: null };

/** In a log, work that failed its checks was never measured. */
const isUnbuilt = (status: string): boolean =>
  stateOf(status, USUAL_STATUSES) === 'not_built' || /^\W*(checks?|tests?|lint)[\s_-]*fail/i.test(status);

/** Work is also discarded for never having run, as in "discard: OOM". */
const neverRan = remembering((status: string): boolean => {
  const [first = '', ...reasons] = clausesOf(status);
  const isDiscarded = helpedIn(status) === false && !resultIn(status);
  return isUnbuilt(status) || (isDiscarded && [first.replace(/^\S+/, ''), ...reasons].some(isUnbuilt));
});

/** Under a name such as "status", true and false could mean that it ran, and so say nothing. */
export function outcomeIn(written: string, column: string, status: string): ExperimentOutcome {
  const isYesOrNo = booleanIn(written) !== null;
  if ([isYesOrNo ? '' : written, status].some(neverRan)) return 'not_built';
  if (stateOf(status, USUAL_STATUSES) === 'unfinished') return null;
  const helped = isYesOrNo && /^(status|state|result)$/i.test(column) ? undefined : helpedIn(written);
  return helped === undefined ? null : helped ? 'helped' : 'not_helped';
}

const MEASURING = '(run|measurement|benchmark|check)s?';

/** It opens by naming itself so. "Baseline subtraction" is an idea. */
const BASELINE = new RegExp(
  `^((clean|new|fresh|initial|final|establish|measure|record|re-?run|the|a) ){0,3}(baseline( ${MEASURING})?|(confirmation|verification|control) ${MEASURING})\\s*($|[:,.;(—–=-]|(with|after|before|on|for|at|of|across)\\b)`,
  'i',
);

/** A run that changes nothing is a measurement, and has no idea. */
export function isBaseline(text: string, outcome: string): boolean {
  return (
    /^baseline$/i.test(outcome) || BASELINE.test(text) || /\bno code changes?\b/i.test(text.slice(0, 120))
  );
}

/** null where it is not known. */
export type ExperimentOutcome = Audit['experiments'][number]['outcome'];
