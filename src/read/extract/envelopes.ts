// The JSON in which agent CLIs and model APIs wrap an answer.
import type { Field } from '../field.js';

/** `marks` are keys that only an envelope has. `answers` lead to its answer, and an earlier one wins. */
const FORMATS = [
  { name: 'Claude Code', marks: ['is_error', 'structured_output'], answers: ['structured_output', 'result'] },
  { name: 'Gemini CLI', marks: ['stats'], answers: ['response'] },
  { name: 'OpenAI', marks: ['object'], answers: ['output_text', 'output', 'choices'] },
  { name: 'Gemini API', marks: [], answers: ['candidates'] },
  { name: 'Anthropic and Ollama', marks: ['role'], answers: ['message', 'content', 'parts'] },
  { name: 'Codex', marks: ['item'], answers: ['item'] },
  { name: 'opencode', marks: [], answers: ['part', 'text'] },
];
const [MARKS, ANSWER_KEYS] = [
  FORMATS.flatMap(({ marks }) => marks),
  FORMATS.flatMap(({ answers }) => answers),
];

const NO_ANSWER = /reasoning|thinking|tool|command|function|^(user|system|developer)$/;

export type Envelope = { readonly marked: boolean } & (
  { readonly answer: Field } | { readonly error: string }
);

/** What an envelope, or a stream of events, ends with. A map whose only key is `wrapper` is an envelope too. */
export function envelopeOf(events: readonly Field[], wrapper: string): Envelope | null {
  const marked = events.some(
    (event) => event.at('type').value === 'result' || MARKS.some((key) => event.at(key).value !== undefined),
  );
  const wrapped = events.length === 1 && events[0]!.children().length === 1 && events[0]!.get(wrapper);
  if (wrapped) return { marked, answer: wrapped };
  for (const event of events.toReversed()) {
    const [error, answer] = [errorIn(event), answerIn(event)];
    if (error !== null) return { marked, error };
    if (answer) return { marked, answer };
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
