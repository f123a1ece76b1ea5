// Numbers and verdicts as people spell them. Each has one reading or none.

/** "8.5", and "8,5" with one or two digits after the comma: "1,000" could be a thousand. */
export function numberIn(text: string): number | null {
  const plain = text
    .normalize('NFKC')
    .trim()
    .replace('−', '-')
    .replace(/^([+-]?\d+),(\d{1,2})$/, '$1.$2');
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : null;
}

/** Also "1,234.5", "1.234,5" and "0,9979", and with the unit that ends its `name`, as "412 ms" under p95_ms. */
export function measuredIn(text: string, name = ''): number | null {
  const [, figure = '', unit] = /^(.*?)\s*(\p{L}+)?$/su.exec(text.trim().slice(0, 100))!;
  if (unit !== undefined && unit.toLowerCase() !== /[^\p{L}](\p{L}+)\W*$/u.exec(name)?.[1]!.toLowerCase())
    return null;
  const plain = figure.replace(/(?<=\d)[\s'’_](?=\d{3}(?!\d))/g, '');
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(plain)) return null;
  if (/^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(plain)) return numberIn(plain.replaceAll(',', ''));
  const isDotted = /^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d+$/.test(plain);
  return numberIn((isDotted ? plain.replaceAll('.', '') : plain).replace(',', '.'));
}

export interface Fraction {
  readonly value: number;
  readonly outOf: number;
}

/** "8/10", "8 out of 10" and "80%". */
export function fractionIn(text: string): Fraction | null {
  const [top = '', bottom = '', ...rest] = text
    .trim()
    .replace(/%$/, '/100')
    .split(/\/|out of/i);
  const [value, outOf] = [numberIn(top), numberIn(bottom)];
  return value !== null && outOf !== null && outOf > 0 && rest.length === 0 ? { value, outOf } : null;
}

export function booleanIn(value: unknown): boolean | null {
  if (typeof value === 'boolean') return value;
  if (typeof value !== 'string' && typeof value !== 'number') return null;
  const word = String(value).trim();
  return /^(true|yes|y|on|1)$/i.test(word) ? true : /^(false|no|n|off|0)$/i.test(word) ? false : null;
}
