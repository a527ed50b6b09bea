// Division by WHOLE in four lanes, where there is no division and no 64-bit product.
import { WHOLE } from '../contract/units';
import { both, less, multiply, splat, subtract } from './vector';

/** 2^31 / WHOLE, rounded. */
const RECIPROCAL = 21475;

/** A biased dividend has this taken off, after which `estimate` is never too high. */
export const ESTIMATE_BIAS = WHOLE / 4;

/** The quotient rounded down, or one less than that. */
function estimate(biased: v128): v128 {
  return i32x4.shr_s(multiply(i32x4.shr_s(biased, 15), splat(RECIPROCAL)), 16);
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
