// Division by WHOLE in four lanes, where there is no division and no 64-bit product.
import { WHOLE } from '../contract/units';
import { add, less, multiply, splat, subtract } from './vector';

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

/** `(value * share + extra) / WHOLE` rounded down, where none of the three is beyond WHOLE in size. */
export function scaleFour(value: v128, share: v128, extra: v128): v128 {
  // An eighth of the product fits 32 bits, and brings the quotient near enough for the rest to fit too.
  const most = i32x4.shl(estimate(multiply(i32x4.shr_s(value, 3), share)), 3);
  return add(most, wholesIn(leftAfter(add(multiply(value, share), extra), most)));
}
