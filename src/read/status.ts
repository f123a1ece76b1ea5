// What a status says of the work. Its first word or phrase decides, in any of its forms.
import type { Agenda } from '../model/agenda.js';
import { keyOf, wordForm } from '../model/labels.js';
import type { Lookup } from './authorship.js';
import { booleanIn } from './scalars.js';

export type State = 'built' | 'not_built' | 'unfinished';

const NOT_BUILT = `failed, failure, error, crash, timeout, timed out, aborted, cancelled, cancellation, skipped, killed, terminated,
  interrupted, abandoned, gave up, exception, fatal, broken, oom, out of memory, unsuccessful, unable, cannot, can't, could not,
  couldn't, did not, didn't, refused, unbuilt, nothing, no, false, not built, not implemented, not done, not completed,
  not successful, not attempted, not run, success false`;

const UNFINISHED = `planned, pending, running, in progress, wip, work in progress, working, ongoing, started, queued, waiting,
  blocked, stuck, paused, on hold, todo, to do, draft, incomplete, unfinished, not started, not finished, not yet, still`;

const BUILT = `completed, done, finished, success, successful, succeeded, ok, okay, built, implemented, passed, merged, shipped,
  ready, true, yes, keep, kept, discard, error free, no error, no failure, no issue, no improvement, no gain, not helped, not kept, not improved, did not help, didn't help,
  did not improve, didn't improve`;

function stemsOf(status: string): string[] {
  const words = status
    .slice(0, 200)
    .normalize('NFKC')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.map(wordForm) ?? [];
}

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
  const known = new Map<string, Meaning | undefined>();
  const longestIn = (status: string): Meaning | undefined => {
    const stems = stemsOf(status);
    const openings = stems.map((_, dropped) => stems.slice(0, stems.length - dropped).join(''));
    return [keyOf(status), ...openings]
      .map((opening) => book.get(opening))
      .find((meaning) => meaning !== undefined);
  };
  return (status) => (known.has(status) ? known : known.set(status, longestIn(status))).get(status);
}

export const phrases = (list: string): string[] => list.split(/,\s+/);

const books = new WeakMap<object, (status: string) => State | undefined>();

/** undefined for a status that neither we nor the agenda know. The agenda's lists replace ours. */
export function stateOf(status: string, agenda: Pick<Agenda, 'built' | 'unbuilt'>): State | undefined {
  let book = books.get(agenda);
  if (!book) {
    book = phraseBook<State>(
      ['built', agenda.built ? [] : phrases(BUILT)],
      ['unfinished', phrases(UNFINISHED)],
      ['not_built', agenda.unbuilt ?? phrases(NOT_BUILT)],
      ['built', agenda.built ?? []],
    );
    books.set(agenda, book);
  }
  return book(status);
}

/** As in success: false, beside or in place of a status. */
export function saysFailed(lookup: Lookup): boolean {
  return ['success', 'succeeded', 'successful', 'ok', 'built'].some(
    (key) => booleanIn(lookup(key)?.value) === false,
  );
}
