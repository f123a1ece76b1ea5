// The JSON in which agent CLIs and model APIs wrap an answer.
import type { Field } from '../field.js';

/** Where an answer may be, most specific first. */
const ANSWER_KEYS = [
  'structured_output',
  'result',
  'response',
  'output_text',
  'output',
  'choices',
  'candidates',
  'message',
  'content',
  'parts',
  'item',
  'part',
  'text',
];

/** Keys that an envelope has and a report would not. */
const MARKS = ['object', 'is_error', 'stats', 'role', 'item', 'structured_output'];

const NO_ANSWER = /reasoning|thinking|tool|command|function|^(user|system|developer)$/;

export function isMarkedEnvelope(field: Field): boolean {
  return field.at('type').value === 'result' || MARKS.some((key) => field.at(key).value !== undefined);
}

/** What an envelope, or a stream of events, ends with: an answer, a failure, or neither. */
export function opened(events: readonly Field[]): { answer: Field } | { error: string } | null {
  for (const event of events.toReversed()) {
    const error = errorIn(event);
    if (error !== null) return { error };
    const answer = answerIn(event);
    if (answer) return { answer };
  }
  return null;
}

function errorIn(event: Field): string | null {
  const error = event.at('error');
  const kinds = ['type', 'subtype'].map((key) => event.at(key).text() ?? '');
  if (
    event.at('is_error').value !== true &&
    !error.value &&
    !kinds.some((kind) => /^error|\.failed$/.test(kind))
  )
    return null;
  const reasons = [error.at('message'), error, event.at('result'), event.at('message'), event.at('subtype')];
  return (
    reasons
      .map((reason) => reason.value)
      .find((reason): reason is string => typeof reason === 'string' && reason !== '') ?? 'no reason given'
  );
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
