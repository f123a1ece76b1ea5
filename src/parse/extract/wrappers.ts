// An answer in some other JSON than a vendor's own, as users' scripts and gateways wrap it.
import type { Field } from '../field.js';
import { errorIn, textAt } from './run.js';

/** Where an answer may be, most specific first. */
const ANSWER_KEYS =
  'structured_output result response output_text output choices candidates message content parts item part text'.split(
    ' ',
  );

/** Keys that a wrapper has and a report would not. */
const MARKS = ['object', 'is_error', 'stats', 'role', 'item', 'structured_output'];

const NO_ANSWER = /reasoning|thinking|tool|command|function|^(user|system|developer)$/;

export type Wrapper = { readonly marked: boolean } & (
  { readonly answer: Field } | { readonly error: string }
);

/** What a wrapper, or a list of them, ends with. A map whose only key is `key` is a wrapper too. */
export function wrapperOf(events: readonly Field[], key: string): Wrapper | null {
  const marked = events.some(
    (event) =>
      event.at('type').value === 'result' || MARKS.some((mark) => event.at(mark).value !== undefined),
  );
  const wrapped = events.length === 1 && events[0]!.children().length === 1 && events[0]!.get(key);
  if (wrapped) return { marked, answer: wrapped };
  for (const event of events.toReversed()) {
    const [error, answer] = [failureIn(event), answerIn(event)];
    if (error !== null) return { marked, error };
    if (answer) return { marked, answer };
  }
  return null;
}

function failureIn(event: Field): string | null {
  const error = event.at('error');
  const kinds = ['type', 'subtype'].map((key) => event.at(key).text() ?? '');
  if (
    event.at('is_error').value !== true &&
    !error.value &&
    !kinds.some((kind) => /^error|\.failed$/.test(kind))
  )
    return null;
  return errorIn(event) || textAt(event, 'result', 'subtype');
}

function answerIn(field: Field): Field | null {
  if (typeof field.value === 'string') return field.value.trim() === '' ? null : field;
  if (field.isList)
    return (
      field
        .children()
        .map(answerIn)
        .findLast((answer) => answer !== null) ?? null
    );
  if (['type', 'role'].some((key) => NO_ANSWER.test(field.at(key).text() ?? ''))) return null;
  for (const key of ANSWER_KEYS) {
    const inner = field.at(key);
    const isData = inner.isMap || inner.isList;
    if (key === 'structured_output' && isData) return inner;
    const answer = inner.value == null ? null : answerIn(inner);
    if (answer) return answer;
    if (isData && ['result', 'response', 'output'].includes(key)) return inner;
  }
  return null;
}
