// Axis-aligned bounding boxes, each given as its low corner and its high corner.

import { ALL_AXES, add, axesOf, both, either, greatest, least, less, splat, subtract, zero } from './vector';

/** The low corner of the AABB that a point at `start` sweeps during `move`. */
export function lowOfMove(start: v128, move: v128): v128 {
  return add(start, least(move, zero()));
}

export function highOfMove(start: v128, move: v128): v128 {
  return add(start, greatest(move, zero()));
}

/** The point of an AABB that is nearest to `point`. */
export function clamped(point: v128, low: v128, high: v128): v128 {
  return greatest(low, least(point, high));
}

/** Whether the first AABB lies within the outer one. Their faces may touch. */
export function isInside(low: v128, high: v128, outerLow: v128, outerHigh: v128): bool {
  return axesOf(either(less(low, outerLow), less(outerHigh, high))) === 0;
}

/** Whether two AABBs share so much as a point. */
export function touches(low: v128, high: v128, otherLow: v128, otherHigh: v128): bool {
  return axesOf(either(less(otherHigh, low), less(high, otherLow))) === 0;
}

/** Whether two AABBs share volume. Touching is not overlap. */
export function overlaps(low: v128, high: v128, otherLow: v128, otherHigh: v128): bool {
  return axesOf(both(less(low, otherHigh), less(otherLow, high))) === ALL_AXES;
}

/** The gap between two spans in each lane, or 0. It stops at 2^31 - 1, so that three squares of it fit 64 bits. */
export function gapsBetween(low: v128, high: v128, otherLow: v128, otherHigh: v128): v128 {
  const laterStart = greatest(low, otherLow);
  return i32x4.min_u(subtract(laterStart, least(laterStart, least(high, otherHigh))), splat(i32.MAX_VALUE));
}
