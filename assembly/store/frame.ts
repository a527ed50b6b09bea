// The rules count positions within one frame at a time, so a path cannot depend on where it is flown. Only the terrain,
// the sensors and the indices ask which frame that is. Whoever starts on an entity calls `useFrame`, as `loadLane` does.

import { COARSE_SHIFT, FRAME_BLOCKS, FRAME_COARSE_STEPS, MOST_FRAMES } from '../abi/frame';
import { MAX_POSITION_UNITS, MAX_SPEED_UNITS, UNITS_PER_BLOCK } from '../abi/units';
import { clamped } from '../math/aabb';
import {
  add,
  axesOf,
  both,
  choose,
  HORIZONTAL_AXES,
  isWithin,
  lanesIn,
  less,
  magnitude,
  mirrored,
  multiply,
  negative,
  splat,
  subtract,
  vector,
  X,
  Y,
  Z,
  zero,
} from '../math/vector';

/** Within a tick, an entity may go this far from the middle of its frame. It changes frames afterwards. */
const OVERRUN_UNITS = MAX_POSITION_UNITS + 2 * MAX_SPEED_UNITS;

/** A coarse coordinate further than this from a frame's middle is cut back, which keeps it within 32 bits as units. */
const MOST_COARSE_STEPS = (21000 * UNITS_PER_BLOCK) >> COARSE_SHIFT;

/** The width of a frame does not fit 32 bits. Sums with this are right whenever the result does fit. */
const WRAPPED_FRAME_UNITS = FRAME_COARSE_STEPS << COARSE_SHIFT;

@unmanaged
export class Frame {
  /** Where its middle is, in blocks and in coarse steps. */
  blocks: v128;
  coarse: v128;
  anchor: i32;

  /** These two read memory, which is quicker than taking a vector apart. */
  get blocksX(): i32 {
    return load<i32>(changetype<usize>(this));
  }

  get blocksZ(): i32 {
    return load<i32>(changetype<usize>(this), 4 * Z);
  }
}

export const frame = changetype<Frame>(memory.data(offsetof<Frame>(), 16));

/** An anchor's frame on each axis. */
export function framesOf(anchor: i32): v128 {
  return vector(i16(anchor), 0, anchor >> 16);
}

/** The frames on one axis of four anchors. */
export function framesOn(axis: i32, anchors: v128): v128 {
  return axis === Y ? zero() : i32x4.shr_s(axis === X ? i32x4.shl(anchors, 16) : anchors, 16);
}

function changeFrame(anchor: i32): void {
  frame.anchor = anchor;
  frame.blocks = multiply(framesOf(anchor), splat(FRAME_BLOCKS));
  frame.coarse = multiply(framesOf(anchor), splat(FRAME_COARSE_STEPS));
}

export function useFrame(anchor: i32): void {
  if (anchor !== frame.anchor) changeFrame(anchor);
}

/** Whether a position that a tick has reached is still in the world. */
export function isInWorld(position: v128): bool {
  if (isWithin(position, MAX_POSITION_UNITS)) return true;
  const outward = mirrored(framesOf(frame.anchor), negative(position));
  const hasNext = both(less(outward, splat(MOST_FRAMES)), lanesIn(HORIZONTAL_AXES));
  return axesOf(less(choose(hasNext, splat(OVERRUN_UNITS), splat(MAX_POSITION_UNITS)), magnitude(position))) === 0;
}

/** By how many frames, -1, 0 or 1 on each axis, a position lies outside the present one. */
export function framesBeyond(position: v128): v128 {
  const frames = framesOf(frame.anchor);
  const isAbove = less(add(splat(MAX_POSITION_UNITS), negative(frames)), position);
  const isBelow = less(position, subtract(splat(-MAX_POSITION_UNITS), less(zero(), frames)));
  return both(subtract(isBelow, isAbove), lanesIn(HORIZONTAL_AXES));
}

/** A position from the origin, modulo 2^32. The difference of two that are near each other is their true difference. */
export function wrapped(position: v128, frames: v128): v128 {
  return add(position, multiply(frames, splat(WRAPPED_FRAME_UNITS)));
}

/** It rounds down. */
export function coarseOf(position: v128): v128 {
  return add(i32x4.shr_s(position, COARSE_SHIFT), frame.coarse);
}

export function coarseIn(position: v128, frames: v128): v128 {
  return add(i32x4.shr_s(position, COARSE_SHIFT), multiply(frames, splat(FRAME_COARSE_STEPS)));
}

/** The same for one coordinate of four positions. */
export function coarseOn(axis: i32, coordinates: v128, anchors: v128): v128 {
  const steps = i32x4.shr_s(coordinates, COARSE_SHIFT);
  return axis === Y ? steps : add(steps, multiply(framesOn(axis, anchors), splat(FRAME_COARSE_STEPS)));
}

/** The way back, for frames whose middles are at the coarse coordinates `middles`. */
export function unitsFrom(middles: v128, coarse: v128): v128 {
  const near = clamped(coarse, subtract(middles, splat(MOST_COARSE_STEPS)), add(middles, splat(MOST_COARSE_STEPS)));
  return i32x4.shl(subtract(near, middles), COARSE_SHIFT);
}
