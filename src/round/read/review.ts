import { isPlaceholder, undecorated } from '../../base/spelling.js';
import { decoded } from '../../parse/encoded.js';
import type { Field } from '../../parse/field.js';
import { booleanIn } from '../../parse/scalars.js';
import type { Agenda } from '../agenda.js';
import { aboutAgents } from './agent-messages.js';
import { stateOf } from './status.js';

type Verdict = 'passed' | 'rejected' | 'unclear' | null;

const PASSING = /^(pass(ed)?|accept(ed)?|approved?|ok|go|proceed|build|keep|lgtm)$/i;
const FAILING =
  /^(fail(ed)?|reject(ed)?|denied|declined|no[ _-]go|do not (build|proceed)|not[ _-](passed|approved|accepted|recommended))\b/i;

/** "None identified" and "No fatal flaws", but not "No tests" or "None of it works". */
const NO_FLAW = new RegExp(
  `^(none|nothing|nil|(no|there (are|is) no)( \\w+){0,2}? (flaws?|issues?|problems?|concerns?|blockers?))` +
    `( (was|were|is|are|that|i|we|can|could|have|has|been|identified|found|find|noted|known|seen|see|observed|detected|apparent|obvious|fatal|major|significant|so|far|yet|at|all|this|time|stage))*` +
    `\\s*($|[.;!(—–-](?!.*\\b(but|except|however)\\b))`,
  'i',
);

function verdictIn(value: unknown): Verdict {
  if (value == null || value === '') return null;
  const word = typeof value === 'string' ? undecorated(value) : '';
  const answer = booleanIn(word || value) ?? (PASSING.test(word) ? true : FAILING.test(word) ? false : null);
  return answer === null ? 'unclear' : answer ? 'passed' : 'rejected';
}

/** For a key that may hold any remark, where only a plain verdict counts. */
function plainVerdictIn(value: unknown): Verdict {
  const verdict = typeof value === 'number' ? null : verdictIn(value);
  return verdict === 'unclear' ? null : verdict;
}

/** A verdict in words that is no plain yes is no pass. A number is a score. */
function wordedVerdictIn(value: unknown): Verdict {
  return typeof value === 'number' ? null : verdictIn(value);
}

/** A word that means failure in a report means it here too. */
function statusIn(value: unknown, agenda: Agenda): Verdict {
  return typeof value === 'string' && stateOf(value, agenda) === 'not_built'
    ? 'rejected'
    : plainVerdictIn(value);
}

function flawsIn(value: unknown): Verdict {
  const isFlaw = (flaw: unknown): boolean =>
    flaw != null &&
    booleanIn(flaw) !== false &&
    !(
      typeof flaw === 'string' &&
      (isPlaceholder(flaw) || flaw.trim() === '[]' || NO_FLAW.test(undecorated(flaw.slice(0, 500))))
    );
  return [value].flat().some(isFlaw) ? 'rejected' : null;
}

/** The ways to give a verdict, in `review` or beside the id. */
const WORDINGS = Object.entries<(value: unknown, agenda: Agenda) => Verdict>({
  passed: verdictIn,
  pass: wordedVerdictIn,
  approved: verdictIn,
  accepted: verdictIn,
  verdict: wordedVerdictIn,
  decision: wordedVerdictIn,
  status: statusIn,
  success: (value) => (booleanIn(value) === false ? 'rejected' : null),
  review: plainVerdictIn,
  rejected: flawsIn,
  fatal_flaws: flawsIn,
  fatal_flaw: flawsIn,
});

/** Most candidates have these keys only, and are spared the search for a verdict. */
const NO_VERDICT = new Set(['id', 'title', 'summary', 'quality', 'labels']);

/** Any rejection rejects, and so does a verdict that cannot be understood. */
export function isRejected(candidate: Field, id: string, agenda: Agenda): boolean {
  const review = decoded(candidate.get('review'));
  let [passed, rejected] = [false, false];
  for (const holder of !review
    ? [candidate]
    : review.isList
      ? [candidate, ...review.children()]
      : [candidate, review]) {
    if (holder.isMap && Object.keys(holder.value as object).every((key) => NO_VERDICT.has(key))) continue;
    for (const [key, read] of WORDINGS) {
      const field = holder.get(key);
      const verdict = field ? read(field.value, agenda) : null;
      if (!field || verdict === null) continue;
      if (verdict === 'unclear') field.report(aboutAgents.unclear_review(id));
      else if (holder !== review || key !== 'passed' || typeof field.value !== 'boolean')
        field.reportKey(aboutAgents.rejection_wording(key));
      if (verdict === 'passed') passed = true;
      else rejected = true;
    }
  }
  if (rejected || passed || !agenda.requiresReview) return rejected;
  (review ?? candidate).report(aboutAgents.no_review(id));
  return true;
}
