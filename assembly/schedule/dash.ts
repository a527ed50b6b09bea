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
  choose,
  either,
  equal,
  least,
  magnitude,
  multiply,
  negative,
  splat,
  subtract,
  unless,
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

function whereOrdered(order: i32, bit: OrderBit, values: v128): v128 {
  return order & bit ? values : zero();
}

function undragged(group: usize, axis: i32, order: i32): v128 {
  const gain = whereOrdered(order, OrderBit.AccelerateBeforeDrag, getFour(group, Column.AccelerationX + axis));
  return add(getFour(group, Column.VelocityX + axis), gain);
}

function mirrored(values: v128, isBackward: v128): v128 {
  return subtract(v128.xor(values, isBackward), isBackward);
}

/** What a move has beyond the undragged speed, drag's own change aside. */
function leadOf(gain: v128, order: i32): v128 {
  return subtract(
    whereOrdered(order, OrderBit.AccelerateBeforeStep, gain),
    whereOrdered(order, OrderBit.AccelerateBeforeDrag, gain),
  );
}

function roomTo(group: usize, axis: i32, isBelow: v128): v128 {
  const position = getFour(group, Column.X + axis);
  return choose(
    isBelow,
    subtract(position, getFour(group, Column.ClearLowX + axis)),
    subtract(getFour(group, Column.ClearHighX + axis), position),
  );
}

function forward(group: usize, column: i32, isBackward: v128): v128 {
  return mirrored(getFour(group, column), isBackward);
}

/** Negative for those that may not dash: too fast for drag in 32 bits, able to back out of the box, or with a tie behind them. */
function misfits(group: usize, axis: i32, order: i32, isBackward: v128): v128 {
  const gain = forward(group, Column.AccelerationX + axis, isBackward);
  const fastest = add(
    magnitude(getFour(group, Column.VelocityX + axis)),
    multiply(magnitude(gain), splat(DASH_TICKS + 1)),
  );
  const behind = add(
    roomTo(group, axis, v128.not(isBackward)),
    multiply(least(leadOf(gain, order), zero()), splat(DASH_TICKS)),
  );
  const carried = add(forward(group, Column.RemainderX + axis, isBackward), splat(JUST_UNDER_HALF));
  return either(subtract(getFour(group, Scratch.DragSpeedLimit), fastest), either(behind, carried));
}

function land(
  group: usize,
  axis: i32,
  order: i32,
  isBackward: v128,
  ticks: v128,
  speed: v128,
  carry: v128,
  room: v128,
): void {
  const acceleration = getFour(group, Column.AccelerationX + axis);
  const velocity = subtract(
    mirrored(speed, isBackward),
    whereOrdered(order, OrderBit.AccelerateBeforeDrag, acceleration),
  );
  const dragChanges = subtract(
    subtract(velocity, getFour(group, Column.VelocityX + axis)),
    multiply(ticks, acceleration),
  );
  const distance = add(
    mirrored(subtract(roomTo(group, axis, isBackward), room), isBackward),
    whereOrdered(order, OrderBit.DragBeforeStep, dragChanges),
  );
  setFour(group, Column.X + axis, add(getFour(group, Column.X + axis), distance));
  setFour(group, Column.VelocityX + axis, velocity);
  setFour(group, Column.RemainderX + axis, mirrored(subtract(carry, splat(CARRY_BIAS)), isBackward));
}

/** `isUpright` says that there is no acceleration on x or z. */
function dashFour(group: usize, order: i32, round: i32, isUpright: bool): void {
  const backX = negative(undragged(group, X, order));
  const backY = negative(undragged(group, Y, order));
  const backZ = negative(undragged(group, Z, order));
  const gainX = isUpright ? zero() : forward(group, Column.AccelerationX, backX);
  const gainY = forward(group, Column.AccelerationY, backY);
  const gainZ = isUpright ? zero() : forward(group, Column.AccelerationZ, backZ);
  const leadX = leadOf(gainX, order);
  const leadY = leadOf(gainY, order);
  const leadZ = leadOf(gainZ, order);
  let speedX = magnitude(undragged(group, X, order));
  let speedY = magnitude(undragged(group, Y, order));
  let speedZ = magnitude(undragged(group, Z, order));
  let carryX = add(forward(group, Column.RemainderX, backX), splat(CARRY_BIAS));
  let carryY = add(forward(group, Column.RemainderY, backY), splat(CARRY_BIAS));
  let carryZ = add(forward(group, Column.RemainderZ, backZ), splat(CARRY_BIAS));
  let roomX = roomTo(group, X, backX);
  let roomY = roomTo(group, Y, backY);
  let roomZ = roomTo(group, Z, backZ);
  const unfit = either(
    either(misfits(group, X, order, backX), misfits(group, Y, order, backY)),
    misfits(group, Z, order, backZ),
  );
  // One with no acceleration could come to rest on the way.
  const isWeightless = equal(either(either(gainX, gainY), gainZ), zero());
  // It must have the tick of this round left.
  const spare = subtract(getFour(group, Scratch.LastRound), splat(round + 1));
  let left = either(spare, either(negative(unfit), either(isWeightless, lacksClearBox(group))));
  const leftAtFirst = left;

  for (let tick = 0; tick < DASH_TICKS; tick++) {
    const moveX = isUpright ? speedX : add(speedX, leadX);
    const moveY = add(speedY, leadY);
    const moveZ = isUpright ? speedZ : add(speedZ, leadZ);
    const passes = either(either(subtract(roomX, moveX), subtract(roomY, moveY)), subtract(roomZ, moveZ));
    const turns = isUpright ? speedY : either(either(speedX, speedY), speedZ);
    const stays = negative(either(either(passes, turns), left));
    left = add(left, v128.not(stays));
    roomX = subtract(roomX, unless(moveX, stays));
    roomY = subtract(roomY, unless(moveY, stays));
    roomZ = subtract(roomZ, unless(moveZ, stays));
    const exactX = subtract(carryX, multiply(speedX, getFour(group, Column.HorizontalDrag)));
    speedX = add(speedX, unless(isUpright ? wholesInBiased(exactX) : add(wholesInBiased(exactX), gainX), stays));
    carryX = choose(stays, carryX, leftAfterBiased(exactX));
    const exactY = subtract(carryY, multiply(speedY, getFour(group, Column.VerticalDrag)));
    speedY = add(speedY, unless(add(wholesInBiased(exactY), gainY), stays));
    carryY = choose(stays, carryY, leftAfterBiased(exactY));
    const exactZ = subtract(carryZ, multiply(speedZ, getFour(group, Column.HorizontalDrag)));
    speedZ = add(speedZ, unless(isUpright ? wholesInBiased(exactZ) : add(wholesInBiased(exactZ), gainZ), stays));
    carryZ = choose(stays, carryZ, leftAfterBiased(exactZ));
  }

  const ticks = subtract(leftAtFirst, left);
  land(group, X, order, backX, ticks, speedX, carryX, roomX);
  land(group, Y, order, backY, ticks, speedY, carryY, roomY);
  land(group, Z, order, backZ, ticks, speedZ, carryZ, roomZ);
  setFour(group, Scratch.LastRound, subtract(getFour(group, Scratch.LastRound), ticks));
}

/** Leaves each entity at least the tick of this `round`. */
export function dash(group: usize, order: i32, round: i32): void {
  if (i32x4.all_true(lacksClearBox(group))) return;
  if (v128.any_true(either(getFour(group, Column.AccelerationX), getFour(group, Column.AccelerationZ))))
    dashFour(group, order, round, false);
  else if (v128.any_true(getFour(group, Column.AccelerationY))) dashFour(group, order, round, true);
}
