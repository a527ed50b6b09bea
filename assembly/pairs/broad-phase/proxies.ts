// A proxy is all that the broad phase knows of a collider: a sphere, and the straight path of its centre. Each slot has
// one.

import { LANES_PER_VECTOR } from '../../abi/entity';
import { highOfMove, lowOfMove } from '../../math/aabb';
import { add, axesOf, dot, either, largest, scaled, splat, subtract } from '../../math/vector';
import { Buffer } from '../../store/buffer';

/** A proxy is a start and a move. Their spare words hold its first current node, and its radius with the margin. */
const PROXY_BYTES = 32;

/** `comesNear` finds the nearest point to a part in 2 to this power, and allows for what that may miss. */
const LINE_BITS = 16;
const LINE_SLACK_UNITS = 512;

const proxies = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));

export function reserveProxies(slotsEnd: i32): void {
  proxies.reserve((slotsEnd + LANES_PER_VECTOR) * PROXY_BYTES, proxies.capacityBytes);
}

export function proxyOf(slot: i32): usize {
  return proxies.address + slot * PROXY_BYTES;
}

export function startOf(proxy: usize): v128 {
  return v128.load(proxy);
}

export function moveOf(proxy: usize): v128 {
  return v128.load(proxy, 16);
}

export function firstNodeOf(proxy: usize): i32 {
  return load<i32>(proxy, 12);
}

export function reachOf(proxy: usize): i32 {
  return load<i32>(proxy, 28);
}

export function setProxy(slot: i32, start: v128, move: v128, reach: i32, firstNode: i32): void {
  v128.store(proxyOf(slot), i32x4.replace_lane(start, 3, firstNode));
  v128.store(proxyOf(slot), i32x4.replace_lane(move, 3, reach), 16);
}

/** Writes one vector of each of four paths, from vectors that hold one component of all four. */
export function setFourVectors(address: usize, x: v128, y: v128, z: v128, spare: v128): void {
  const xyNear = v128.shuffle<u32>(x, y, 0, 4, 1, 5);
  const xyFar = v128.shuffle<u32>(x, y, 2, 6, 3, 7);
  const zNear = v128.shuffle<u32>(z, spare, 0, 4, 1, 5);
  const zFar = v128.shuffle<u32>(z, spare, 2, 6, 3, 7);
  v128.store(address, v128.shuffle<u64>(xyNear, zNear, 0, 2));
  v128.store(address + PROXY_BYTES, v128.shuffle<u64>(xyNear, zNear, 1, 3));
  v128.store(address + 2 * PROXY_BYTES, v128.shuffle<u64>(xyFar, zFar, 0, 2));
  v128.store(address + 3 * PROXY_BYTES, v128.shuffle<u64>(xyFar, zFar, 1, 3));
}

/** The corners of the AABB that a proxy sweeps. */
export function lowOf(proxy: usize): v128 {
  return subtract(lowOfMove(startOf(proxy), moveOf(proxy)), splat(reachOf(proxy)));
}

export function highOf(proxy: usize): v128 {
  return add(highOfMove(startOf(proxy), moveOf(proxy)), splat(reachOf(proxy)));
}

export function touchesBox(proxy: usize, low: v128, high: v128): bool {
  return axesOf(either(subtract(high, lowOf(proxy)), subtract(highOf(proxy), low))) === 0;
}

/** Most pairs stay on either side of a plane across the `line` between them, which takes no division to see. */
export function staysApart(line: v128, move: v128, reach: i64, leastApproach: i64): bool {
  return -dot(line, move) <= max(leastApproach, (dot(line, line) - reach * reach) >> 1);
}

/** Of the points from `apart` to `apart + move`, about the nearest to the origin. */
export function nearestOnLine(apart: v128, move: v128): v128 {
  const length = dot(move, move);
  const share = min(max<i64>(0, -dot(apart, move)), length) / ((length >> LINE_BITS) + 1);
  return add(apart, scaled(move, i32(share), LINE_BITS));
}

/** A conservative test of whether a point that goes from `apart` by `move` comes within `reach` of the origin. */
export function comesNear(apart: v128, move: v128, reach: i32): bool {
  const nearest = nearestOnLine(apart, move);
  const most = i64(reach + LINE_SLACK_UNITS + (largest(move) >> (LINE_BITS - 1)));
  return dot(nearest, nearest) < most * most;
}
