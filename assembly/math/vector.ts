// The vocabulary of SIMD arithmetic. In the rules, a v128 is one vector (x, y, z, 0). In the fast path, it is one
// number for each of four entities. A comparison gives a mask, which is all ones in the lanes where it holds.

export const X = 0;
export const Y = 1;
export const Z = 2;

/** Sets of axes are bit masks. */
export const ALL_AXES = 7;
export const HORIZONTAL_AXES = 5;

export function vector(x: i32, y: i32, z: i32): v128 {
  return i32x4.replace_lane(i32x4.replace_lane(i32x4.replace_lane(zero(), 0, x), 1, y), 2, z);
}

export function zero(): v128 {
  return i32x4.splat(0);
}

export function splat(value: i32): v128 {
  return i32x4.splat(value);
}

export function xOf(a: v128): i32 {
  return i32x4.extract_lane(a, 0);
}

export function yOf(a: v128): i32 {
  return i32x4.extract_lane(a, 1);
}

export function zOf(a: v128): i32 {
  return i32x4.extract_lane(a, 2);
}

export function along(a: v128, axis: i32): i32 {
  return select<i32>(xOf(a), select<i32>(yOf(a), zOf(a), axis === Y), axis === X);
}

/** One entity's number, out of those of four. */
export function laneOf(values: v128, index: i32): i32 {
  return select<i32>(i32x4.extract_lane(values, 3), along(values, index), index === 3);
}

/** All ones in the lanes whose bits are set. */
export function lanesIn(bits: i32): v128 {
  return i32x4.ne(both(splat(bits), i32x4(1, 2, 4, 8)), zero());
}

/** `a` with its component on `axis` replaced. */
export function withAxis(a: v128, axis: i32, value: i32): v128 {
  return choose(i32x4.eq(i32x4(0, 1, 2, 3), splat(axis)), splat(value), a);
}

export function add(a: v128, b: v128): v128 {
  return i32x4.add(a, b);
}

export function subtract(a: v128, b: v128): v128 {
  return i32x4.sub(a, b);
}

export function multiply(a: v128, b: v128): v128 {
  return i32x4.mul(a, b);
}

export function least(a: v128, b: v128): v128 {
  return i32x4.min_s(a, b);
}

export function greatest(a: v128, b: v128): v128 {
  return i32x4.max_s(a, b);
}

export function leastOfFour(a: v128): i32 {
  return min(min(xOf(a), yOf(a)), min(zOf(a), i32x4.extract_lane(a, 3)));
}

export function sumOfFour(a: v128): i32 {
  return xOf(a) + yOf(a) + zOf(a) + i32x4.extract_lane(a, 3);
}

export function magnitude(a: v128): v128 {
  return i32x4.abs(a);
}

/** The greatest magnitude of the three components. */
export function largest(a: v128): i32 {
  const sizes = magnitude(a);
  return max(xOf(sizes), max(yOf(sizes), zOf(sizes)));
}

export function dot(a: v128, b: v128): i64 {
  return i64(xOf(a)) * xOf(b) + i64(yOf(a)) * yOf(b) + i64(zOf(a)) * zOf(b);
}

/** `a * part / whole`, rounded toward zero. */
export function partOf(a: v128, part: i64, whole: i64): v128 {
  return vector(i32((part * xOf(a)) / whole), i32((part * yOf(a)) / whole), i32((part * zOf(a)) / whole));
}

export function equal(a: v128, b: v128): v128 {
  return i32x4.eq(a, b);
}

/** `a`, but 0 where the mask is set. */
export function unless(a: v128, mask: v128): v128 {
  return v128.andnot(a, mask);
}

export function less(a: v128, b: v128): v128 {
  return i32x4.lt_s(a, b);
}

export function either(a: v128, b: v128): v128 {
  return v128.or(a, b);
}

export function both(a: v128, b: v128): v128 {
  return v128.and(a, b);
}

/** All ones in the lanes that are below zero. */
export function negative(a: v128): v128 {
  return i32x4.shr_s(a, 31);
}

/** `a`, but negated where the mask is set. */
export function mirrored(a: v128, mask: v128): v128 {
  return subtract(v128.xor(a, mask), mask);
}

export function choose(mask: v128, whereSet: v128, elsewhere: v128): v128 {
  return v128.bitselect(whereSet, elsewhere, mask);
}

/** The bits that are set in any of eight uint16. */
export function unionOfEight(values: v128): i32 {
  let bits = i64x2.extract_lane(values, 0) | i64x2.extract_lane(values, 1);
  bits |= bits >> 32;
  return i32(bits | (bits >> 16)) & 0xffff;
}

/** The axes on which a comparison holds. */
export function axesOf(mask: v128): i32 {
  return i32x4.bitmask(mask) & ALL_AXES;
}

export function nonZeroAxes(a: v128): i32 {
  return axesOf(i32x4.eq(a, zero())) ^ ALL_AXES;
}

export function hasAxis(axes: i32, axis: i32): bool {
  return ((axes >> axis) & 1) !== 0;
}

/** Whether every component lies within `limit` of zero. */
export function isWithin(a: v128, limit: i32): bool {
  return axesOf(less(splat(limit), magnitude(a))) === 0;
}

/** `a * factor / 2^bits` in all four lanes, rounded to the nearest, with ties up. */
export function scaled(a: v128, factor: i32, bits: i32): v128 {
  const half = i64x2.splat(i64(1) << (bits - 1));
  const low = i64x2.shr_u(i64x2.add(i64x2.extmul_low_i32x4_s(a, splat(factor)), half), bits);
  const high = i64x2.shr_u(i64x2.add(i64x2.extmul_high_i32x4_s(a, splat(factor)), half), bits);
  return v128.shuffle<u32>(low, high, 0, 2, 4, 6);
}

/** Whether a vector is shorter than `distance`. */
export function isNearer(apart: v128, distance: i32): bool {
  return dot(apart, apart) < i64(distance) * distance;
}
