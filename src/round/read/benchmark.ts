// Finds the metric in what a benchmark printed. The round's start shows how that is printed, and each work is read so.
import { stripVTControlCharacters } from 'node:util';
import { isText } from '../../base/collections.js';
import { hashOf } from '../../base/hash.js';
import { literal } from '../../base/spelling.js';
import { quote } from '../../base/words.js';
import type { Printed } from '../../formats.js';
import { Field } from '../../parse/field.js';
import { fieldAt } from '../../parse/paths.js';
import { formOf, quantitiesIn, type Quantity } from './quantities.js';
import { converted, isKnownUnit } from './units.js';

export type Reading = { readonly value: number; readonly printed: Printed } | { readonly fault: string };

/** A place where the metric may stand. */
interface Sighting extends Pick<Quantity, 'value' | 'unit'> {
  /** The line around it, as far as that is the same in every run. */
  readonly form: string;
  /** A number before another spelling of the key's unit lacks the key. */
  readonly hasKey: boolean;
}

/** `outputs` are standard output and standard error. `start` is absent where this is the start's own output. */
export function metricPrinted(outputs: readonly string[], key: string, start?: Printed): Reading {
  const texts = outputs.map((output) => stripVTControlCharacters(output).trim());
  const formDigest = ({ form }: Sighting): string => hashOf(form).toString(16);

  for (const place of start ? [start.place] : (['after', 'before'] as const)) {
    const latestFirst = texts.flatMap((text, stream) =>
      (place === 'after' ? sightingsAfter(text, key, stream === 0) : sightingsBefore(text, key)).reverse(),
    );
    const found =
      latestFirst.find((one) => formDigest(one) === start?.form) ?? latestFirst.find(({ hasKey }) => hasKey);
    if (!found) continue;
    if (found.value === null) return { fault: `printed a value for ${quote(key)} that is no number` };
    const printed = start ?? { place, unit: found.unit, form: formDigest(found) };
    const value = converted(found.value, found.unit, printed.unit);
    if (value !== null) return { value, printed };
    return {
      fault: `printed ${quote(key)} ${inUnit(found.unit)}, where the round's start has it ${inUnit(printed.unit)}`,
    };
  }
  const wanted = start?.place === 'before' ? `412 ${key}` : `${key}=412`;
  return { fault: `printed no number for ${quote(key)}, where a line such as ${quote(wanted)} is wanted` };
}

const inUnit = (unit: string): string => (unit === '' ? 'with no unit' : `in ${quote(unit)}`);

/** A longer line is data. */
const LONGEST_LINE = 100_000;

const LONGEST_QUANTITY = 200;

const linesOf = (text: string): string[] => text.split(/[\r\n]+/);

/** As key=1, key: 1 or JSON. On standard output, only a number will do too. */
function sightingsAfter(text: string, key: string, mayBeBare: boolean): Sighting[] {
  const [bare] = mayBeBare && text.length < LONGEST_LINE ? quantitiesIn(text) : [];
  if (bare?.start === 0 && bare.end === text.length && isKnownUnit(bare.unit))
    return [sightingIn(text, bare)];

  const pair = new RegExp(String.raw`(?<![\p{L}\p{N}_.-])${literal(key)}["']?[ \t]*[=:][ \t]*["']?`, 'giu');
  function inLine(line: string): Sighting[] {
    const ends = [...line.matchAll(pair)].map(({ 0: written, index }) => index + written.length);
    for (const start of ends.reverse()) {
      // The key may end in a digit, which is no part of its number.
      const [quantity] = quantitiesIn(line.slice(start, start + LONGEST_QUANTITY));
      if (quantity?.start === 0) return [sightingIn(line, { ...quantity, start, end: start + quantity.end })];
    }
    return [];
  }
  // In JSON the key may be a dotted path, or stand in a nested object that is not the metric.
  const whole = sightingInJson(text, key);
  return whole
    ? [whole]
    : piecesOf(text).flatMap((piece) => sightingInJson(piece, key) ?? linesOf(piece).flatMap(inLine));
}

/** Returns the lines, where the lines of an indented JSON document stay together. */
function piecesOf(text: string): string[] {
  const pieces: string[][] = [];
  let isInDocument = false;
  for (const line of linesOf(text)) {
    if (isInDocument && /^[\s"\]}]/.test(line)) pieces.at(-1)!.push(line);
    else {
      pieces.push([line]);
      isInDocument = /^[[{]/.test(line);
    }
    if (/^\S.*[\]}]\s*$|^[\]}]\s*$/.test(line)) isInDocument = false;
  }
  return pieces.map((lines) => lines.join('\n'));
}

function sightingInJson(piece: string, key: string): Sighting | null {
  if (!/^\s*[[{]/.test(piece)) return null;
  let document: unknown;
  try {
    document = JSON.parse(piece);
  } catch {
    return null;
  }
  const root = Field.of(document);
  const { value } = fieldAt(root, key) ?? {};
  // A document may list its samples, so its form is that of its top level.
  const form = root.isList
    ? '[]'
    : root
        .children()
        .map((field) => `${field.key}:${isText(field.value) ? formOf(field.value) : ''}`)
        .join();
  if (isText(value)) return { ...(quantitiesIn(value)[0] ?? { value: null, unit: '' }), form, hasKey: true };
  return value === null || typeof value === 'number' ? { value, unit: '', form, hasKey: true } : null;
}

/** As in Go's "2381 ns/op". The key is then the number's unit, or begins with it. */
function sightingsBefore(text: string, key: string): Sighting[] {
  const isKey = new RegExp(String.raw`^[\p{Zs}\t]*${literal(key)}(?![\p{L}\p{N}_/])`, 'iu');
  return linesOf(text)
    .filter(({ length }) => length < LONGEST_LINE)
    .flatMap((line) =>
      quantitiesIn(line).flatMap((quantity) => {
        const hasKey = isKey.test(line.slice(quantity.end - quantity.unit.length));
        return hasKey || converted(1, quantity.unit, key) !== null
          ? { ...sightingIn(line, quantity), hasKey }
          : [];
      }),
    );
}

const sightingIn = (line: string, { value, unit, start, end }: Quantity): Sighting => ({
  value,
  unit,
  form: `${formOf(line.slice(0, start))}\n${formOf(line.slice(end))}`,
  hasKey: true,
});
