/** An exact rational number in lowest terms. A library for these would put a lesson over its size budget. */
export type Fraction = readonly [numerator: bigint, positiveDenominator: bigint];

const computeGcd = (a: bigint, b: bigint): bigint => (b ? computeGcd(b, a % b) : a < 0 ? -a : a);

export function createFraction(numerator: bigint, denominator = 1n): Fraction {
  const divisor = computeGcd(numerator, denominator) * (denominator < 0 ? -1n : 1n);
  return [numerator / divisor, denominator / divisor];
}

/** The remainder has the sign of `divisor`. */
export const computeModulo = (dividend: bigint, divisor: bigint) =>
  ((dividend % divisor) + divisor) % divisor;

/** Whether the numerator and the denominator, raised to `exponent`, are within the range of a `number`. */
export const isRepresentable = (fraction: Fraction, exponent = 1n) =>
  fraction.every((part) => Number.isFinite(Number(part) ** Math.abs(Number(exponent))));
