// The answers of model APIs, whole or streamed, from their SDKs' types: @anthropic-ai/sdk 1.25,
// openai 6.49, @google/genai 2.32 and 3.6, and ollama's api/types.go.
import type { Field } from '../field.js';
import {
  addArguments,
  at,
  end,
  endBy,
  failOnError,
  has,
  restart,
  textAt,
  type Marks,
  type Vendor,
} from './run.js';

export const ANTHROPIC_MARKS: Marks = {
  finished: ['end_turn', 'stop_sequence', 'tool_use'],
  cut: ['max_tokens', 'model_context_window_exceeded', 'pause_turn'],
};

/** A whole message that was stripped of its stop reason, as by a script, is taken as finished. */
const reasonOr = (holder: Field, key: string, absent: string): string =>
  at(holder, key).value === undefined ? absent : textAt(holder, key);

const anthropic: Vendor = {
  wrote: (event) =>
    /^(message_(start|delta|stop)|content_block_\w+)$/.test(textAt(event, 'type')) ||
    (at(event, 'content').isList && (textAt(event, 'type') === 'message' || has(event, 'stop_reason'))),
  take(run, event) {
    failOnError(run, event);
    const type = textAt(event, 'type');
    const blocks =
      type === 'content_block_start' ? [at(event, 'content_block')] : at(event, 'content').children();
    for (const block of blocks) {
      if (textAt(block, 'type') === 'text') run.text += textAt(block, 'text');
      if (textAt(block, 'type') === 'tool_use')
        addArguments(run, at(event, 'index').value ?? block.key, at(block, 'input'));
    }
    run.text += textAt(event, 'delta.text');
    addArguments(run, at(event, 'index').value, at(event, 'delta.partial_json'));

    const detail = textAt(event, 'stop_details.explanation', 'delta.stop_details.explanation');
    if (at(event, 'content').isList)
      endBy(run, reasonOr(event, 'stop_reason', 'end_turn'), ANTHROPIC_MARKS, detail);
    // A stream gives its stop reason first, and is finished only with the event after it.
    const streamed = textAt(event, 'delta.stop_reason');
    if (!ANTHROPIC_MARKS.finished.includes(streamed)) endBy(run, streamed, ANTHROPIC_MARKS, detail);
    if (type === 'message_stop') end(run, run.end ?? 'finished');
  },
};

const openAiChat: Vendor = {
  wrote: (event) =>
    textAt(event, 'object').startsWith('chat.completion') ||
    has(event, 'choices.0.message', 'choices.0.delta', 'choices.0.finish_reason'),
  take(run, event) {
    failOnError(run, event);
    const choice = at(event, 'choices')
      .children()
      .find((one) => !at(one, 'index').value);
    if (!choice) return;
    const isWhole = !has(choice, 'delta');
    const message = at(choice, isWhole ? 'message' : 'delta');
    run.text += [
      textAt(choice, 'text'),
      textAt(message, 'content'),
      ...at(message, 'content')
        .children()
        .map((part) => textAt(part, 'text')),
    ].join('');
    for (const call of at(message, 'tool_calls').children())
      addArguments(run, at(call, 'index').value ?? call.key, at(call, 'function.arguments'));
    addArguments(run, 'function', at(message, 'function_call.arguments'));
    if (textAt(message, 'refusal'))
      Object.assign(run, { end: 'failed', why: run.why + textAt(message, 'refusal') });
    endBy(run, reasonOr(choice, 'finish_reason', isWhole ? 'stop' : ''), {
      finished: ['stop', 'tool_calls', 'function_call'],
      cut: ['length'],
    });
  },
};

const openAiResponses: Vendor = {
  wrote: (event) =>
    textAt(event, 'object') === 'response' ||
    textAt(event, 'type').startsWith('response.') ||
    has(event, 'incomplete_details.reason'),
  take(run, event) {
    // A stream repeats the whole response at its end.
    const response = at(event, 'response').isMap ? at(event, 'response') : event;
    failOnError(run, response);
    const status = reasonOr(
      response,
      'status',
      response === event && has(event, 'output', 'output_text') ? 'completed' : '',
    );
    if (['', 'queued', 'in_progress'].includes(status)) return;
    run.text = textAt(response, 'output_text');
    for (const item of at(response, 'output').children()) {
      const parts = textAt(item, 'type') === 'message' ? at(item, 'content').children() : [];
      if (parts.length > 0) run.text = parts.map((part) => textAt(part, 'text')).join('');
      for (const part of parts)
        if (textAt(part, 'type') === 'refusal') end(run, 'failed', textAt(part, 'refusal') || 'refusal');
      if (textAt(item, 'type') === 'function_call') addArguments(run, item.key, at(item, 'arguments'));
    }
    const reason = textAt(response, 'incomplete_details.reason');
    endBy(
      run,
      status,
      { finished: ['completed'], cut: reason === 'content_filter' ? [] : ['incomplete'] },
      reason,
    );
  },
};

const geminiApi: Vendor = {
  wrote: (event) =>
    has(event, 'candidates.0.content.parts', 'candidates.0.finishReason', 'promptFeedback', 'usageMetadata'),
  take(run, event, isAlone) {
    failOnError(run, event);
    if (has(event, 'promptFeedback.blockReason'))
      end(run, 'failed', textAt(event, 'promptFeedback.blockReason'));
    const candidate = at(event, 'candidates.0');
    for (const part of at(candidate, 'content.parts').children()) {
      if (!at(part, 'thought').value) run.text += textAt(part, 'text');
      addArguments(run, run.data.size, at(part, 'functionCall.args'));
    }
    // A chunk of a stream looks like a whole answer that lacks its finish reason.
    const isWhole = isAlone && !has(event, 'usageMetadata', 'modelVersion');
    endBy(
      run,
      textAt(candidate, 'finishReason') || (isWhole ? 'STOP' : ''),
      { finished: ['STOP'], cut: ['MAX_TOKENS', 'CONTINUATION'] },
      textAt(candidate, 'finishMessage'),
    );
  },
};

const geminiInteractions: Vendor = {
  wrote: (event) =>
    has(event, 'status') &&
    (textAt(event, 'object') === 'interaction' ||
      at(event, 'steps')
        .children()
        .some((step) => /^(model_output|function_call)$/.test(textAt(step, 'type'))) ||
      (has(event, 'id') && has(event, 'model', 'created') && has(event, 'errors.0.message', 'steps'))),
  take(run, event) {
    for (const step of at(event, 'steps').children()) {
      const type = textAt(step, 'type');
      if (type === 'function_call') addArguments(run, step.key, at(step, 'arguments'));
      // What was said before a tool's result was not yet the answer.
      if (type.endsWith('_result') || type === 'user_input') restart(run);
      if (type !== 'model_output') continue;
      failOnError(run, step);
      for (const part of at(step, 'content').children()) run.text += textAt(part, 'text');
    }
    const status = textAt(event, 'status');
    const marks = {
      finished: run.data.size > 0 ? ['completed', 'requires_action'] : ['completed'],
      cut: ['incomplete', 'budget_exceeded', 'requires_continuation'],
    };
    if (!['queued', 'in_progress'].includes(status))
      endBy(run, status, marks, textAt(event, 'errors.0.message'));
  },
};

const ollama: Vendor = {
  wrote: (event) =>
    typeof at(event, 'done').value === 'boolean' &&
    (has(event, 'message.role') || typeof at(event, 'response').value === 'string'),
  take(run, event) {
    failOnError(run, event);
    run.text += textAt(event, 'response', 'message.content');
    for (const call of at(event, 'message.tool_calls').children())
      addArguments(run, run.data.size, at(call, 'function.arguments'));
    if (at(event, 'done').value === true)
      endBy(run, textAt(event, 'done_reason') || 'stop', { finished: ['stop'], cut: ['length'] });
  },
};

export const MODEL_APIS: readonly Vendor[] = [
  anthropic,
  openAiChat,
  openAiResponses,
  geminiApi,
  geminiInteractions,
  ollama,
];
