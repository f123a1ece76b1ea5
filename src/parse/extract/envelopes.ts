// Envelopes and transcripts: the JSON in which agent CLIs and model APIs wrap an answer.
import { allowanceOf, type Limits } from '../../base/limits.js';
import type { Field } from '../field.js';
import { transcriptFaults } from '../messages.js';
import { parseWhole } from '../syntax/parse.js';
import type { Excerpt } from '../syntax/parsed.js';
import { AGENT_CLIS } from './agent-clis.js';
import { MODEL_APIS } from './model-apis.js';
import { itemsOf } from './piece.js';
import { has, UNKNOWN_COST, type Run, type Vendor } from './run.js';

const VENDORS: readonly Vendor[] = [...AGENT_CLIS, ...MODEL_APIS];

/** A stream's own events may come after this many that tell no vendor. */
const MAX_PREAMBLE = 50;

/** How a run ended, and the event at which it did. */
export type Ended = Readonly<Run> & { readonly last: Field };

/** null where the values are no vendor's. They are read once, in order, and none is kept. */
export function runOf(events: Iterable<Field>, isAlone = false): Ended | null {
  const run: Run = { text: '', data: new Map(), end: null, why: '', isOfService: false, cost: UNKNOWN_COST };
  let [vendor, last] = [undefined as Vendor | undefined, undefined as Field | undefined];
  const waiting: Field[] = [];
  for (last of events) {
    if (!last.isMap) continue;
    const event = last;
    vendor ??= has(event, 'labels') ? undefined : VENDORS.find(({ wrote }) => wrote(event));
    if (waiting.push(event) > MAX_PREAMBLE) return null;
    if (vendor) for (const next of waiting.splice(0)) vendor.take(run, next, isAlone);
  }
  return vendor && last ? { ...run, last } : null;
}

/**
 * The run that some lines tell of: one JSON event a line, as server-sent events or not. Other lines, such
 * as those of standard error, are passed over. A text that is mostly such lines only quotes its events.
 */
export function transcriptOf(lines: Iterable<string>, limits: Limits): Ended | null {
  let [number, surplus, isFenced, damaged] = [0, 0, false, 0];
  function* events(): Generator<Field> {
    for (const line of lines) {
      const place = { line: ++number, column: 1 };
      if (number > limits.lines) return;
      const text = /^(?:data: ?)?[{[]./.test(line) ? line.replace(/^data: ?/, '').trimEnd() : '';
      isFenced ||= line.startsWith('```');
      const event = text === '' ? null : eventIn({ text, placeAt: () => place, limits: allowanceOf(limits) });
      if (!event && text.startsWith('{"')) damaged ||= number;
      if (damaged > 0 && surplus < -MAX_PREAMBLE) return;
      if (event) yield* itemsOf([event]);
      surplus += event ? 1 : /^(\s*$|event:|data:|id:|:)/.test(line) ? 0 : -0.5;
    }
  }
  const run = runOf(events());
  if (!run || isFenced || surplus <= 0) return null;
  if (number > limits.lines) return { ...run, end: null, why: transcriptFaults.tooLong(limits.lines) };
  // An event that is lost may have held a part of the answer, or a failure.
  return damaged > 0 && run.end !== 'failed'
    ? { ...run, end: null, why: transcriptFaults.damaged(damaged) }
    : run;
}

function eventIn(line: Excerpt): Field | null {
  const parsed = /^[{[]\s*["{]/.test(line.text) ? parseWhole(line) : null;
  const event = parsed && 'fields' in parsed ? parsed.fields[0] : null;
  return event && !event.origin.cut ? event : null;
}
