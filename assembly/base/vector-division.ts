// Division by WHOLE in four lanes, where there is no division and no 64-bit product.
import { WHOLE } from '../contract/units';
import { less, multiply, splat, subtract } from './vector';

/** 2^31 / WHOLE, rounded. */
const RECIPROCAL = 21475;

/** The quotient rounded down, or one less than that. */
function estimate(dividend: v128): v128 {
  const scaled = multiply(i32x4.shr_s(dividend, 15), splat(RECIPROCAL));
  return i32x4.shr_s(subtract(scaled, splat(1 << 14)), 16);
}

/** What is left of `dividend` after taking so many wholes. It may have wrapped, if the result does not. */
export function leftAfter(dividend: v128, wholes: v128): v128 {
  return subtract(dividend, multiply(wholes, splat(WHOLE)));
}

/** Rounded down, for any int32. */
export function wholesIn(dividend: v128): v128 {
  const wholes = estimate(dividend);
  return subtract(wholes, less(splat(WHOLE - 1), leftAfter(dividend, wholes)));
}
