// What the plain bounces share: giving a tick that `cruise` has flown another end.
import { clearanceOn, copyVector, get, Scratch, set } from '../base/lane';
import { X, Y, Z } from '../base/vector';
import { Column, OrderBit } from '../contract/entity';
import { WHOLE } from '../contract/units';
import { runLateStages } from '../rules/tick';
import { hasDrag } from './cruise';

export const NO_AXIS = -1;

function clearanceAfter(lane: usize, axis: i32, move: i32): i32 {
  return clearanceOn(lane, axis, get(lane, Scratch.PreviousX + axis) + move);
}

/** Whether this move, from the start of the tick, ends in the entity's clear box. */
export function staysClear(lane: usize, x: i32, y: i32, z: i32): bool {
  return (clearanceAfter(lane, X, x) | clearanceAfter(lane, Y, y) | clearanceAfter(lane, Z, z)) >= 0;
}

/** Ends a cruised tick anew on one axis, with another `move`, and the `velocity` that stage S leaves. */
export function redirect(lane: usize, kind: i32, axis: i32, move: i32, velocity: i32): void {
  const lateGain = kind & OrderBit.AccelerateBeforeStep || hasDrag(kind) ? 0 : -1;
  set(lane, Column.X + axis, get(lane, Scratch.PreviousX + axis) + move);
  set(lane, Column.VelocityX + axis, velocity + (lateGain & get(lane, Column.AccelerationX + axis)));
}

/** After `redirect` on all axes: with drag, runs the stages after S again. `stoppedAxis` loses its remainder. */
export function finishRedirected(lane: usize, kind: i32, stoppedAxis: i32): void {
  if (!hasDrag(kind)) return;
  if ((kind & OrderBit.DragBeforeStep) === 0) copyVector(lane, Scratch.PreviousRemainderX, Column.RemainderX);
  if (stoppedAxis !== NO_AXIS) set(lane, Column.RemainderX + stoppedAxis, 0);
  runLateStages(lane);
}

/** Whether an entity that leaves stage S so fast on an axis is sure not to end the tick at rest. */
export function keepsMoving(lane: usize, kind: i32, axis: i32, velocity: i32): bool {
  if (!hasDrag(kind)) return velocity !== 0;
  const drag = get(lane, axis === Y ? Column.VerticalDrag : Column.HorizontalDrag);
  return (
    get(lane, Column.AccelerationY) !== 0 ||
    (i64(abs(velocity)) * (WHOLE - drag) > 2 * WHOLE && get(lane, Column.AccelerationX + axis) === 0)
  );
}
