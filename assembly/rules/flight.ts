// Stages A and D for one entity. schedule/cruise.ts has them for four.
import { get, set } from '../base/lane';
import { X, Y, Z } from '../base/vector';
import { Column } from '../contract/entity';
import { JUST_UNDER_HALF, MAX_SPEED_UNITS, WHOLE } from '../contract/units';

function accelerateAxis(lane: usize, axis: i32): i32 {
  const velocity = get(lane, Column.VelocityX + axis) + get(lane, Column.AccelerationX + axis);
  set(lane, Column.VelocityX + axis, velocity);
  return i32(u32(velocity + MAX_SPEED_UNITS) > u32(2 * MAX_SPEED_UNITS));
}

/** False when the speed leaves the range. */
export function accelerate(lane: usize): bool {
  return (accelerateAxis(lane, X) | accelerateAxis(lane, Y) | accelerateAxis(lane, Z)) === 0;
}

/** What rounding takes from one tick's velocity is carried to the next, so the error never builds up. */
function dragAxis(lane: usize, axis: i32, drag: i32): void {
  const exact = i64(get(lane, Column.VelocityX + axis)) * (WHOLE - drag) + get(lane, Column.RemainderX + axis);
  const rounded = (exact + select<i64>(-JUST_UNDER_HALF, JUST_UNDER_HALF, exact < 0)) / WHOLE;
  set(lane, Column.VelocityX + axis, i32(rounded));
  set(lane, Column.RemainderX + axis, i32(exact - rounded * WHOLE));
}

export function applyDrag(lane: usize): void {
  const horizontal = get(lane, Column.HorizontalDrag);
  const vertical = get(lane, Column.VerticalDrag);
  if ((horizontal | vertical) === 0) return;
  dragAxis(lane, X, horizontal);
  dragAxis(lane, Y, vertical);
  dragAxis(lane, Z, horizontal);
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
