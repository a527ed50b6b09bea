// With drag no tick can be skipped, but a run of them in registers costs less than cruising each.
//
// Each axis is mirrored so that the entity goes forward on it. Ties then always round down, and only the face ahead
// can be reached. A lane drops out before a tick that might reach that face, or in which it would turn back.
//
// All six orders are one cycle, drag and then acceleration, over the speed that goes into stage D. They differ only
// in where the move is taken from it.
import { getFour, Scratch, setFour } from '../base/lane';
import {
  add,
  both,
  choose,
  either,
  equal,
  greatest,
  least,
  less,
  magnitude,
  multiply,
  negative,
  splat,
  subtract,
  X,
  Y,
  Z,
  zero,
} from '../base/vector';
import { ESTIMATE_BIAS, leftAfterBiased, wholesInBiased } from '../base/vector-division';
import { Column, OrderBit } from '../contract/entity';
import { JUST_UNDER_HALF } from '../contract/units';
import { lacksClearBox } from './clear-box';

const DASH_TICKS = 16;

/** A remainder with this added is ready for its division. */
const CARRY_BIAS = JUST_UNDER_HALF - ESTIMATE_BIAS;

function mirrored(values: v128, isBackward: v128): v128 {
  return subtract(v128.xor(values, isBackward), isBackward);
}

function forward(group: usize, column: i32, isBackward: v128): v128 {
  return mirrored(getFour(group, column), isBackward);
}

function whereOrdered(order: i32, bit: OrderBit, values: v128): v128 {
  return both(values, splat(-i32((order & bit) !== 0)));
}

/** `isPulled` is a constant once this is inlined, so an axis without acceleration pays nothing for it. */
function plus(values: v128, ofAcceleration: v128, isPulled: bool): v128 {
  return isPulled ? add(values, ofAcceleration) : values;
}

function earlyGain(group: usize, axis: i32, order: i32): v128 {
  return whereOrdered(order, OrderBit.AccelerateBeforeDrag, getFour(group, Column.AccelerationX + axis));
}

function undragged(group: usize, axis: i32, order: i32, isPulled: bool): v128 {
  return plus(getFour(group, Column.VelocityX + axis), earlyGain(group, axis, order), isPulled);
}

/** What a move has beyond the undragged speed, drag's own change aside. */
function leadOf(gain: v128, order: i32): v128 {
  return subtract(
    whereOrdered(order, OrderBit.AccelerateBeforeStep, gain),
    whereOrdered(order, OrderBit.AccelerateBeforeDrag, gain),
  );
}

function roomTo(group: usize, axis: i32, isBelow: v128): v128 {
  const face = choose(isBelow, getFour(group, Column.ClearLowX + axis), getFour(group, Column.ClearHighX + axis));
  return mirrored(subtract(face, getFour(group, Column.X + axis)), isBelow);
}

/** Negative for those that may not dash: too fast for drag in 32 bits, able to back out of the box, or with a tie behind them. */
function misfits(group: usize, axis: i32, order: i32, isBackward: v128, isPulled: bool): v128 {
  const gain = forward(group, Column.AccelerationX + axis, isBackward);
  const speed = magnitude(getFour(group, Column.VelocityX + axis));
  const fastest = plus(speed, multiply(magnitude(gain), splat(DASH_TICKS + 1)), isPulled);
  const carried = add(forward(group, Column.RemainderX + axis, isBackward), splat(JUST_UNDER_HALF));
  const unfit = either(subtract(getFour(group, Scratch.DragSpeedLimit), fastest), carried);
  if (!isPulled) return unfit;
  const backing = multiply(least(leadOf(gain, order), zero()), splat(DASH_TICKS));
  return either(unfit, add(roomTo(group, axis, v128.not(isBackward)), backing));
}

/** `room` has gone on shrinking by the same move in each tick since the lane dropped out. */
function land(
  group: usize,
  axis: i32,
  order: i32,
  isBackward: v128,
  isPulled: bool,
  ticks: v128,
  speed: v128,
  carry: v128,
  room: v128,
): void {
  const move = plus(speed, leadOf(forward(group, Column.AccelerationX + axis, isBackward), order), isPulled);
  const roomLeft = add(room, multiply(move, subtract(splat(DASH_TICKS), ticks)));
  const velocity = plus(mirrored(speed, isBackward), i32x4.neg(earlyGain(group, axis, order)), isPulled);
  let distance = mirrored(subtract(roomTo(group, axis, isBackward), roomLeft), isBackward);
  if (order & OrderBit.DragBeforeStep) {
    const gained = multiply(ticks, getFour(group, Column.AccelerationX + axis));
    distance = add(distance, subtract(velocity, plus(getFour(group, Column.VelocityX + axis), gained, isPulled)));
  }
  // A lane that stayed out keeps its remainder, which `carryOf` may have moved.
  const remainder = mirrored(subtract(carry, splat(CARRY_BIAS)), isBackward);
  setFour(group, Column.X + axis, add(getFour(group, Column.X + axis), distance));
  setFour(group, Column.VelocityX + axis, velocity);
  setFour(
    group,
    Column.RemainderX + axis,
    choose(equal(ticks, zero()), getFour(group, Column.RemainderX + axis), remainder),
  );
}

/** Moves a tie behind by a unit, or the loop would round it although its lane stays out. */
function carryOf(group: usize, axis: i32, isBackward: v128): v128 {
  return greatest(add(forward(group, Column.RemainderX + axis, isBackward), splat(CARRY_BIAS)), splat(-ESTIMATE_BIAS));
}

/** `isTilted` says that there may be acceleration on x or z. */
function dashFour(group: usize, order: i32, round: i32, isTilted: bool): void {
  const backX = negative(undragged(group, X, order, isTilted));
  const backY = negative(undragged(group, Y, order, true));
  const backZ = negative(undragged(group, Z, order, isTilted));
  const gainX = forward(group, Column.AccelerationX, backX);
  const gainY = forward(group, Column.AccelerationY, backY);
  const gainZ = forward(group, Column.AccelerationZ, backZ);
  const leadX = leadOf(gainX, order);
  const leadY = leadOf(gainY, order);
  const leadZ = leadOf(gainZ, order);
  let speedX = magnitude(undragged(group, X, order, isTilted));
  let speedY = magnitude(undragged(group, Y, order, true));
  let speedZ = magnitude(undragged(group, Z, order, isTilted));
  let carryX = carryOf(group, X, backX);
  let carryY = carryOf(group, Y, backY);
  let carryZ = carryOf(group, Z, backZ);
  let roomX = roomTo(group, X, backX);
  let roomY = roomTo(group, Y, backY);
  let roomZ = roomTo(group, Z, backZ);
  const unfit = either(
    either(misfits(group, X, order, backX, isTilted), misfits(group, Z, order, backZ, isTilted)),
    misfits(group, Y, order, backY, true),
  );
  // One with no acceleration could come to rest on the way.
  const isWeightless = equal(isTilted ? either(either(gainX, gainZ), gainY) : gainY, zero());
  // It must have the tick of this round left.
  const spare = subtract(getFour(group, Scratch.LastRound), splat(round + 1));
  let left = either(spare, either(negative(unfit), either(isWeightless, lacksClearBox(group))));
  const leftAtFirst = left;

  // A lane that drops out has neither drag nor gain from then on, so what stopped it keeps it out.
  for (let tick = 0; tick < DASH_TICKS; tick++) {
    roomX = subtract(roomX, plus(speedX, leadX, isTilted));
    roomY = subtract(roomY, add(speedY, leadY));
    roomZ = subtract(roomZ, plus(speedZ, leadZ, isTilted));
    const turns = isTilted ? either(either(speedX, speedZ), speedY) : speedY;
    const goes = less(splat(-1), either(either(roomX, roomZ), either(either(turns, left), roomY)));
    left = add(left, goes);
    const exactX = subtract(carryX, both(goes, multiply(speedX, getFour(group, Column.HorizontalDrag))));
    speedX = add(plus(speedX, both(goes, gainX), isTilted), wholesInBiased(exactX));
    carryX = leftAfterBiased(exactX);
    const exactY = subtract(carryY, both(goes, multiply(speedY, getFour(group, Column.VerticalDrag))));
    speedY = add(add(speedY, both(goes, gainY)), wholesInBiased(exactY));
    carryY = leftAfterBiased(exactY);
    const exactZ = subtract(carryZ, both(goes, multiply(speedZ, getFour(group, Column.HorizontalDrag))));
    speedZ = add(plus(speedZ, both(goes, gainZ), isTilted), wholesInBiased(exactZ));
    carryZ = leftAfterBiased(exactZ);
  }

  const ticks = subtract(leftAtFirst, left);
  land(group, X, order, backX, isTilted, ticks, speedX, carryX, roomX);
  land(group, Y, order, backY, true, ticks, speedY, carryY, roomY);
  land(group, Z, order, backZ, isTilted, ticks, speedZ, carryZ, roomZ);
  setFour(group, Scratch.LastRound, subtract(getFour(group, Scratch.LastRound), ticks));
}

/** Leaves each entity at least the tick of this `round`. */
export function dash(group: usize, order: i32, round: i32): void {
  if (i32x4.all_true(lacksClearBox(group))) return;
  if (v128.any_true(either(getFour(group, Column.AccelerationX), getFour(group, Column.AccelerationZ))))
    dashFour(group, order, round, true);
  else if (v128.any_true(getFour(group, Column.AccelerationY))) dashFour(group, order, round, false);
}
