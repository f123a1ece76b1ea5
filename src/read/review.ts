import { finding } from '../messages/diagnostics.js';
import { isPlaceholder } from '../model/labels.js';
import type { Field } from './field.js';
import { booleanIn } from './scalars.js';

type Verdict = 'passed' | 'rejected' | 'unclear' | null;

const PASSING = /^(pass(ed)?|accept(ed)?|approved?|ok)$/i;
const FAILING = /^(fail(ed)?|reject(ed)?|denied|declined|not[ _-](passed|approved|accepted))\b/i;

function verdictIn(value: unknown): Verdict {
  if (value == null || value === '') return null;
  const word = typeof value === 'string' ? value.trim() : '';
  const answer = booleanIn(value) ?? (PASSING.test(word) ? true : FAILING.test(word) ? false : null);
  return answer === null ? 'unclear' : answer ? 'passed' : 'rejected';
}

/** For a key that may hold any reportAt, where only a plain verdict counts. */
function plainVerdictIn(value: unknown): Verdict {
  const verdict = typeof value === 'number' ? null : verdictIn(value);
  return verdict === 'unclear' ? null : verdict;
}

function flawsIn(value: unknown): Verdict {
  const isFlaw = (flaw: unknown): boolean =>
    flaw != null &&
    booleanIn(flaw) !== false &&
    !(typeof flaw === 'string' && isPlaceholder(flaw.replace(/\.$/, '')));
  return [value].flat().some(isFlaw) ? 'rejected' : null;
}

/** The ways to give a verdict, in `review` or beside the id. */
const WORDINGS = Object.entries<(value: unknown) => Verdict>({
  passed: verdictIn,
  pass: plainVerdictIn,
  approved: verdictIn,
  accepted: verdictIn,
  verdict: plainVerdictIn,
  decision: plainVerdictIn,
  status: plainVerdictIn,
  review: plainVerdictIn,
  rejected: flawsIn,
  fatal_flaws: flawsIn,
  fatal_flaw: flawsIn,
});

/** Most candidates have these keys only, and are spared the search for a verdict. */
const NO_VERDICT = new Set(['id', 'title', 'summary', 'quality', 'labels']);

/** Any rejection rejects, and so does a verdict that cannot be understood. */
export function isRejected(candidate: Field, id: string, reviewRequired: boolean): boolean {
  const review = candidate.get('review');
  let [passed, rejected] = [false, false];
  for (const holder of !review
    ? [candidate]
    : review.isList
      ? [candidate, ...review.children()]
      : [candidate, review]) {
    if (holder.isMap && Object.keys(holder.value as object).every((key) => NO_VERDICT.has(key))) continue;
    for (const [key, read] of WORDINGS) {
      const field = holder.get(key);
      const verdict = field ? read(field.value) : null;
      if (!field || verdict === null) continue;
      if (verdict === 'unclear') field.report(finding('unclear_review', id));
      else if (holder !== review || key !== 'passed' || typeof field.value !== 'boolean')
        field.reportKey(finding('rejection_wording', key));
      if (verdict === 'passed') passed = true;
      else rejected = true;
    }
  }
  if (rejected || passed || !reviewRequired) return rejected;
  (review ?? candidate).report(finding('no_review', id));
  return true;
}
