// A direction is a unit vector in fixed point. Its length is 2^26, so it is exact to about a part in 10^8.

import { squareRoot } from './integer';
import { along, dot, largest, magnitude, partOf, vector, withAxis, xOf, yOf, zero, zOf } from './vector';

export const DIRECTION_BITS = 26;

/** An amount along a direction keeps this many bits below the unit, so that only the result is rounded. */
export const AMOUNT_BITS = 8;

/** The result is rounded down. */
export function lengthOf(a: v128): i64 {
  const sizes = magnitude(a);
  return i64(squareRoot(dot(a, a), (i64(xOf(sizes)) + yOf(sizes) + zOf(sizes) + largest(a)) >> 1));
}

/** Normalizes a vector. It must not be zero, and its components must be below 2^30. */
export function directionOf(a: v128): v128 {
  // The vector is scaled up first, so that rounding its length loses no precision.
  const long = i32x4.shl(a, clz(largest(a)) - 2);
  return partOf(long, 1 << DIRECTION_BITS, lengthOf(long));
}

export function axisDirection(axis: i32, sign: i32): v128 {
  return withAxis(zero(), axis, sign << DIRECTION_BITS);
}

/** How much of `a` lies along a direction, rounded down. */
export function amountAlong(a: v128, direction: v128): i64 {
  return dot(a, direction) >> (DIRECTION_BITS - AMOUNT_BITS);
}

/** Rounds to the nearest unit, with ties away from zero. */
function componentOf(amount: i64, cosine: i32): i32 {
  const exact = amount * cosine;
  const half = i64(1) << (DIRECTION_BITS + AMOUNT_BITS - 1);
  return i32((exact + half + (exact >> 63)) >> (DIRECTION_BITS + AMOUNT_BITS));
}

export function vectorAlong(direction: v128, amount: i64): v128 {
  return vector(
    componentOf(amount, xOf(direction)),
    componentOf(amount, yOf(direction)),
    componentOf(amount, zOf(direction)),
  );
}

/** One component of an amount along a direction, rounded toward zero. */
export function componentAlong(direction: v128, axis: i32, amount: i64): i64 {
  return (amount * along(direction, axis)) / (1 << DIRECTION_BITS);
}
