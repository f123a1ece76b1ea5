import { decimal } from '../../base/ratio.js';
import type { Field } from '../../parse/field.js';
import type { Amount } from '../agenda.js';
import { aboutAgenda } from './agenda-messages.js';

/** "34%" or 0.34 as a number. The point is moved in the text, so that no float error comes in. */
export function shareIn(value: number | string): number {
  return typeof value === 'number' ? value : Number(value.replace(/ ?%$/, 'e-2'));
}

/** A count or a share, or what is wrong with it. */
export function amountIn(
  value: number | string,
  spelling: string,
): Amount | 'ambiguous_amount' | 'bad_amount' {
  if (typeof value === 'number' && Number.isInteger(value))
    return value === 1 && /[.,]/.test(spelling) ? 'ambiguous_amount' : value;
  const share = shareIn(value);
  return share <= 1 ? decimal(share) : 'bad_amount';
}

export function readAmount(value: number | string | null | undefined, field: Field): Amount | null {
  if (value == null) return null;
  const spelling = (value === 1 && field.text()) || String(value);
  const amount = amountIn(value, spelling);
  if (typeof amount !== 'string') return amount;
  field.report(aboutAgenda[amount](spelling));
  return null;
}
