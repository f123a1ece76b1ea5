// The output of agent CLIs, from their own types and sources: @anthropic-ai/claude-agent-sdk 0.3,
// @openai/codex-sdk 0.169, @google/gemini-cli-core 0.61 and @opencode-ai/sdk 1.19.
import type { Field } from '../field.js';
import { ANTHROPIC_MARKS } from './model-apis.js';
import {
  addArguments,
  addCost,
  at,
  end,
  endBy,
  errorIn,
  failAt,
  has,
  restart,
  sumAt,
  textAt,
  type RunCost,
  type Vendor,
} from './run.js';

const typeOf = (event: Field): string => textAt(event, 'type');

const CLAUDE_TOKENS = [
  'input_tokens',
  'cache_read_input_tokens',
  'cache_creation_input_tokens',
  'output_tokens',
];

const claudeCode: Vendor = {
  wrote: (event) =>
    typeOf(event) === 'result'
      ? has(event, 'is_error', 'subtype', 'structured_output') ||
        (has(event, 'result') && !has(event, 'status'))
      : /^(system|assistant|user|stream_event)$/.test(typeOf(event)) &&
        has(event, 'session_id', 'subtype', 'message.content'),
  take(run, event) {
    if (/^(assistant|user|result)$/.test(typeOf(event))) restart(run);
    if (typeOf(event) !== 'result') return;
    const [subtype, stop] = [textAt(event, 'subtype'), textAt(event, 'stop_reason')];
    const errors = at(event, 'errors')
      .children()
      .map((error) => error.text() ?? textAt(error, 'message'));
    run.text = textAt(event, 'result');
    run.cost = {
      dollars: sumAt(event, 'total_cost_usd'),
      tokens: sumAt(at(event, 'usage'), ...CLAUDE_TOKENS),
    };
    // A request that the service found wrong, such as one that is too long, has a status that says so.
    const isOfApi =
      textAt(event, 'terminal_reason') === 'api_error' || has(event, 'api_error', 'api_error_status');
    if (isOfApi && at(event, 'is_error').value === true) {
      run.isOfService = !has(event, 'api_error_status');
      return failAt(
        run,
        errors.join('; ') || run.text || errorIn(event),
        at(event, 'api_error_status'),
        textAt(event, 'api_error'),
      );
    }
    if (at(event, 'is_error').value === true || subtype.startsWith('error'))
      return end(run, 'failed', errors.join('; ') || run.text || errorIn(event) || subtype);
    for (const key of ['structured_output', 'result'])
      if (key !== 'result' || !run.text) addArguments(run, key, at(event, key));
    if (run.data.size > 0) run.text = '';
    endBy(run, stop || 'end_turn', ANTHROPIC_MARKS, stop === 'refusal' ? run.text : '');
  },
};

const codex: Vendor = {
  wrote: (event) => /^(thread\.started|(turn|item)\.(started|updated|completed|failed))$/.test(typeOf(event)),
  take(run, event) {
    const type = typeOf(event);
    if (type === 'turn.started') restart(run);
    else if (type === 'item.completed' && textAt(event, 'item.type') === 'agent_message')
      run.text = textAt(event, 'item.text');
    else if (type === 'turn.completed') {
      addCost(run, { dollars: null, tokens: sumAt(event, 'usage.input_tokens', 'usage.output_tokens') });
      end(run, 'finished');
    } else if (type === 'turn.failed') failAt(run, errorIn(event), at(event, 'error.status'));
    // An error event does not end the turn, but may be why nothing does.
    else if (type === 'error') run.why = errorIn(event);
  },
};

const geminiStream: Vendor = {
  wrote: (event) =>
    (typeOf(event) === 'init' && has(event, 'session_id', 'model')) ||
    (typeOf(event) === 'message' &&
      has(event, 'role') &&
      has(event, 'timestamp', 'delta') &&
      !at(event, 'content').isList) ||
    (typeOf(event) === 'result' &&
      /^(success|error)$/.test(textAt(event, 'status')) &&
      !has(event, 'summary')),
  take(run, event) {
    const type = typeOf(event);
    if (type === 'init' || type === 'tool_result') restart(run);
    else if (type === 'message' && textAt(event, 'role') === 'assistant')
      run.text += textAt(event, 'content');
    else if (type === 'error') run.why = errorIn(event);
    else if (type === 'result') {
      addCost(run, { dollars: null, tokens: sumAt(event, 'stats.total_tokens') });
      if (textAt(event, 'status') === 'success') end(run, 'finished', errorIn(event));
      else failAt(run, errorIn(event), at(event, 'error.code'));
    }
  },
};

/** With --output-format json, an early stop may show only among the warnings. */
const EARLY_STOP = /\bstopp(ed|ing)\b|loop detected|turns exceeded|maximum session turns|\bblocked\b/i;

const geminiJson: Vendor = {
  wrote: (event) =>
    has(event, 'response', 'error') &&
    has(event, 'stats', 'session_id', 'warnings') &&
    !has(event, 'status', 'type', 'summary'),
  take(run, event) {
    for (const model of at(event, 'stats.models').children())
      addCost(run, {
        dollars: null,
        tokens: sumAt(model, 'tokens.prompt', 'tokens.candidates', 'tokens.thoughts'),
      });
    if (at(event, 'error').value) failAt(run, errorIn(event), at(event, 'error.code'));
    const stop = at(event, 'warnings')
      .children()
      .find((warning) => EARLY_STOP.test(warning.text() ?? ''));
    addArguments(run, 0, at(event, 'response'));
    end(run, stop ? 'failed' : 'finished', stop?.text() ?? '');
  },
};

/** opencode gives 0 for a model whose price it does not know. */
const costOfStep = (step: Field): RunCost => ({
  dollars: sumAt(step, 'cost') || null,
  tokens: sumAt(at(step, 'tokens'), 'input', 'output', 'reasoning', 'cache.read', 'cache.write'),
});

const opencode: Vendor = {
  wrote: (event) => has(event, 'sessionID') && has(event, 'type'),
  take(run, event) {
    const [type, reason] = [typeOf(event), textAt(event, 'part.reason')];
    if (type === 'step_finish') addCost(run, costOfStep(at(event, 'part')));
    if (type === 'error')
      failAt(run, errorIn(event), at(event, 'error.data.statusCode'), textAt(event, 'error.name'));
    else if (type === 'step_start' && run.end !== 'failed') restart(run);
    else if (type === 'text') run.text += `${textAt(event, 'part.text')}\n`;
    else if (type === 'step_finish' && (reason === 'tool-calls' || reason === 'unknown')) run.text = '';
    else if (type === 'step_finish') endBy(run, reason, { finished: ['stop'], cut: ['length'] });
  },
};

export const AGENT_CLIS: readonly Vendor[] = [claudeCode, codex, geminiStream, geminiJson, opencode];
