// Free flight for one entity: the stages Accelerate and Drag, in the entity's order around the stage Step.
// fastpath/vector-flight.ts is the same for four entities at a time.

import { Column } from '../abi/columns.generated';
import { OrderBit } from '../abi/entity';
import { JUST_UNDER_HALF, MAX_SPEED_UNITS, WHOLE } from '../abi/units';
import { nonZeroAxes, X, Y, Z } from '../math/vector';
import { get, getVector, set } from '../store/lane';

function accelerateAxis(lane: usize, axis: i32): i32 {
  const velocity = get(lane, Column.VelocityX + axis) + get(lane, Column.AccelerationX + axis);
  set(lane, Column.VelocityX + axis, velocity);
  return i32(u32(velocity + MAX_SPEED_UNITS) > u32(2 * MAX_SPEED_UNITS));
}

/** Returns false if the speed leaves its range. */
export function accelerate(lane: usize): bool {
  return (accelerateAxis(lane, X) | accelerateAxis(lane, Y) | accelerateAxis(lane, Z)) === 0;
}

/** WHOLE times the velocity after drag. What rounding then takes is carried to the next tick, so the error never builds up. */
export function exactAfterDrag(velocity: i32, remainder: i32, drag: i32): i64 {
  return i64(velocity) * (WHOLE - drag) + remainder;
}

export function roundedVelocity(exact: i64): i32 {
  return i32((exact + select<i64>(-JUST_UNDER_HALF, JUST_UNDER_HALF, exact < 0)) / WHOLE);
}

export function remainderOf(exact: i64): i32 {
  return i32(exact) - roundedVelocity(exact) * WHOLE;
}

/** WHOLE times the velocity, with its remainder. */
export function exactVelocity(lane: usize, axis: i32): i64 {
  return exactAfterDrag(get(lane, Column.VelocityX + axis), get(lane, Column.RemainderX + axis), 0);
}

export function setExactVelocity(lane: usize, axis: i32, exact: i64): void {
  set(lane, Column.VelocityX + axis, roundedVelocity(exact));
  set(lane, Column.RemainderX + axis, remainderOf(exact));
}

export function dragAxis(lane: usize, axis: i32, drag: i32): void {
  setExactVelocity(
    lane,
    axis,
    exactAfterDrag(get(lane, Column.VelocityX + axis), get(lane, Column.RemainderX + axis), drag),
  );
}

/** Free flight without drag is exact, and its short paths never read a remainder. So none may be left on such an axis. */
export function dropRemaindersWithoutDrag(lane: usize): void {
  if (get(lane, Column.VerticalDrag) === 0) set(lane, Column.RemainderY, 0);
  if (get(lane, Column.HorizontalDrag) !== 0) return;
  set(lane, Column.RemainderX, 0);
  set(lane, Column.RemainderZ, 0);
}

export function hasDrag(lane: usize): bool {
  return (get(lane, Column.HorizontalDrag) | get(lane, Column.VerticalDrag)) !== 0;
}

export function applyDrag(lane: usize): void {
  if (!hasDrag(lane)) return;
  dragAxis(lane, X, get(lane, Column.HorizontalDrag));
  dragAxis(lane, Y, get(lane, Column.VerticalDrag));
  dragAxis(lane, Z, get(lane, Column.HorizontalDrag));
}

/** Runs those of the two stages whose `OrderBit` is set in `due`. Returns false if the speed leaves its range. */
function runStages(lane: usize, due: i32): bool {
  const accelerates = (due & OrderBit.AccelerateBeforeStep) !== 0;
  if ((due & OrderBit.DragBeforeStep) === 0 || !hasDrag(lane)) return !accelerates || accelerate(lane);
  const acceleratesFirst = (get(lane, Column.Order) & OrderBit.AccelerateBeforeDrag) !== 0;
  if (accelerates && acceleratesFirst && !accelerate(lane)) return false;
  applyDrag(lane);
  return !accelerates || acceleratesFirst || accelerate(lane);
}

/** The stages before Step. */
export function runEarlyStages(lane: usize): bool {
  return runStages(lane, get(lane, Column.Order));
}

/** The stages after Step. */
export function runLateStages(lane: usize): bool {
  return runStages(lane, ~get(lane, Column.Order));
}

export function stopAxis(lane: usize, axis: i32): void {
  set(lane, Column.VelocityX + axis, 0);
  set(lane, Column.RemainderX + axis, 0);
}

export function stop(lane: usize): void {
  stopAxis(lane, X);
  stopAxis(lane, Y);
  stopAxis(lane, Z);
}

/** Whether the entity has no velocity, and accelerates on just the axes on which it is `supported`. */
export function isMotionless(lane: usize, supported: i32): bool {
  if ((get(lane, Column.VelocityX) | get(lane, Column.VelocityY) | get(lane, Column.VelocityZ)) !== 0) return false;
  return nonZeroAxes(getVector(lane, Column.AccelerationX)) === supported;
}

/** Whether an entity that leaves the stage Step with this velocity on one axis is sure not to end the tick at rest. */
export function keepsMoving(lane: usize, axis: i32, velocity: i32): bool {
  if (get(lane, Column.AccelerationY) !== 0) return true;
  const drag = get(lane, axis === Y ? Column.VerticalDrag : Column.HorizontalDrag);
  return i64(abs(velocity)) * (WHOLE - drag) > 2 * WHOLE;
}
