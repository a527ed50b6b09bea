// Division by WHOLE in four lanes, where there is no division and no 64-bit product.

import { WHOLE } from '../abi/units';
import { both, less, multiply, splat, subtract } from './vector';

/** 2^31 / WHOLE, rounded. */
const RECIPROCAL = 21475;

/**
 * A biased dividend has this taken off, after which `estimate` is never too high. Up to 20,900 wholes, the reciprocal's
 * rounding is worth less than this, either way. With the 65,536 that the estimate ignores, that stays below a whole.
 */
export const ESTIMATE_BIAS = 16000;

/** The quotient rounded down, or one less than that, from the dividend's upper 16 bits. */
function estimate(biased: v128): v128 {
  return i32x4.shr_s(i32x4.dot_i16x8_s(biased, splat(RECIPROCAL << 16)), 15);
}

/** What is left of `dividend` after taking so many wholes. It may have wrapped, if the result does not. */
export function leftAfter(dividend: v128, wholes: v128): v128 {
  return subtract(dividend, multiply(wholes, splat(WHOLE)));
}

function isEstimateLow(biased: v128): v128 {
  return less(splat(WHOLE - 1 - ESTIMATE_BIAS), leftAfter(biased, estimate(biased)));
}

/** Rounded down. */
export function wholesInBiased(biased: v128): v128 {
  return subtract(estimate(biased), isEstimateLow(biased));
}

/** The remainder of that, biased too. */
export function leftAfterBiased(biased: v128): v128 {
  return subtract(leftAfter(biased, estimate(biased)), both(isEstimateLow(biased), splat(WHOLE)));
}
