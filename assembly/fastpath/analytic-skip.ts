// Without drag, flight is a polynomial in integers, so many ticks at once are as exact as one. This takes four entities
// to the last tick before they would leave their clear boxes. That tick is found by a binary search, a bit at a time.

import { Column } from '../abi/columns.generated';
import { highOfMove, lowOfMove } from '../math/aabb';
import {
  add,
  both,
  choose,
  equal,
  greatest,
  lanesIn,
  least,
  less,
  magnitude,
  mirrored,
  multiply,
  negative,
  splat,
  subtract,
  unless,
  X,
  Y,
  Z,
  zero,
} from '../math/vector';
import { milestones } from '../report/milestones';
import { bodiesNear, LaneGroup, lacksClearBox } from '../store/groups';
import { Scratch } from '../store/lane';
import { hasSensors, sensorIndex } from '../terrain/sensors';
import { gapsToTarget, isNearest } from './extremes';
import { undraggedMoveOn } from './vector-flight';

/** A skip is below 2^6 ticks. At the speeds that a clear box allows, the sums below then fit 32 bits. */
const SKIP_BITS = 6;

function halve(values: v128): v128 {
  return i32x4.shr_s(values, 1);
}

/** For a steady move: the room ahead divided by the speed, by long division. */
function steadyTicks(aboveLow: v128, span: v128, move: v128): v128 {
  let room = choose(negative(move), aboveLow, subtract(span, aboveLow));
  let stride = i32x4.shl(magnitude(move), SKIP_BITS - 1);
  let refused = zero();
  for (let bit = 0; bit < SKIP_BITS; bit++) {
    const left = subtract(room, stride);
    refused = add(add(refused, refused), negative(left));
    room = i32x4.min_u(room, left);
    stride = i32x4.shr_u(stride, 1);
  }
  return add(refused, splat((1 << SKIP_BITS) - 1));
}

/**
 * For a move that changes each tick. A stride of n ticks must end in the box, and so must n/2 times its
 * first move, beyond which no apex within it can lie. Near an apex this may stop early, but never late.
 */
function curvedTicks(aboveLow: v128, span: v128, move: v128, acceleration: v128): v128 {
  // For a stride of n ticks: n·move, n·acceleration and n²·acceleration.
  let straight = i32x4.shl(move, SKIP_BITS - 1);
  let gain = i32x4.shl(acceleration, SKIP_BITS - 1);
  let square = i32x4.shl(gain, SKIP_BITS - 1);
  let ticks = zero();
  for (let bit = 0; bit < SKIP_BITS; bit++) {
    const distance = add(straight, halve(subtract(square, gain)));
    // As unsigned numbers, heights below the box are beyond its span too.
    const fits = i32x4.le_u(i32x4.max_u(add(aboveLow, distance), add(aboveLow, halve(straight))), span);
    aboveLow = add(aboveLow, both(fits, distance));
    ticks = subtract(add(ticks, ticks), fits);
    straight = halve(add(straight, both(fits, square)));
    gain = halve(gain);
    square = i32x4.shr_s(square, 2);
  }
  return ticks;
}

function ticksInside(group: LaneGroup, axis: i32): v128 {
  const low = group.get(Column.ClearLowX + axis);
  const aboveLow = subtract(group.get(Column.X + axis), low);
  const span = subtract(group.get(Column.ClearHighX + axis), low);
  const move = undraggedMoveOn(group, axis);
  const acceleration = group.get(Column.AccelerationX + axis);
  return v128.any_true(acceleration)
    ? curvedTicks(aboveLow, span, move, acceleration)
    : steadyTicks(aboveLow, span, move);
}

function distanceOn(group: LaneGroup, axis: i32, ticks: v128): v128 {
  const pairs = i32x4.shr_u(subtract(multiply(ticks, ticks), ticks), 1);
  return add(multiply(ticks, undraggedMoveOn(group, axis)), multiply(pairs, group.get(Column.AccelerationX + axis)));
}

/** Where four entities are on `axis` when they turn back during a skip. If they do not, that is its start or its end. */
function turningPoint(group: LaneGroup, axis: i32, ticks: v128): v128 {
  const acceleration = group.get(Column.AccelerationX + axis);
  if (!v128.any_true(acceleration)) return group.get(Column.X + axis);
  const against = greatest(mirrored(undraggedMoveOn(group, axis), less(zero(), acceleration)), zero());
  // It turns after `against / acceleration + 1` ticks. Vectors have no division, so `steadyTicks` does that.
  const turningTicks = steadyTicks(zero(), add(against, magnitude(acceleration)), magnitude(acceleration));
  return add(
    group.get(Column.X + axis),
    distanceOn(group, axis, least(unless(turningTicks, equal(against, zero())), ticks)),
  );
}

/** Cancels each skip whose path may touch a sensor, or come nearer to the target than the flight has been so far. */
function unlessWatched(group: LaneGroup, ticks: v128): v128 {
  const lanes = i32x4.bitmask(group.get(Column.NearSensors));
  const seeksMiss = milestones.slotsEnd > 0 && milestones.seeksLeastMiss;
  if (lanes === 0 && !seeksMiss) return ticks;
  const turnX = turningPoint(group, X, ticks);
  const turnY = turningPoint(group, Y, ticks);
  const turnZ = turningPoint(group, Z, ticks);
  const wayX = distanceOn(group, X, ticks);
  const wayY = distanceOn(group, Y, ticks);
  const wayZ = distanceOn(group, Z, ticks);
  const lowX = least(lowOfMove(group.get(Column.X), wayX), turnX);
  const lowY = least(lowOfMove(group.get(Column.Y), wayY), turnY);
  const lowZ = least(lowOfMove(group.get(Column.Z), wayZ), turnZ);
  const highX = greatest(highOfMove(group.get(Column.X), wayX), turnX);
  const highY = greatest(highOfMove(group.get(Column.Y), wayY), turnY);
  const highZ = greatest(highOfMove(group.get(Column.Z), wayZ), turnZ);
  if (lanes !== 0)
    ticks = unless(ticks, lanesIn(bodiesNear(sensorIndex, group, lanes, lowX, lowY, lowZ, highX, highY, highZ)));
  if (!seeksMiss) return ticks;
  const gapsX = gapsToTarget(group, X, lowX, highX);
  return unless(
    ticks,
    isNearest(group, gapsX, gapsToTarget(group, Y, lowY, highY), gapsToTarget(group, Z, lowZ, highZ), false),
  );
}

function advance(group: LaneGroup, axis: i32, ticks: v128, distance: v128): void {
  const gain = multiply(ticks, group.get(Column.AccelerationX + axis));
  group.set(Column.X + axis, add(group.get(Column.X + axis), distance));
  group.set(Column.VelocityX + axis, add(group.get(Column.VelocityX + axis), gain));
}

/** Returns how many ticks each entity has skipped. */
export function skipTicks(group: LaneGroup): v128 {
  const refused = lacksClearBox(group);
  if (i32x4.all_true(refused)) return zero();
  const inside = least(least(ticksInside(group, X), ticksInside(group, Z)), ticksInside(group, Y));
  let ticks = least(unless(inside, refused), group.get(Scratch.TicksLeft));
  if (hasSensors()) ticks = unlessWatched(group, ticks);
  if (milestones.slotsEnd > 0)
    group.set(Scratch.Apex, greatest(group.get(Scratch.Apex), turningPoint(group, Y, ticks)));
  const distanceX = distanceOn(group, X, ticks);
  const distanceY = distanceOn(group, Y, ticks);
  const distanceZ = distanceOn(group, Z, ticks);
  advance(group, X, ticks, distanceX);
  advance(group, Y, ticks, distanceY);
  advance(group, Z, ticks, distanceZ);
  group.set(Scratch.TicksLeft, subtract(group.get(Scratch.TicksLeft), ticks));
  return ticks;
}
