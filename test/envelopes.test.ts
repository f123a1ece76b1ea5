import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { poolIn, reportsIn } from './support/reading.js';
import { runIn, workspace } from './support/run.js';

const CASES = JSON.parse(readFileSync('fixtures/cases/envelopes/expected.json', 'utf8'));

test.each(Object.entries(CASES))('case %s', (name, { pool, report, says = '', why }) => {
  const run = (args) => runIn('fixtures/cases/envelopes', args);
  const allocated = run(`allocate agenda.yaml ${name}/pools -o - --disable`);
  const measured = run(`measure agenda.yaml ${name}/reports -o -`);
  const { missing_reports, axes } = measured.json;
  expect(
    [
      allocated.json.assignments[0].candidate,
      missing_reports.length > 0 ? 'missing' : axes[0].labels[0].actual,
    ],
    why,
  ).toEqual([pool, report]);
  for (const { stderr } of [allocated, measured]) expect(stderr).toContain(says);
});

const REPORT = { status: 'completed', labels: { family: 'x' } };
const TEXT = JSON.stringify(REPORT);
const [HEAD, TAIL] = [TEXT.slice(0, 25), TEXT.slice(25)];
const lines = (events) => events.map((event) => JSON.stringify(event)).join('\n');
const sse = (events) =>
  `${events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')}`;

const claude = (result) => [
  { type: 'system', subtype: 'init', session_id: 's' },
  { type: 'assistant', session_id: 's', message: { content: [{ type: 'text', text: TEXT }] } },
  { type: 'result', subtype: 'success', is_error: false, result: TEXT, ...result },
];
const codex = (last) => [
  { type: 'thread.started' },
  { type: 'item.completed', item: { type: 'agent_message', text: TEXT } },
  { type: 'error', message: 'Reconnecting' },
  last,
];
const geminiCli = (last) => [
  { type: 'init', session_id: 's' },
  { type: 'message', role: 'assistant', content: '{"status": "failed"}', delta: true },
  { type: 'tool_result', status: 'error', error: { message: 'no file' } },
  ...[HEAD, TAIL].map((content) => ({ type: 'message', role: 'assistant', content, delta: true })),
  { type: 'error', severity: 'warning', message: 'Slow down' },
  { type: 'result', ...last },
];
const opencode = (reason) =>
  [
    ['step_start'],
    ['text', { text: '{"status": "failed"}' }],
    ['step_finish', { reason: 'tool-calls' }],
    ['step_start'],
    ['text', { text: TEXT }],
    ['step_finish', { reason }],
  ].map(([type, part]) => ({ type, sessionID: 's', part }));
const anthropic = (stop_reason, block = { type: 'text', text: '' }, key = 'text') => [
  { type: 'message_start', message: { type: 'message', content: [], stop_reason: null } },
  { type: 'content_block_start', index: 0, content_block: block },
  ...[HEAD, TAIL].map((part) => ({ type: 'content_block_delta', index: 0, delta: { [key]: part } })),
  { type: 'message_delta', delta: { stop_reason } },
  { type: 'message_stop' },
];
const chat = (finish_reason, delta = (content) => ({ content })) =>
  [
    { delta: delta(HEAD), finish_reason: null },
    { delta: delta(TAIL), finish_reason: null },
    { delta: {}, finish_reason },
  ].map((choice) => ({
    object: 'chat.completion.chunk',
    choices: [{ index: 0, ...choice }],
  }));
const said = (part) => ({ type: 'message', content: [part] });
const responses = (status, output = [said({ type: 'output_text', text: TEXT })], more = {}) => [
  { type: 'response.created', response: { object: 'response', status: 'in_progress', output: [] } },
  { type: 'response.output_text.delta', delta: TEXT },
  { type: `response.${status}`, response: { object: 'response', status, output, ...more } },
];
const geminiApi = (finishReason) => [
  { candidates: [{ content: { parts: [{ text: '{"status": "failed"}', thought: true }, { text: HEAD }] } }] },
  { candidates: [{ content: { parts: [{ text: TAIL }] } }] },
  { candidates: [{ finishReason }], usageMetadata: {} },
];
const interaction = (status, more = {}) => [
  {
    id: 'i',
    model: 'm',
    status,
    steps: [
      { type: 'thought', summary: [{ type: 'text', text: '{"status": "failed"}' }] },
      { type: 'model_output', content: [HEAD, TAIL].map((text) => ({ type: 'text', text })) },
    ],
    ...more,
  },
];
const ollama = (last) => [...[HEAD, TAIL].map((response) => ({ response, done: false })), last];

const FINISHED = {
  'Claude Code': claude({}),
  'Claude Code with structured output': claude({ result: '', structured_output: REPORT }),
  Codex: codex({ type: 'turn.completed' }),
  'Gemini CLI': geminiCli({ status: 'success' }),
  opencode: opencode('stop'),
  Anthropic: anthropic('end_turn'),
  'Anthropic with a tool call': anthropic('tool_use', { type: 'tool_use', input: {} }, 'partial_json'),
  'OpenAI Chat': chat('stop'),
  'OpenAI Chat with a tool call': chat('tool_calls', (part) => ({
    tool_calls: [{ index: 0, function: { arguments: part } }],
  })),
  'OpenAI Responses': responses('completed'),
  'OpenAI Responses with a tool call': responses('completed', [{ type: 'function_call', arguments: TEXT }]),
  'Gemini API': geminiApi('STOP'),
  'Gemini Interactions': interaction('completed'),
  'Gemini Interactions with a tool call': interaction('completed', {
    steps: [{ type: 'function_call', arguments: REPORT }],
  }),
  Ollama: ollama({ response: '', done: true, done_reason: 'stop' }),
};
const SAVED = {
  lines,
  'server-sent events': sse,
  'a list': (events) => JSON.stringify(events, null, 2),
  'lines amid standard error': (events) =>
    `Reading the prompt...\r\n${lines(events).replaceAll('\n', '\r\n')}\r\n`,
};

describe.each(Object.entries(FINISHED))('%s', (_, events) => {
  test.each(Object.entries(SAVED))('gives its answer from %s', (_, save) =>
    expect(reportsIn(save(events))).toMatchObject({ labels: ['x'], warnings: [] }),
  );

  test('gives no answer wherever it is broken off', () => {
    const text = lines(events);
    for (let length = 1; length < text.length; length++)
      expect(reportsIn(text.slice(0, length)).reports, text.slice(0, length)).toMatchObject([
        { state: 'unreadable' },
      ]);
  });
});

test.each([
  [claude({ is_error: true, result: 'Not logged in' }), 'Not logged in'],
  [claude({ stop_reason: 'refusal' }), 'refusal'],
  [claude({ stop_reason: 'max_tokens' }), 'max_tokens'],
  [codex({ type: 'turn.failed', error: { message: 'No credit' } }), 'No credit'],
  [codex({ type: 'item.started' }), 'Reconnecting'],
  [geminiCli({ status: 'error' }), 'Slow down'],
  [[{ response: TEXT, stats: {}, warnings: ['Loop detected, stopping execution'] }], 'Loop detected'],
  [[{ response: TEXT, stats: {}, error: { message: 'Quota' } }], 'Quota'],
  [opencode('length'), 'length'],
  [interaction('failed', { steps: undefined, errors: [{ message: 'Quota' }] }), 'Quota'],
  [interaction('incomplete'), 'incomplete'],
  [anthropic('pause_turn'), 'pause_turn'],
  [[...anthropic(null).slice(0, 4), { type: 'error', error: { message: 'Overloaded' } }], 'Overloaded'],
  [
    [
      {
        ...said({ type: 'text', text: TEXT }),
        stop_reason: 'refusal',
        stop_details: { explanation: 'Unsafe' },
      },
    ],
    'Unsafe',
  ],
  [chat('content_filter'), 'content_filter'],
  [
    [{ choices: [{ message: { content: null, refusal: 'I will not' }, finish_reason: 'stop' }] }],
    'I will not',
  ],
  [
    responses('incomplete', undefined, { incomplete_details: { reason: 'max_output_tokens' } }),
    'max_output_tokens',
  ],
  [responses('completed', [said({ type: 'refusal', refusal: 'I will not' })]), 'I will not'],
  [geminiApi('MAX_TOKENS'), 'MAX_TOKENS'],
  [[{ promptFeedback: { blockReason: 'BLOCKLIST' } }], 'BLOCKLIST'],
  [ollama({ error: 'runner stopped' }), 'runner stopped'],
  [ollama({ response: '', done: true, done_reason: 'length' }), 'length'],
])('a run that did not finish is no report, and its reason is passed on: %#', (events, reason) => {
  const { reports, warnings } = reportsIn(lines(events));
  expect(reports).toMatchObject([{ state: 'unreadable' }]);
  expect(warnings[0].message).toContain(reason);
});

test('a report may quote an error of an API', () =>
  expect(
    reportsIn(`It said:\n\`\`\`\n{"type":"turn.failed"}\n\`\`\`\nReport:\n${TEXT}`, 'ada.md').labels,
  ).toEqual(['x']));

test('JSON that is cut off in an envelope keeps every whole candidate', () => {
  const content = '{"candidates": [{"id": "a", "quality": 1}, {"id": "b", "quality": 2}, {"id": "c", "qual';
  const { candidates } = poolIn(
    JSON.stringify({ choices: [{ message: { content }, finish_reason: 'length' }] }),
  );
  expect(candidates.map(({ id }) => id)).toEqual(['a', 'b']);
});

test('a transcript may be far larger than a report, within a 256 MiB heap', () => {
  const [first, ...rest] = codex({ type: 'turn.completed' });
  const output = (size) => ({
    type: 'item.completed',
    item: { type: 'command_execution', aggregated_output: 'é'.repeat(size) },
  });
  const { run } = workspace({
    'agenda.json': { axes: { family: {} } },
    'r/ada.jsonl': lines([first, output(5e6), ...Array(2000).fill(output(5000)), ...rest]),
  });
  const { json } = run('measure agenda.json r -o -', { NODE_OPTIONS: '--max-old-space-size=256' });
  expect(json.axes[0].labels[0].actual).toBe('x');
});
