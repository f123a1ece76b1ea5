// Finds the numbers in a line of a program's output, each with its unit.
import { sum } from '../../base/collections.js';
import { tidy } from '../../base/ratio.js';
import { measuredIn } from '../../parse/scalars.js';
import { converted, isKnownUnit } from './units.js';

export interface Quantity {
  /** null for nan, inf and null, which stand where a number would. */
  readonly value: number | null;
  /** Empty where there is none. */
  readonly unit: string;
  /** Where the number begins, and where its unit ends. */
  readonly start: number;
  readonly end: number;
}

/** A number may have thousands' separators, among them one space of any width, or a decimal comma. */
const NUMBER = String.raw`[+-]?(?:(?:\d{1,3}(?:[\p{Zs}']\d{3}(?!\d))+|\d+)(?:[.,_]\d+)*|\.\d+)(?:[eE][+-]?\d+)?`;
const NO_NUMBER = String.raw`(?<!\p{L})[+-]?(?:nan|inf(?:inity)?|null|none|undefined)(?!\p{L})`;
/** As in 1m12s and 1 min 12 s, or in 1:12.5. */
const DURATION = String.raw`\d+ ?(?:h|m|min)(?: ?\d+(?:\.\d+)? ?(?:ms|min|m|sec|s))+(?!\p{L})`;
const CLOCK = String.raw`\d+(?::[0-5]\d){1,2}(?:\.\d+)?(?!\d)`;
/** A word before = or : is the next key, and one that joins two phrases is no unit. */
const WORD = String.raw`(?!(?:after|and|at|for|from|in|of|on|over|to|with|per)\b)(?:%|\p{L}+(?![\p{L}\p{N}_]| ?=|:))`;
const UNIT = String.raw`(?:[kMG] (?=${WORD}))?(?:${WORD})?(?:(?: ?/ ?| per )${WORD})*`;

const QUANTITY = new RegExp(
  String.raw`(?<duration>${DURATION})|(?<clock>${CLOCK})|(?<number>${NUMBER}|${NO_NUMBER})(?<gap>[\p{Zs}\t]*)(?<unit>${UNIT})`,
  'giu',
);

export function quantitiesIn(line: string): Quantity[] {
  return [...line.matchAll(QUANTITY)].map(({ 0: whole, index: start, groups }) => {
    const { duration, clock, number = whole, unit = '' } = groups!;
    const numberEnd = start + number.length;
    const place = { start, end: unit === '' ? numberEnd : start + whole.length };
    if (duration) return { ...place, value: secondsInDuration(duration), unit: 's' };
    if (clock)
      return {
        ...place,
        value: clock.split(':').reduce((sum, part) => tidy(60 * sum + Number(part)), 0),
        unit: 's',
      };
    return { ...place, value: numberPrinted(number), unit };
  });
}

function secondsInDuration(duration: string): number {
  const parts = [...duration.toLowerCase().matchAll(/([\d.]+) ?([a-z]+)/g)];
  return tidy(sum(parts.map(([, amount, unit = '']) => converted(Number(amount), unit, 's')!)));
}

/** A program that prints 92,156 means thousands, where a person might mean a decimal comma. */
const numberPrinted = (written: string): number | null =>
  measuredIn(/^[+-]?[1-9]\d{0,2},\d{3}$/.test(written) ? written.replace(',', '') : written);

/** Returns the text without what changes from run to run: its numbers, their known units, plurals and padding. */
export function formOf(text: string): string {
  let form = '';
  let at = 0;
  for (const { start, end, unit } of quantitiesIn(text)) {
    form += `${text.slice(at, start)}#${isKnownUnit(unit) ? '' : unit.replace(/s$/, '')}`;
    at = end;
  }
  return (form + text.slice(at)).replace(/\s+/g, '');
}
