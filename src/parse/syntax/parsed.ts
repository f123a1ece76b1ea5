// What the JSON and YAML parsers have in common.
import { isDeepStrictEqual } from 'node:util';
import { setOwn } from '../../base/collections.js';
import type { Finding, Place } from '../../base/diagnostics.js';
import type { Allowance } from '../../base/limits.js';
import { addFinding, UNREADABLE, type Field, type PlacedFinding, type Position } from '../field.js';
import { aboutSyntax } from '../messages.js';

/** Some text, and where each of its characters is in the file. */
export interface Excerpt {
  readonly text: string;
  readonly placeAt: (offset: number) => Place;
  readonly limits: Allowance;
}

/** The documents of a text, or why it has none. */
export type Parsed = { readonly fields: Field[] } | Failure;

export interface Failure {
  readonly failure: PlacedFinding;
}

/** Ends a parse from any depth. It never leaves the parser that threw it. */
export class Stop extends Error {
  constructor(
    readonly finding: Finding,
    readonly at: number,
  ) {
    super(finding.message);
  }
}

/** Takes some values from the file's allowance. */
export function spend({ limits }: Excerpt, values: number, at: number): void {
  if ((limits.left.values -= values) < 0) throw new Stop(aboutSyntax.too_many_values(limits.values), at);
}

export function failed(found: Finding, place: Place | null = null): Failure {
  return { failure: { finding: found, place } };
}

/** A file that is past a limit is refused at once, and no repair is tried. */
export function isPastLimit({ failure }: Failure): boolean {
  return ['too_deep', 'too_many_aliases', 'too_many_tokens', 'too_many_values'].includes(
    failure.finding.code,
  );
}

export function placesIn(text: string): (offset: number) => Place {
  let starts: number[] | undefined;
  return (offset) => {
    if (!starts) {
      starts = [0];
      for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
    }
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low]! + 1 };
  };
}

export function slice(whole: Excerpt, from: number, to: number): Excerpt {
  return { ...whole, text: whole.text.slice(from, to), placeAt: (offset) => whole.placeAt(from + offset) };
}

/** The excerpt with new text that has the same lines. */
export function rewritten(before: Excerpt, text: string): Excerpt {
  const placeAt = placesIn(text);
  return {
    ...before,
    text,
    placeAt: (offset) => {
      const { line, column } = placeAt(offset);
      return { line: before.placeAt(0).line + line - 1, column };
    },
  };
}

export function lineEnd(text: string, from: number): number {
  const at = text.indexOf('\n', from);
  return at < 0 ? text.length : at;
}

/** What a sticky pattern matches at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export interface Node {
  readonly value: unknown;
  readonly position: Position;
}

export interface MapNode extends Node {
  readonly value: Record<string, unknown>;
  readonly position: Position & { readonly children: Map<string | number, Position> };
}

/** A parse under way. */
export interface Parse {
  readonly excerpt: Excerpt;
  readonly findings: PlacedFinding[];
  faulty: boolean;
}

export function reportAt(parse: Parse, found: Finding, at: number): void {
  addFinding(parse.findings, found, () => parse.excerpt.placeAt(at));
}

export function mapNode(at: number): MapNode {
  return { value: {}, position: { at, children: new Map() } };
}

export function listNode(at: number, items: readonly Node[]): Node {
  return {
    value: items.map((item) => item.value),
    position: { at, children: new Map(items.map((item, index) => [index, item.position])) },
  };
}

export function unreadableNode(parse: Parse, at: number): Node {
  parse.faulty = true;
  return { value: UNREADABLE, position: { at } };
}

/** A number that JSON cannot carry unchanged stays the text that it was. */
export function numberNode(value: number, spelling: string, at: number): Node {
  const lossy = !Number.isFinite(value) || (!Number.isSafeInteger(value) && /^[+-]?\d+$/.test(spelling));
  return { value: lossy ? spelling : value, position: { at, spelling } };
}

/** Where a key comes again with another value, neither wins. */
export function addEntry(parse: Parse, map: MapNode, key: string, keyAt: number, node: Node): void {
  const earlier = map.position.children.get(key);
  if (!earlier) {
    node.position.keyAt = keyAt;
    map.position.children.set(key, node.position);
    setOwn(map.value, key, node.value);
  } else if (isDeepStrictEqual(map.value[key], node.value)) {
    reportAt(parse, aboutSyntax.repeated_key(key), keyAt);
  } else {
    const lineAt = (at: number): number => parse.excerpt.placeAt(at).line;
    reportAt(
      parse,
      aboutSyntax.duplicate_key(key, lineAt(earlier.keyAt ?? earlier.at), lineAt(keyAt)),
      keyAt,
    );
    setOwn(map.value, key, unreadableNode(parse, keyAt).value);
  }
}
