// The straight path on which each collider's centre now is, by slot: all that the broad phase reads of it.

import { highOfMove, lowOfMove } from '../math/aabb';
import { add, axesOf, dot, either, largest, less, splat, subtract, vector, xOf, yOf, zOf } from '../math/vector';
import { reallocate } from '../store/host';

/** Two vectors, whose spare words hold the first node that is not outdated, and the sphere's radius with its skin. */
const PATH_BYTES = 32;

/** `comesNear` finds the nearest point to a part in 2 to this power, and allows for what that may miss. */
const SHARE_BITS = 16;
const SLACK_UNITS = 512;

let paths: usize = 0;
let capacity = 0;

export function reservePaths(slotsEnd: i32): void {
  if (slotsEnd <= capacity) return;
  const keptBytes = capacity * PATH_BYTES;
  capacity = (slotsEnd + (slotsEnd >> 1) + 3) & ~3;
  paths = reallocate(paths, capacity * PATH_BYTES, keptBytes);
}

export function pathOf(slot: i32): usize {
  return paths + slot * PATH_BYTES;
}

export function startOf(path: usize): v128 {
  return v128.load(path);
}

export function moveOf(path: usize): v128 {
  return v128.load(path, 16);
}

export function firstNodeOf(path: usize): i32 {
  return load<i32>(path, 12);
}

export function reachOf(path: usize): i32 {
  return load<i32>(path, 28);
}

export function setPath(slot: i32, start: v128, move: v128, reach: i32, firstNode: i32): void {
  v128.store(pathOf(slot), i32x4.replace_lane(start, 3, firstNode));
  v128.store(pathOf(slot), i32x4.replace_lane(move, 3, reach), 16);
}

/** Writes one vector of each of four paths, from vectors that hold one component of all four. */
export function setFourVectors(address: usize, x: v128, y: v128, z: v128, spare: v128): void {
  const xyNear = v128.shuffle<u32>(x, y, 0, 4, 1, 5);
  const xyFar = v128.shuffle<u32>(x, y, 2, 6, 3, 7);
  const zNear = v128.shuffle<u32>(z, spare, 0, 4, 1, 5);
  const zFar = v128.shuffle<u32>(z, spare, 2, 6, 3, 7);
  v128.store(address, v128.shuffle<u64>(xyNear, zNear, 0, 2));
  v128.store(address + PATH_BYTES, v128.shuffle<u64>(xyNear, zNear, 1, 3));
  v128.store(address + 2 * PATH_BYTES, v128.shuffle<u64>(xyFar, zFar, 0, 2));
  v128.store(address + 3 * PATH_BYTES, v128.shuffle<u64>(xyFar, zFar, 1, 3));
}

/** Whether the box around a line reaches into the box from `low` to `high`. */
export function lineReaches(start: v128, move: v128, reach: i32, low: v128, high: v128): bool {
  const lineLow = subtract(lowOfMove(start, move), splat(reach));
  const lineHigh = add(highOfMove(start, move), splat(reach));
  return axesOf(either(less(high, lineLow), less(lineHigh, low))) === 0;
}

/** True if a point that goes from `apart` by `move` comes within `reach` of zero, and perhaps if it nearly does. */
export function comesNear(apart: v128, move: v128, reach: i32): bool {
  const length = dot(move, move);
  const share = min(max<i64>(0, -dot(apart, move)), length) / ((length >> SHARE_BITS) + 1);
  const done = vector(
    i32((share * xOf(move)) >> SHARE_BITS),
    i32((share * yOf(move)) >> SHARE_BITS),
    i32((share * zOf(move)) >> SHARE_BITS),
  );
  const most = i64(reach + SLACK_UNITS + (largest(move) >> (SHARE_BITS - 1)));
  return dot(add(apart, done), add(apart, done)) < most * most;
}
