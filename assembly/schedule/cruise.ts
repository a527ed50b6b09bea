// The SIMD loop: one tick of free flight for a whole tile, four entities at a time. It moves every
// lane without looking at terrain, and lists those that left their clear boxes, whose tick may be void.

import { GROUP_BYTES, get, getFour, getVector, Scratch, set, setFour } from '../base/lane';
import { LEAVING_GROUPS, TILE } from '../base/memory';
import {
  add,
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
import { ESTIMATE_BIAS, leftAfter, wholesInBiased } from '../base/vector-division';
import { Column, OrderBit } from '../contract/entity';
import { JUST_UNDER_HALF } from '../contract/units';
import { clearancesOn } from './clear-box';

/** A kind of flight is an order and this bit. Without drag only the place of A in the order matters. */
const WITH_DRAG = 8;

/** The SIMD drag is exact while `speed * drag` stays below this, which leaves room to round. */
export const MAX_DRAG_PRODUCT = 2000000000;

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
  return clearancesOn(group, axis, position);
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

/** Stage D in 32 bits: velocity changes by `(r - v·drag) / WHOLE`, rounded. */
export function dragChange(velocity: v128, carried: v128, drag: v128): v128 {
  // Ties go toward zero, so a negative result takes one unit more before it is rounded down.
  const rounding = subtract(splat(JUST_UNDER_HALF - ESTIMATE_BIAS), negative(add(velocity, negative(carried))));
  return wholesInBiased(add(subtract(carried, multiply(velocity, drag)), rounding));
}

export function dragRemainder(velocity: v128, carried: v128, drag: v128, change: v128): v128 {
  return leftAfter(subtract(carried, multiply(velocity, drag)), change);
}

function dragFour(group: usize, axis: i32, velocity: v128): v128 {
  const carried = getFour(group, Column.RemainderX + axis);
  const drag = getFour(group, axis === Y ? Column.VerticalDrag : Column.HorizontalDrag);
  const change = dragChange(velocity, carried, drag);
  setFour(group, Scratch.PreviousRemainderX + axis, carried);
  setFour(group, Column.RemainderX + axis, dragRemainder(velocity, carried, drag, change));
  return add(velocity, change);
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

/** Lists a group's address, with a set of its lanes in the low bits, unless the set is empty. Has no branch. */
export function listGroup(listEnd: usize, group: usize, lanes: i32): usize {
  store<usize>(listEnd, group | lanes);
  return listEnd + 4 * i32(lanes !== 0);
}

function listLeavers(listEnd: usize, group: usize, outside: v128): usize {
  return listGroup(listEnd, group, i32x4.bitmask(outside));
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

function rememberStart(group: usize, axis: i32, isLate: v128): void {
  const move = subtract(
    getFour(group, Column.VelocityX + axis),
    v128.and(isLate, getFour(group, Column.AccelerationX + axis)),
  );
  setFour(group, Scratch.PreviousX + axis, subtract(getFour(group, Column.X + axis), move));
}

/** Puts into the Previous columns where `cruise` has just moved four entities from. With drag it already has. */
export function rememberStarts(group: usize, kind: i32): void {
  if (hasDrag(kind)) return;
  const isLate = splat(kind & OrderBit.AccelerateBeforeStep ? 0 : -1);
  rememberStart(group, X, isLate);
  rememberStart(group, Y, isLate);
  rememberStart(group, Z, isLate);
}

/** After `rememberStarts`, how far `cruise` has moved an entity. */
export function cruisedMove(lane: usize, axis: i32): i32 {
  return get(lane, Column.X + axis) - get(lane, Scratch.PreviousX + axis);
}

export function cruisedMoves(lane: usize): v128 {
  return subtract(getVector(lane, Column.X), getVector(lane, Scratch.PreviousX));
}

function rememberAxis(lane: usize, axis: i32): void {
  const velocity = get(lane, Column.VelocityX + axis) - get(lane, Column.AccelerationX + axis);
  set(lane, Scratch.PreviousVelocityX + axis, velocity);
  set(lane, Scratch.PreviousRemainderX + axis, 0);
}

/** After `rememberStarts`, completes one lane's Previous columns. */
export function rememberMotion(lane: usize, kind: i32): void {
  if (hasDrag(kind)) return;
  rememberAxis(lane, X);
  rememberAxis(lane, Y);
  rememberAxis(lane, Z);
}
