// What a status says of the work, in a report or in a log. Its first word or phrase decides, in any of its forms,
// unless it speaks of the result or tells of a later step.
import { memoize } from '../../base/collections.js';
import { keyOf, wordForm } from '../../base/spelling.js';
import { booleanIn } from '../../parse/scalars.js';
import type { Agenda } from '../agenda.js';
import type { Lookup } from './authorship.js';
import { clausesOf, resultIn } from './result.js';

export type State = 'built' | 'not_built' | 'unfinished';

const NOT_BUILT = `failed, failure, error, crash, timeout, timed out, aborted, cancelled, cancellation, skipped, killed, terminated,
  interrupted, abandoned, gave up, exception, fatal, broken, oom, out of memory, unsuccessful, unable, cannot, can't, could not,
  couldn't, did not, didn't, refused, unbuilt, nothing, no, false, not built, not implemented, not done, not completed,
  not successful, not attempted, not run, success false, build failed, compile error, compilation failed, rate limited,
  ratelimited, throttled, quota, over budget, out of budget, out of time, out of tokens, max turns, permission denied, unauthorized`;

const UNFINISHED = `planned, pending, running, in progress, wip, work in progress, working, ongoing, started, queued, waiting,
  blocked, stuck, paused, on hold, todo, to do, draft, incomplete, unfinished, not started, not finished, not yet, still`;

export const HELPED = 'helped, keep, kept, improved, improvement, better, accepted, adopted, merged';
export const NOT_HELPED = 'discard, rejected, reverted, rolled back, regressed, regression, not kept';

const CHECK =
  '(?:tests?|checks?|lint\\w*|ci|build|type ?check\\w*|compil\\w+|validation|verification|benchmarks?|suite)';

/**
 * Work that fails its checks, or runs into a limit, was never measured: "unit tests failed", "breaks the
 * build", "usage limit reached".
 */
const FAILED_CHECK = new RegExp(
  `^(?!no |0 |zero |none )(?:\\w+ ){0,2}(?:${CHECK} (?:are |is |still |now )?(?:fail\\w*|broke\\w*|errors?|red|(?:do|does|did) ?no?t pass|not passing)|(?:failing|fails|failed|breaks?|broke) (?:the |\\d+ )?${CHECK}|(?:limit|budget|quota) (?:reached|exceeded|exhausted|hit))\\b`,
);

const BUILT = `completed, done, finished, success, successful, succeeded, ok, okay, built, implemented, passed, merged, shipped,
  ready, true, yes, error free, ${HELPED}, ${NOT_HELPED}`;

const stemsOf = (status: string): string[] =>
  clausesOf(status).flatMap((clause) => clause.split(' ').map(wordForm));

/** From each phrase to what it means. A later list wins. */
export function phraseBook<Meaning>(
  ...lists: (readonly [Meaning, readonly string[]])[]
): (status: string) => Meaning | undefined {
  const book = new Map(
    lists.flatMap(([meaning, phrases]) =>
      phrases.flatMap((phrase) =>
        [stemsOf(phrase).join(''), keyOf(phrase)].map((key) => [key, meaning] as const),
      ),
    ),
  );
  return (status) => {
    const stems = stemsOf(status);
    const openings = stems.map((_, dropped) => stems.slice(0, stems.length - dropped).join(''));
    return [keyOf(status), ...openings]
      .map((opening) => book.get(opening))
      .find((meaning) => meaning !== undefined);
  };
}

/** As in "improved but reverted". The last step that means anything decides. */
export function byLatestStep<Meaning>(
  meaningOf: (step: string) => Meaning | undefined,
): (status: string) => Meaning | undefined {
  return (status) =>
    status
      .slice(0, 200)
      .split(/[\s_,-](?:but|then)[\s_-]+(?:then )?(?:(?:it|was|later) )*/i)
      .map(meaningOf)
      .findLast((meaning) => meaning !== undefined);
}

export const phrases = (list: string): string[] => list.split(/,\s+/);

const books = new WeakMap<object, (status: string) => State | undefined>();

/** undefined for a status that neither we nor the agenda know. The agenda's lists replace ours. */
export function stateOf(status: string, agenda: Pick<Agenda, 'built' | 'unbuilt'>): State | undefined {
  return (books.get(agenda) ?? books.set(agenda, memoize(statesUnder(agenda))).get(agenda)!)(status);
}

function statesUnder({
  built,
  unbuilt,
}: Pick<Agenda, 'built' | 'unbuilt'>): (status: string) => State | undefined {
  const book = phraseBook<State>(
    ['built', built ? [] : phrases(BUILT)],
    ['unfinished', phrases(UNFINISHED)],
    ['not_built', unbuilt ?? phrases(NOT_BUILT)],
    ['built', built ?? []],
  );
  const listedResults = phraseBook<State>(['not_built', unbuilt?.filter(resultIn) ?? []]);
  return byLatestStep((step) => {
    const state = book(step);
    if (
      !resultIn(step) &&
      clausesOf(step).some((clause, at) => (at === 0 || state === 'built') && FAILED_CHECK.test(clause))
    )
      return 'not_built';
    if (state === 'built' || !resultIn(step)) return state;
    return listedResults(step) ?? (built ? undefined : 'built');
  });
}

/** As in success: false, beside or in place of a status. */
export function saysFailed(lookup: Lookup): boolean {
  return ['success', 'succeeded', 'successful', 'ok', 'built'].some(
    (key) => booleanIn(lookup(key)?.value) === false,
  );
}
