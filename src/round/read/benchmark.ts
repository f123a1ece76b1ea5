// Finds the metric in what a benchmark printed.
import { stripVTControlCharacters } from 'node:util';
import { literal } from '../../base/spelling.js';
import { Field } from '../../parse/field.js';
import { fieldAt } from '../../parse/paths.js';
import { measuredIn } from '../../parse/scalars.js';

/** A number may have thousands' separators or a decimal comma. What follows it, such as a unit, is passed over. */
const NUMBER = String.raw`[+-]?(?:\d+(?:[.,_]\d+)*|\.\d+)(?:e[+-]?\d+)?`;

/** Returns the last number under the key, as key=1, key: 1 or JSON. Output that is only a number will do too. */
export function metricPrinted(output: string, key: string): number | null {
  const text = stripVTControlCharacters(output).trim();
  if (new RegExp(`^${NUMBER}$`, 'i').test(text)) return numberPrinted(text);
  // In JSON the key may be a dotted path, or stand in a nested object that is not the metric.
  const inWholeJson = numberInJson(text, key);
  if (inWholeJson !== null) return inWholeJson;

  const pair = new RegExp(
    String.raw`(?<![\p{L}\p{N}_.-])${literal(key)}["']?[ \t]*[=:][ \t]*["']?(${NUMBER})`,
    'giu',
  );
  for (const line of text.split('\n').reverse()) {
    const inJson = numberInJson(line.trim(), key);
    const written = [...line.matchAll(pair)].at(-1)?.[1];
    if (inJson !== null || written !== undefined) return inJson ?? numberPrinted(written!);
  }
  return null;
}

/** A program that prints 92,156 means thousands, where a person might mean a decimal comma. */
const numberPrinted = (written: string): number | null =>
  measuredIn(/^[+-]?[1-9]\d{0,2},\d{3}$/.test(written) ? written.replace(',', '') : written);

function numberInJson(text: string, key: string): number | null {
  if (!text.startsWith('{')) return null;
  try {
    const value = fieldAt(Field.of(JSON.parse(text)), key)?.value;
    return typeof value === 'number' && Number.isFinite(value) ? value : null;
  } catch {
    return null;
  }
}
