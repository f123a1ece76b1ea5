// Takes an agent's answer out of its stream of events, which also holds the output of every command that it ran.
import { isText } from '../base/collections.js';
import { asUtf8 } from '../base/decode.js';
import { AGENT_LIMITS, allowanceOf, MAX_EVENT_BYTES } from '../base/limits.js';
import { linesOf } from '../base/lines.js';
import { transcriptOf, type Ended } from './extract/envelopes.js';
import { withRun } from './extract/extract.js';
import { parseWhole } from './syntax/parse.js';
import { placesIn } from './syntax/parsed.js';

/** Where prose quotes an event, it has fewer lines of JSON than a stream has. */
const FEWEST_EVENTS = 3;

/** Returns the answer alone, or why the run gave none. It returns null where the text is no stream and no envelope. */
export function plainAnswerIn(bytes: Buffer): { answer: string } | { failure: string } | null {
  const run = runIn(asUtf8(bytes));
  if (!run) return null;
  if (run.end !== 'finished') return { failure: run.why || (run.end ?? 'it did not finish') };
  const data = [...run.data.values()].at(-1);
  const answer = data === undefined ? run.text : isText(data) ? data : JSON.stringify(data.value);
  return plainAnswerIn(Buffer.from(answer)) ?? { answer };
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
  const last = text.slice(Math.max(0, text.search(/^[{[]/m)));
  if (amidNoise || !/^[{[]/.test(last) || last.length > MAX_EVENT_BYTES) return amidNoise;
  const parsed = parseWhole({ text: last, placeAt: placesIn(last), limits });
  return (parsed && withRun({ parsed, wrapping: 'none', meantAsData: 'surely' }).run) ?? null;
}
