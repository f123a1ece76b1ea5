import { unique } from '../../base/collections.js';
import { tidy } from '../../base/ratio.js';
import { decoded } from '../../parse/encoded.js';
import type { Field } from '../../parse/field.js';
import { aboutSyntax } from '../../parse/messages.js';
import { fieldAt, scalarsIn } from '../../parse/paths.js';
import { fractionIn, numberIn, type Fraction } from '../../parse/scalars.js';
import type { Agenda, Fields } from '../agenda.js';

/** From here on, sums of qualities could overflow, so the quality counts as infinite. */
const LARGEST = 1e150;

/** One of the values whose mean is the quality. Its sign is −1 where lower is better. */
export interface Rating {
  readonly field: Field | undefined;
  readonly sign: number;
}

export function ratingsOf(candidate: Field, { quality }: Fields): Rating[] {
  const ratings = quality.map((name) => ({
    field: fieldAt(candidate, name.replace(/^-\s*/, '')),
    sign: name.startsWith('-') ? -1 : 1,
  }));
  return ratings.some(({ field }) => field) ? ratings : [{ field: qualityField(candidate), sign: 1 }];
}

/** With the field to blame. A mean that lacks one of its parts is no number. */
export function meanOf(
  ratings: readonly Rating[],
  scale: Agenda['scale'],
  oneDenominator: boolean,
): { number: ReturnType<typeof readQuality>; field: Field | undefined } {
  let total = 0;
  for (const { field, sign } of ratings) {
    const number = readQuality(field, scale, oneDenominator);
    if (typeof number !== 'number') return { field, number };
    total += sign * number;
  }
  return { field: ratings[0]!.field, number: ratings.length === 1 ? total : tidy(total / ratings.length) };
}

/** The keys that could serve as a quality, for a pool that has none. */
export function numericKeys(entries: readonly Field[]): string[] {
  const scalars = entries.slice(0, 20).flatMap((entry) => scalarsIn(entry));
  const isNumber = ({ value }: Field): boolean =>
    typeof value === 'number' || (typeof value === 'string' && numberIn(value) !== null);
  return unique(
    scalars
      .filter(({ path, field }) => isNumber(field) && !/^(id|quality|score)$/i.test(path))
      .map(({ path }) => path),
  );
}

function qualityField(candidate: Field): Field | undefined {
  const quality = candidate.get('quality');
  if (quality) return quality;
  const review = decoded(candidate.get('review'));
  const other = candidate.get('score') ?? review?.get('quality') ?? review?.get('score');
  other?.reportKey(
    aboutSyntax.key_spelling(`${other.parent === review ? 'review.' : ''}${other.key}`, 'quality'),
  );
  return other;
}

/** Whether every quality such as "8/10" in a pool is out of the same number. */
export function haveOneDenominator(candidates: readonly (readonly Rating[])[]): boolean {
  const denominators = new Set<number>();
  for (const ratings of candidates)
    for (const { field } of ratings) {
      const outOf = typeof field?.value === 'string' && fractionIn(field.value)?.outOf;
      if (outOf) denominators.add(outOf);
    }
  return denominators.size <= 1;
}

/** The number that a quality stands for, or why it stands for none. */
function readQuality(
  field: Field | undefined,
  scale: Agenda['scale'],
  oneDenominator: boolean,
): number | 'no_number' | 'mixed' {
  const value = field?.value;
  if (typeof value === 'number') return Math.abs(value) < LARGEST ? value : 'no_number';
  if (!field || typeof value !== 'string') return 'no_number';
  const fraction = fractionIn(value);
  if (fraction && !scale && !oneDenominator) return 'mixed';
  const number = fraction ? onScale(fraction, scale) : numberIn(value);
  if (number === null || !(Math.abs(number) < LARGEST)) return 'no_number';
  field.report(aboutSyntax.number_as_text(value, number));
  return number;
}

function onScale({ value, outOf }: Fraction, scale: Agenda['scale']): number {
  return !scale || scale[1] === outOf ? value : tidy(scale[0] + (value / outOf) * (scale[1] - scale[0]));
}
