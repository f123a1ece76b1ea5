import { allowanceOf, DOCUMENT_COST, type Limits } from '../../base/limits.js';
import { Field } from '../field.js';
import { looseJson } from './loose-json.js';
import type { Excerpt } from './parsed.js';

/** Valid JSON, by the built-in parser. null where that would fail, or would misread in silence. */
export function strictJson(excerpt: Excerpt): Field | null {
  const { limits } = excerpt;
  const written = sizeOf(excerpt.text, limits);
  if (written === null || written.values > limits.left.values) return null;
  let value: unknown;
  try {
    value = JSON.parse(excerpt.text);
  } catch {
    return null;
  }
  if (keysInValue(value) !== written.keys) return null;
  limits.left.values -= written.values;
  return Field.clean(value, excerpt.placeAt, () => {
    const span = looseJson({ ...excerpt, limits: allowanceOf(limits) });
    return 'field' in span ? span.field : undefined;
  });
}

/** By the colons, commas and brackets outside strings. null where the text is past a limit or ends in a string. */
function sizeOf(text: string, limits: Limits): { keys: number; values: number } | null {
  let [keys, depth, values] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      at = closingQuote(text, at);
      if (at < 0) return null;
    } else if (character === ':') keys++;
    else if (character === ',' && ++values > limits.values) return null;
    else if (character === '}' || character === ']') depth--;
    else if ((character === '{' || character === '[') && (++depth > limits.depth || ++values > limits.values))
      return null;
  }
  return { keys, values: values + DOCUMENT_COST };
}

/** −1 where the string never ends. A quote after an odd number of backslashes is a part of it. */
function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return -1;
}

/** Fewer than in the text where a key was repeated. NaN where a number may have lost digits. */
function keysInValue(value: unknown): number {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER ? NaN : 0;
  if (typeof value !== 'object' || value === null) return 0;
  const children: unknown[] = Array.isArray(value) ? value : Object.values(value);
  let keys = children === value ? 0 : children.length;
  for (const child of children) keys += keysInValue(child);
  return keys;
}
