// The SIMD loop: one tick of free flight for a whole tile, four entities at a time. It moves every
// lane without looking at terrain, and lists those that left their clear boxes, whose tick may be void.
import { GROUP_BYTES, get, getFour, getVector, Scratch, set, setFour, setVector } from '../base/lane';
import { LEAVING_GROUPS, TILE } from '../base/memory';
import {
  add,
  both,
  either,
  greatest,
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
import { Column, OrderBit } from '../contract/entity';
import { WHOLE } from '../contract/units';
import { JUST_UNDER_HALF } from '../rules/flight';
import { rememberMotion, restoreMotion } from '../rules/tick';

/** A kind of flight is an order and this bit. Without drag only the place of A in the order matters. */
const WITH_DRAG = 8;

/** The SIMD drag is exact while `speed * drag` stays below this, which leaves room to round. */
const MAX_DRAG_PRODUCT = 2000000000;

/** 2^31 / WHOLE, rounded. */
const RECIPROCAL = 21475;

export function flightKind(order: i32, drags: bool): i32 {
  return drags ? order | WITH_DRAG : order & OrderBit.AccelerateBeforeStep;
}

export function hasDrag(kind: i32): bool {
  return (kind & WITH_DRAG) !== 0;
}

export function prepareDrag(lane: usize): void {
  const drag = max(get(lane, Column.HorizontalDrag), get(lane, Column.VerticalDrag));
  set(lane, Scratch.DragSpeedLimit, MAX_DRAG_PRODUCT / drag);
}

/** Moves four entities along one axis. Negative in the lanes that end outside their boxes. */
function stepAxis(group: usize, axis: i32, move: v128): v128 {
  const position = add(getFour(group, Column.X + axis), move);
  setFour(group, Column.X + axis, position);
  const aboveLow = subtract(position, getFour(group, Column.ClearLowX + axis));
  return either(aboveLow, subtract(getFour(group, Column.ClearHighX + axis), position));
}

function coastAxis(group: usize, axis: i32, acceleratesEarly: bool): v128 {
  const before = getFour(group, Column.VelocityX + axis);
  const after = add(before, getFour(group, Column.AccelerationX + axis));
  setFour(group, Column.VelocityX + axis, after);
  return stepAxis(group, axis, acceleratesEarly ? after : before);
}

function coast(group: usize, acceleratesEarly: bool): v128 {
  const outside = either(coastAxis(group, X, acceleratesEarly), coastAxis(group, Y, acceleratesEarly));
  return either(outside, coastAxis(group, Z, acceleratesEarly));
}

/**
 * Stage D without a 64-bit product or a division. The new velocity is `v + (r - v·drag) / WHOLE`,
 * rounded. A multiplication estimates that quotient, exactly or one too low; what is left shows which.
 */
function dragFour(group: usize, axis: i32, velocity: v128): v128 {
  const carried = getFour(group, Column.RemainderX + axis);
  const drag = getFour(group, axis === Y ? Column.VerticalDrag : Column.HorizontalDrag);
  // Ties go toward zero, so a negative result takes one unit more before it is rounded down.
  const rounding = subtract(splat(JUST_UNDER_HALF), negative(add(velocity, negative(carried))));
  const dividend = add(subtract(carried, multiply(velocity, drag)), rounding);
  const scaled = multiply(i32x4.shr_s(dividend, 15), splat(RECIPROCAL));
  const estimate = i32x4.shr_s(subtract(scaled, splat(1 << 14)), 16);
  const left = subtract(dividend, multiply(estimate, splat(WHOLE)));
  const tooLow = less(splat(WHOLE - 1), left);
  setFour(group, Scratch.PreviousRemainderX + axis, carried);
  setFour(group, Column.RemainderX + axis, subtract(subtract(left, both(tooLow, splat(WHOLE))), rounding));
  return subtract(add(velocity, estimate), tooLow);
}

/** Negative in the lanes that end outside their boxes. */
function glideAxis(group: usize, axis: i32, order: i32): v128 {
  const acceleration = getFour(group, Column.AccelerationX + axis);
  const before = getFour(group, Column.VelocityX + axis);
  const acceleratesFirst = (order & OrderBit.AccelerateBeforeDrag) !== 0;
  const undragged = acceleratesFirst ? add(before, acceleration) : before;
  const dragged = dragFour(group, axis, undragged);
  const after = acceleratesFirst ? dragged : add(dragged, acceleration);
  setFour(group, Scratch.PreviousX + axis, getFour(group, Column.X + axis));
  setFour(group, Scratch.PreviousVelocityX + axis, before);
  setFour(group, Column.VelocityX + axis, after);
  const acceleratesEarly = (order & OrderBit.AccelerateBeforeStep) !== 0;
  if (order & OrderBit.DragBeforeStep) return stepAxis(group, axis, acceleratesEarly ? after : dragged);
  return stepAxis(group, axis, acceleratesEarly ? undragged : before);
}

function dragSpeed(group: usize, axis: i32): v128 {
  const speed = magnitude(getFour(group, Column.VelocityX + axis));
  return add(speed, magnitude(getFour(group, Column.AccelerationX + axis)));
}

function glide(group: usize, order: i32): v128 {
  const fastest = greatest(dragSpeed(group, X), greatest(dragSpeed(group, Y), dragSpeed(group, Z)));
  const outside = either(either(glideAxis(group, X, order), glideAxis(group, Y, order)), glideAxis(group, Z, order));
  const motion = either(
    either(getFour(group, Column.VelocityX), getFour(group, Column.VelocityY)),
    getFour(group, Column.VelocityZ),
  );
  // An entity that drag has stopped may have come to rest.
  const irregular = either(less(getFour(group, Scratch.DragSpeedLimit), fastest), i32x4.eq(motion, zero()));
  setFour(group, Scratch.NeedsExactTick, irregular);
  return either(outside, irregular);
}

/** Lists a group's address, with a low bit for each lane that left, unless none did. Has no branch. */
function listLeavers(listEnd: usize, group: usize, outside: v128): usize {
  const lanes = i32x4.bitmask(outside);
  store<usize>(listEnd, group | lanes);
  return listEnd + 4 * i32(lanes !== 0);
}

/** Runs the groups before `end`, and returns the end of the list in LEAVING_GROUPS. */
export function cruise(kind: i32, end: usize): usize {
  let listEnd = LEAVING_GROUPS;
  if (hasDrag(kind)) {
    for (let group = TILE; group < end; group += GROUP_BYTES) listEnd = listLeavers(listEnd, group, glide(group, kind));
  } else if (kind & OrderBit.AccelerateBeforeStep) {
    for (let group = TILE; group < end; group += GROUP_BYTES) listEnd = listLeavers(listEnd, group, coast(group, true));
  } else {
    for (let group = TILE; group < end; group += GROUP_BYTES)
      listEnd = listLeavers(listEnd, group, coast(group, false));
  }
  return listEnd;
}

/** How far `cruise` has just moved a lane. */
export function cruisedMove(lane: usize, kind: i32): v128 {
  if (hasDrag(kind)) return subtract(getVector(lane, Column.X), getVector(lane, Scratch.PreviousX));
  const velocity = getVector(lane, Column.VelocityX);
  return kind & OrderBit.AccelerateBeforeStep ? velocity : subtract(velocity, getVector(lane, Column.AccelerationX));
}

/** Puts a lane back to the start of the tick, and remembers that state. Without drag that is a subtraction. */
export function undoCruise(lane: usize, kind: i32): void {
  if (hasDrag(kind)) {
    restoreMotion(lane);
    return;
  }
  setVector(lane, Column.X, subtract(getVector(lane, Column.X), cruisedMove(lane, kind)));
  setVector(lane, Column.VelocityX, subtract(getVector(lane, Column.VelocityX), getVector(lane, Column.AccelerationX)));
  rememberMotion(lane);
}
