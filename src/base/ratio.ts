/** An exact fraction with a positive denominator. Limits are compared in these, never in floats. */
export interface Ratio {
  readonly top: bigint;
  readonly bottom: bigint;
}

export function ratio(top: number, bottom: number): Ratio {
  return { top: BigInt(top), bottom: BigInt(bottom) };
}

/** The decimal that a number prints as: 0.29 is 29/100, and not the float just below it. */
export function decimal(value: number): Ratio {
  const [digits = '0', exponent = '0'] = value.toExponential().split('e');
  const [whole = '0', fraction = ''] = digits.split('.');
  const shift = Number(exponent) - fraction.length;
  const top = BigInt(whole + fraction);
  return shift >= 0
    ? { top: top * 10n ** BigInt(shift), bottom: 1n }
    : { top, bottom: 10n ** BigInt(-shift) };
}

export function exceeds(a: Ratio, b: Ratio): boolean {
  return a.top * b.bottom > b.top * a.bottom;
}

export function minus(a: Ratio, b: Ratio): Ratio {
  return { top: a.top * b.bottom - b.top * a.bottom, bottom: a.bottom * b.bottom };
}

export function times(a: Ratio, b: Ratio): Ratio {
  return { top: a.top * b.top, bottom: a.bottom * b.bottom };
}

/** floor(share × n) */
export function shareOf(share: Ratio, n: number): number {
  return Number((share.top * BigInt(n)) / share.bottom);
}

export function toNumber({ top, bottom }: Ratio): number {
  return Number(top) / Number(bottom);
}

/** The least number of two decimals that is no smaller. */
export function roundedUp({ top, bottom }: Ratio): number {
  return Number((100n * top + bottom - 1n) / bottom) / 100;
}

/** Drops the noise that sums of floats gather, so that 8.3 − 6.3 is written as 2. */
export function tidy(value: number): number {
  return (Number.isInteger(value) && Math.abs(value) < 1e12 ? value : Number(value.toPrecision(12))) + 0;
}
