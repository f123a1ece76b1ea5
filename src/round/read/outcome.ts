// Whether an experiment helped, as logs and reports say it.
import { memoize } from '../../base/collections.js';
import type { Audit } from '../../formats.js';
import { booleanIn } from '../../parse/scalars.js';
import { clausesOf, resultIn } from './result.js';
import { byLatestStep, HELPED, NOT_HELPED, phraseBook, phrases, stateOf } from './status.js';

let book: ((written: string) => boolean | undefined) | undefined;

/** undefined where the words say neither. */
export const helpedIn = memoize(
  byLatestStep((written): boolean | undefined => {
    book ??= phraseBook([true, phrases(HELPED)], [false, phrases(NOT_HELPED)]);
    const result = resultIn(written);
    const worded = result === undefined ? book(written) : result === 'neither' ? undefined : false;
    return (
      booleanIn(written) ??
      worded ??
      (/^[✅✔✓]/u.test(written) ? true : /^[❌✖✗✘]/u.test(written) ? false : undefined)
    );
  }),
);

/** As a status, yes or a tick could mean only that it ran. */
export const helpedByStatus = (status: string): boolean | undefined =>
  booleanIn(status) !== null || /^[✅✔✓]/u.test(status) ? undefined : helpedIn(status);

const USUAL_STATUSES = { built: null, unbuilt: null };

const isUnbuilt = (status: string): boolean => stateOf(status, USUAL_STATUSES) === 'not_built';

/** Work is also discarded for never having run, as in "discard: OOM". */
const neverRan = memoize((status: string): boolean => {
  const [first = '', ...reasons] = clausesOf(status);
  const isDiscarded = helpedIn(status) === false && helpedIn(first) === false && !resultIn(status);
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

const NO_CHANGE =
  /^(no[ -]?op|unchanged|nothing( was)? changed|no (code )?changes?( (were |was )?(made|applied|needed))?)\s*($|[:,.;(—–-])/i;

/** With no change of code, these only measure. Other work, such as a flag, is a change all the same. */
const REMEASURING =
  /^(re-?(run|measure|test|check)|repeat|confirm|verif|validat|measur|profil|baseline|noise|sanity|stability|variance|control|final)/i;

/** A run that changes nothing is a measurement, and has no idea. */
export function isBaseline(written: string, outcome: string): boolean {
  // An id may stand before it, as in "OPT-11 baseline".
  const text = written.slice(0, 160).replace(/^\W*([a-z]+[-_ #]?)?\d+[a-z]?\W+/i, '');
  const remeasures = REMEASURING.test(text) && /\bno (code )?changes?\b/i.test(text);
  return (
    /^(baseline|no[ _-]?op)$/i.test(outcome) || BASELINE.test(text) || NO_CHANGE.test(text) || remeasures
  );
}

/** null where it is not known. */
export type ExperimentOutcome = Audit['experiments'][number]['outcome'];
