import { finding } from '../messages/diagnostics.js';
import type { Agenda } from '../model/agenda.js';
import { tidy } from '../model/ratio.js';
import { decoded } from './encoded.js';
import type { Field } from './field.js';
import { fractionIn, numberIn, type Fraction } from './scalars.js';

/** From here on, sums of qualities could overflow, so the quality counts as infinite. */
const LARGEST = 1e150;

export function qualityField(candidate: Field): Field | undefined {
  const quality = candidate.get('quality');
  if (quality) return quality;
  const review = decoded(candidate.get('review'));
  const other = candidate.get('score') ?? review?.get('quality') ?? review?.get('score');
  other?.reportKey(
    finding('key_spelling', `${other.parent === review ? 'review.' : ''}${other.key}`, 'quality'),
  );
  return other;
}

/** Whether every quality such as "8/10" in a pool is out of the same number. */
export function haveOneDenominator(qualities: readonly (Field | undefined)[]): boolean {
  const denominators = qualities.flatMap(
    (field) => (typeof field?.value === 'string' && fractionIn(field.value)?.outOf) || [],
  );
  return denominators.every((outOf) => outOf === denominators[0]);
}

/** The number that a quality stands for, or why it stands for none. */
export function readQuality(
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
  field.report(finding('number_as_text', value, number));
  return number;
}

function onScale({ value, outOf }: Fraction, scale: Agenda['scale']): number {
  return !scale || scale[1] === outOf ? value : tidy(scale[0] + (value / outOf) * (scale[1] - scale[0]));
}
