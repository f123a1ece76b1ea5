// What the events of an agent CLI or a model API come to, whoever wrote them.
import { sum } from '../../base/collections.js';
import type { Field } from '../field.js';

/** A run under way. Only its answer is kept, so a transcript of any length takes little memory. */
export interface Run {
  /** The answer in words. */
  text: string;
  /** Answers as data, or as JSON text: structured output, and the arguments of tool calls. */
  readonly data: Map<unknown, Field | string>;
  /** null until an end mark is seen. */
  end: 'finished' | 'cut off' | 'failed' | null;
  /** What the vendor says of a failure, a refusal or a cut. */
  why: string;
  /** The failure is the service's, and no fault of the agent: a limit, an outage or a refused login. */
  isOfService: boolean;
  cost: RunCost;
}

/** Each is null where the vendor does not give it. */
export interface RunCost {
  readonly dollars: number | null;
  readonly tokens: number | null;
}

export const UNKNOWN_COST: RunCost = { dollars: null, tokens: null };

export interface Vendor {
  /** Whether this is surely one of its events. A pool or a report must never pass for one. */
  readonly wrote: (event: Field) => boolean;
  /** `isAlone` where the event is all that there is, and no part of a stream. */
  readonly take: (run: Run, event: Field, isAlone: boolean) => void;
}

/** Each step of a dotted path, both ways: the SDKs of one API spell a key as finishReason or as finish_reason. */
const steps = new Map<string, (readonly [string, string])[]>();

function stepsOf(path: string): (readonly [string, string])[] {
  const bothWays = (key: string): [string, string] => [
    key,
    key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
  ];
  return steps.get(path) ?? steps.set(path, path.split('.').map(bothWays)).get(path)!;
}

/** The value at a dotted path. Every file is asked for every vendor's paths, so this stops at the first that is absent. */
export function at(field: Field, path: string): Field {
  let holder = field;
  for (const [key, other] of stepsOf(path)) {
    const inner = holder.at(holder.isList ? Number(key) : key);
    holder = inner.value === undefined && other !== key ? holder.at(other) : inner;
    if (holder.value === undefined) break;
  }
  return holder;
}

export const has = (field: Field, ...paths: string[]): boolean =>
  paths.some((path) => at(field, path).value != null);

/** The first of these paths that holds some text. */
export function textAt(field: Field, ...paths: string[]): string {
  for (const path of paths) {
    const { value } = at(field, path);
    if (typeof value === 'string' && value !== '') return value;
  }
  return '';
}

export function restart(run: Run): void {
  Object.assign(run, { text: '', end: null });
  run.data.clear();
}

/** Nothing that follows a failure undoes it. */
export function end(run: Run, how: Run['end'], why = ''): void {
  if (run.end !== 'failed') Object.assign(run, { end: how, why: why || run.why });
}

export type Marks = Readonly<Record<'finished' | 'cut', readonly string[]>>;

/** Ends the run by a vendor's stop reason. One that we do not know is a failure. */
export function endBy(run: Run, reason: string, { finished, cut }: Marks, detail = ''): void {
  if (reason === '') return;
  const how = finished.includes(reason) ? 'finished' : cut.includes(reason) ? 'cut off' : 'failed';
  end(run, how, [reason, detail].filter(Boolean).join(': '));
}

/** Adds the next stretch of a tool call's arguments, or all of them as data. */
export function addArguments(run: Run, call: unknown, part: Field): void {
  const before = run.data.get(call);
  if (typeof part.value === 'string')
    run.data.set(call, (typeof before === 'string' ? before : '') + part.value);
  else if (part.children().length > 0) run.data.set(call, part);
}

export const errorIn = (event: Field): string =>
  textAt(event, 'error.data.message', 'error.message', 'error', 'error.name', 'error.code', 'message');

/** Most formats report a failure as an `error` beside, or in place of, all else. */
export function failOnError(run: Run, event: Field): void {
  if (at(event, 'error').value || textAt(event, 'type') === 'error') end(run, 'failed', errorIn(event));
}

/** Adds up the numbers at these paths. It returns null where there is none. */
export function sumAt(field: Field, ...paths: string[]): number | null {
  const numbers = paths
    .map((path) => at(field, path).value)
    .filter((value): value is number => typeof value === 'number' && value >= 0 && value < Infinity);
  return numbers.length === 0 ? null : sum(numbers);
}

export function addCost(run: Run, { dollars, tokens }: RunCost): void {
  const added = (before: number | null, more: number | null): number | null =>
    more === null ? before : (before ?? 0) + more;
  run.cost = { dollars: added(run.cost.dollars, dollars), tokens: added(run.cost.tokens, tokens) };
}

/** The statuses of HTTP for a refused login, a lack of credit, a limit and an outage. */
const SERVICE_STATUS = /^(40[1238]|429|5\d\d)$/;

/** Some CLIs give no status, or 400, and say it in the error's own message. */
const SERVICE_MESSAGE =
  /(usage|rate)[ _]limit|quota|credit|billing|overloaded|capacity|high demand|unauthori[sz]ed|authenticat|auth ?(error|method)|api[ _-]key|(log|sign)[ -]?in\b|token.{0,20}expired|status:? (40[1238]|429|5\d\d)|stream disconnected|reconnecting|(unable to|cannot) connect|connection (error|failed|refused)|fetch failed|error sending request/i;

/** Ends the run at an error that the CLI itself reports. `message` is never a part of the model's answer. */
export function failAt(run: Run, message: string, status: Field, kind = ''): void {
  run.isOfService ||=
    SERVICE_STATUS.test(status.text() ?? '') || SERVICE_MESSAGE.test(`${kind} ${message || run.why}`);
  end(run, 'failed', message);
}
