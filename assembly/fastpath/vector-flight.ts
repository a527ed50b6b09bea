// One tick of free flight for four entities, which must equal rules/flight.ts. The four may differ in their order of
// stages, so masks stand in for branches. An entity whose tick would leave its clear box has escaped: it is left as it is.

import { Column } from '../abi/columns.generated';
import { OrderBit } from '../abi/entity';
import { OLD_CUTOFF_UNITS, Switch } from '../abi/game';
import { JUST_UNDER_HALF } from '../abi/units';
import {
  add,
  both,
  choose,
  either,
  equal,
  greatest,
  less,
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
} from '../math/vector';
import { ESTIMATE_BIAS, leftAfter, wholesInBiased } from '../math/vector-division';
import { clearancesOn } from '../store/groups';
import { Scratch } from '../store/lane';

/** The vector drag is exact while `speed * drag` stays below this, which leaves room to round. */
const MAX_DRAG_PRODUCT = 2000000000;
/** Speeds lose this many bits before that test, so that their product with any drag fits 31 bits. */
const COARSE_SPEED_BITS = 11;

/** `values` in the lanes whose order has the bit, and 0 in the others. */
export function whereOrdered<Group>(group: Group, bit: OrderBit, values: v128): v128 {
  return both(values, negative(i32x4.shl(group.get(Column.Order), clz(bit))));
}

function dragOn<Group>(group: Group, axis: i32): v128 {
  return group.get(axis === Y ? Column.VerticalDrag : Column.HorizontalDrag);
}

/** The velocity that goes into the stage Drag. */
export function undraggedOn<Group>(group: Group, axis: i32): v128 {
  const gain = whereOrdered(group, OrderBit.AccelerateBeforeDrag, group.get(Column.AccelerationX + axis));
  return add(group.get(Column.VelocityX + axis), gain);
}

/** `remainder - velocity * drag`, which is WHOLE times the exact change in velocity. */
function exactChangeOn<Group>(group: Group, axis: i32): v128 {
  return subtract(group.get(Column.RemainderX + axis), multiply(undraggedOn(group, axis), dragOn(group, axis)));
}

function dragChangeOn<Group>(group: Group, axis: i32, exact: v128): v128 {
  // Ties go toward zero, so a negative velocity takes one unit more before it is rounded down.
  const isBackward = negative(add(undraggedOn(group, axis), negative(group.get(Column.RemainderX + axis))));
  return wholesInBiased(add(exact, subtract(splat(JUST_UNDER_HALF - ESTIMATE_BIAS), isBackward)));
}

/** The move of the next tick, but for what drag takes from it. */
export function undraggedMoveOn<Group>(group: Group, axis: i32): v128 {
  const gain = whereOrdered(group, OrderBit.AccelerateBeforeStep, group.get(Column.AccelerationX + axis));
  return add(group.get(Column.VelocityX + axis), gain);
}

function moveOn<Group>(group: Group, axis: i32, drags: bool, change: v128): v128 {
  const move = undraggedMoveOn(group, axis);
  return drags ? add(move, whereOrdered(group, OrderBit.DragBeforeStep, change)) : move;
}

function gainOn<Group>(group: Group, axis: i32, drags: bool, change: v128): v128 {
  return drags ? add(group.get(Column.AccelerationX + axis), change) : group.get(Column.AccelerationX + axis);
}

/** All ones for those whose drag on an axis, at these speeds, does not fit 32 bits. */
export function isTooFastForDrag<Group>(group: Group, axis: i32, speeds: v128): v128 {
  const coarseSpeeds = add(i32x4.shr_u(speeds, COARSE_SPEED_BITS), splat(1));
  return less(splat(MAX_DRAG_PRODUCT >> COARSE_SPEED_BITS), multiply(coarseSpeeds, dragOn(group, axis)));
}

/** All ones for those that are too fast for drag in 32 bits, or that drag stops, as they may have come to rest. */
function needScalarDrag<Group>(group: Group, changeX: v128, changeY: v128, changeZ: v128): v128 {
  const level = greatest(magnitude(undraggedOn(group, X)), magnitude(undraggedOn(group, Z)));
  const isTooFast = either(
    isTooFastForDrag(group, X, level),
    isTooFastForDrag(group, Y, magnitude(undraggedOn(group, Y))),
  );
  const afterX = add(group.get(Column.VelocityX), gainOn(group, X, true, changeX));
  const afterY = add(group.get(Column.VelocityY), gainOn(group, Y, true, changeY));
  const afterZ = add(group.get(Column.VelocityZ), gainOn(group, Z, true, changeZ));
  const stops = equal(either(either(afterX, afterY), afterZ), zero());
  return either(isTooFast, stops);
}

export function haveCutoff<Group>(group: Group): v128 {
  return negative(i32x4.shl(group.get(Column.Switches), clz(Switch.HasCutoff)));
}

/** All ones for those of the living that are so slow on some axis that the game may cut that speed off. */
function mayBeCutOff<Group>(group: Group): v128 {
  const hasCutoff = haveCutoff(group);
  if (!v128.any_true(hasCutoff)) return hasCutoff;
  // Less one, a speed of 0 is the greatest unsigned number.
  const x = subtract(magnitude(group.get(Column.VelocityX)), splat(1));
  const y = subtract(magnitude(group.get(Column.VelocityY)), splat(1));
  const z = subtract(magnitude(group.get(Column.VelocityZ)), splat(1));
  return both(hasCutoff, i32x4.lt_u(i32x4.min_u(i32x4.min_u(x, y), z), splat(OLD_CUTOFF_UNITS)));
}

function clearanceAfter<Group>(group: Group, axis: i32, move: v128): v128 {
  return clearancesOn(group, axis, add(group.get(Column.X + axis), move));
}

function commit<Group>(group: Group, axis: i32, drags: bool, flies: v128, move: v128, exact: v128, change: v128): void {
  const gain = gainOn(group, axis, drags, change);
  group.set(Column.X + axis, add(group.get(Column.X + axis), both(flies, move)));
  group.set(Column.VelocityX + axis, add(group.get(Column.VelocityX + axis), both(flies, gain)));
  if (!drags) return;
  group.set(Column.RemainderX + axis, choose(flies, leftAfter(exact, change), group.get(Column.RemainderX + axis)));
}

export enum Flight {
  /** Only finds the moves, and which entities could fly them. */
  Plan,
  /** Flies those that can. */
  Try,
  /** Flies those that a plan has passed, with no further test. */
  Take,
}

/**
 * Returns all ones for those of the `active` lanes whose tick is free flight. It leaves the moves, and the lanes that
 * need the full rule, in the group's scratch columns. `drags` may be false if none of the four has drag.
 */
export function flyGroup<Group>(group: Group, active: v128, drags: bool, flight: Flight): v128 {
  const exactX = drags ? exactChangeOn(group, X) : zero();
  const exactY = drags ? exactChangeOn(group, Y) : zero();
  const exactZ = drags ? exactChangeOn(group, Z) : zero();
  const changeX = drags ? dragChangeOn(group, X, exactX) : zero();
  const changeY = drags ? dragChangeOn(group, Y, exactY) : zero();
  const changeZ = drags ? dragChangeOn(group, Z, exactZ) : zero();
  const moveX = moveOn(group, X, drags, changeX);
  const moveY = moveOn(group, Y, drags, changeY);
  const moveZ = moveOn(group, Z, drags, changeZ);
  let flies = active;
  if (flight !== Flight.Take) {
    const level = either(clearanceAfter(group, X, moveX), clearanceAfter(group, Z, moveZ));
    const needsFullRule = drags ? either(needScalarDrag(group, changeX, changeY, changeZ), mayBeCutOff(group)) : zero();
    flies = unless(active, either(negative(either(level, clearanceAfter(group, Y, moveY))), needsFullRule));
    group.set(Scratch.MoveX, moveX);
    group.set(Scratch.MoveY, moveY);
    group.set(Scratch.MoveZ, moveZ);
    group.set(Scratch.NeedsFullRule, needsFullRule);
  }
  if (flight !== Flight.Plan) {
    commit(group, X, drags, flies, moveX, exactX, changeX);
    commit(group, Y, drags, flies, moveY, exactY, changeY);
    commit(group, Z, drags, flies, moveZ, exactZ, changeZ);
  }
  return flies;
}

export function anyDrags<Group>(group: Group): bool {
  return v128.any_true(either(group.get(Column.HorizontalDrag), group.get(Column.VerticalDrag)));
}
