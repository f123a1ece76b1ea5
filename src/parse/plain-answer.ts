// Takes an agent's answer out of its stream of events, which also holds the output of every command that it ran.
import { isText, unique } from '../base/collections.js';
import { asUtf8 } from '../base/decode.js';
import { AGENT_LIMITS, allowanceOf, MAX_EVENT_BYTES, type Allowance } from '../base/limits.js';
import { linesOf } from '../base/lines.js';
import { transcriptOf, type Ended } from './extract/envelopes.js';
import { withRun } from './extract/extract.js';
import { parseWhole } from './syntax/parse.js';
import { placesIn } from './syntax/parsed.js';

/** Where prose quotes an event, it has fewer lines of JSON than a stream has. */
const FEWEST_EVENTS = 3;

export type PlainAnswer = ({ readonly answer: string } | { readonly failure: string }) &
  Pick<Ended, 'isOfService' | 'cost'> & {
    /** The CLI has printed its final result, whether that is an answer or a failure. */
    readonly hasEnded: boolean;
  };

/** Returns the answer alone, or why the run gave none. It returns null where the text is no stream and no envelope. */
export function plainAnswerIn(bytes: Buffer): PlainAnswer | null {
  const run = runIn(asUtf8(bytes));
  if (!run) return null;
  const facts = { isOfService: run.isOfService, cost: run.cost, hasEnded: run.end !== null };
  if (run.end !== 'finished') return { failure: run.why || (run.end ?? 'it did not finish'), ...facts };
  const data = [...run.data.values()].at(-1);
  const answer = data === undefined ? run.text : isText(data) ? data : JSON.stringify(data.value);
  // An answer may hold an envelope of its own, which says nothing of this run's service or cost.
  return { ...(plainAnswerIn(Buffer.from(answer)) ?? { answer }), ...facts };
}

function runIn(bytes: Buffer): Ended | null {
  if (!bytes.includes('{')) return null;
  const limits = allowanceOf(AGENT_LIMITS);
  const stream = transcriptOf(linesOf(bytes), limits);
  if (stream) return stream;

  // Other output, such as that of standard error, may stand around the events or before one envelope.
  const text = bytes.toString();
  if (/^```/m.test(text)) return null;
  const events = text.match(/^\{".*/gm) ?? [];
  const amidNoise = events.length >= FEWEST_EVENTS ? transcriptOf(events, limits) : null;
  const starts = [text.search(/^[{[]/m), text.lastIndexOf('\n{') + 1];
  return (
    amidNoise ??
    unique(starts)
      .map((start) => envelopeIn(text.slice(Math.max(0, start)), limits))
      .find(Boolean) ??
    null
  );
}

function envelopeIn(text: string, limits: Allowance): Ended | null {
  if (!/^[{[]/.test(text) || text.length > MAX_EVENT_BYTES) return null;
  const parsed = parseWhole({ text, placeAt: placesIn(text), limits });
  return (parsed && withRun({ parsed, wrapping: 'none', meantAsData: 'surely' }).run) ?? null;
}
