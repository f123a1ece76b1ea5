// A JSON parser that takes what people and models write, and completes nothing. The repair
// libraries close a value that was cut off, and let the last of two keys win: both invent data.
import { DOCUMENT_COST, MAX_BROKEN_ITEMS } from '../../base/limits.js';
import { Field } from '../field.js';
import { aboutSyntax } from '../messages.js';
import { bare, expected, note, peek, quoted, QUOTES, type Cursor } from './json-tokens.js';
import {
  addEntry,
  failed,
  listNode,
  mapNode,
  matchAt,
  reportAt,
  spend,
  Stop,
  unreadableNode,
  type Excerpt,
  type Failure,
  type Node,
} from './parsed.js';

interface Reader extends Cursor {
  /** How many more broken list items may be skipped. Each skip reads some text twice. */
  skips: number;
  values: number;
}

export type JsonSpan = ({ readonly field: Field } | Failure) & { readonly end: number };

/** Reads the one value that starts at an offset, and the comments around it. */
export function looseJson(excerpt: Excerpt, start = 0): JsonSpan {
  const reader: Reader = {
    excerpt,
    at: start,
    findings: [],
    values: 0,
    faulty: false,
    cut: false,
    skips: MAX_BROKEN_ITEMS,
  };
  try {
    const root = value(reader, 1, false);
    if (!root) throw new Stop(aboutSyntax.cut_off(), excerpt.text.length);
    if (reader.cut) reportAt(reader, aboutSyntax.cut_off(), excerpt.text.trimEnd().length);
    const { findings, faulty, cut } = reader;
    const field = new Field(root.value, {
      positions: () => root.position,
      placeAt: excerpt.placeAt,
      findings,
      faulty,
      cut,
      showsItsEnd: true,
    });
    return { field, end: cut ? excerpt.text.length : reader.at };
  } catch (stop) {
    if (!(stop instanceof Stop)) throw stop;
    return { ...failed(stop.finding, excerpt.placeAt(stop.at)), end: Math.max(stop.at, reader.at) };
  }
}

/** Whether only white space and comments follow an offset. */
export function endsAt(excerpt: Excerpt, at: number): boolean {
  return peek({ excerpt, at, findings: [], faulty: false, cut: false }) === '';
}

function value(reader: Reader, depth: number, inMap: boolean): Node | null {
  const next = peek(reader);
  const { at, excerpt } = reader;
  spend(excerpt, depth === 1 ? DOCUMENT_COST : 1, at);
  if (++reader.values > excerpt.limits.values)
    throw new Stop(aboutSyntax.too_many_values(excerpt.limits.values), at);
  if (next === '{' || next === '[' || next === '(') {
    if (depth > excerpt.limits.depth) throw new Stop(aboutSyntax.too_deep(excerpt.limits.depth), at);
    if (next === '(') note(reader, aboutSyntax.json_literal('A tuple'));
    reader.at++;
    return next === '{' ? map(reader, depth, at) : list(reader, depth, at, next === '[' ? ']' : ')');
  }
  if (!QUOTES[next]) return bare(reader, inMap) ?? cutOff(reader);
  const text = quoted(reader, 'value');
  return text === null ? cutOff(reader) : { value: text, position: { at } };
}

/** A map that is cut off keeps the entries that it has. */
function map(reader: Reader, depth: number, at: number): Node {
  const node = mapNode(at);
  for (let first = true; hasMore(reader, '}', first); first = false) {
    const keyAt = reader.at;
    const name = key(reader);
    const entry = name === null ? null : value(reader, depth + 1, true);
    if (name !== null && entry) addEntry(reader, node, name, keyAt, entry);
  }
  return node;
}

/** A list that is cut off keeps only its whole items. */
function list(reader: Reader, depth: number, at: number, close: string): Node {
  const items: Node[] = [];
  for (let first = true; hasMore(reader, close, first); first = false) {
    const item = listItem(reader, depth + 1);
    if (item) items.push(reader.cut ? unreadableNode(reader, item.position.at) : item);
  }
  return listNode(at, items);
}

/** A broken map in a list costs only itself, where the indentation shows where it ends. */
function listItem(reader: Reader, depth: number): Node | null {
  const start = reader.at;
  try {
    return value(reader, depth, false);
  } catch (stop) {
    const skippable =
      stop instanceof Stop && stop.finding.code === 'json_syntax' && depth <= 3 && reader.skips-- > 0;
    const end = skippable ? endOfItem(reader.excerpt.text, start) : null;
    if (end === null || !(stop instanceof Stop)) throw stop;
    reportAt(reader, stop.finding, stop.at);
    reader.at = end;
    return unreadableNode(reader, start);
  }
}

function endOfItem(text: string, start: number): number | null {
  const indent = text.slice(text.lastIndexOf('\n', start) + 1, start);
  if (text[start] !== '{' || !/^[ \t]{0,100}$/.test(indent)) return null;
  const sibling = new RegExp(`\\n(?:${indent}\\{|[ \\t]{0,${Math.max(0, indent.length - 1)}}\\])`, 'g');
  return matchAt(sibling, text, start)?.index ?? null;
}

/** Moves to the next entry of a map or list. Returns false at its end. */
function hasMore(reader: Reader, close: string, first: boolean): boolean {
  if (reader.cut) return false;
  const { text } = reader.excerpt;
  const after = reader.at;
  const comma = !first && peek(reader) === ',';
  if (comma) reader.at++;
  const next = peek(reader);
  if (next === '' || (next === '/' && reader.at === text.length - 1)) return cutOff(reader) ?? false;
  if (next === close) {
    if (comma) note(reader, aboutSyntax.json_comma(), after);
    reader.at++;
    return false;
  }
  if (!first && !comma) {
    const parted = text[after - 1] === '}' || text.slice(after, reader.at).includes('\n');
    if (!parted || !(QUOTES[next] ?? next === '{')) throw expected(reader, `"," or "${close}"`);
    note(reader, aboutSyntax.json_comma(), after);
  }
  return true;
}

/** A key and its colon. */
function key(reader: Reader): string | null {
  let name: string | null;
  if (QUOTES[peek(reader)]) name = quoted(reader, 'key');
  else {
    name = matchAt(/[\p{L}\p{N}_$-]{1,200}/uy, reader.excerpt.text, reader.at)?.[0] ?? null;
    if (name === null) throw expected(reader, 'a key');
    note(reader, aboutSyntax.json_quotes());
    reader.at += name.length;
  }
  if (name === null || peek(reader) === '') return cutOff(reader);
  if (peek(reader) !== ':') throw expected(reader, '":"');
  reader.at++;
  return name;
}

function cutOff(reader: Reader): null {
  reader.cut = true;
  return null;
}
