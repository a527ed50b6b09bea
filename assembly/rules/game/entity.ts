// The entity whose tick is under way, and the changes that the game's ticks make to a velocity.
//
// Each change keeps what rounding takes in the velocity's remainder, as drag does. Each also marks the tick as irregular,
// so a tick without that mark has been the free flight of rules/flight.ts.

import { Column } from '../../abi/columns.generated';
import { Attachment, OrderBit, State } from '../../abi/entity';
import { Kind, Stance, Switch } from '../../abi/game';
import { Outcome } from '../../abi/rules';
import { MAX_SPEED_UNITS, WHOLE } from '../../abi/units';
import { scale } from '../../math/integer';
import { isWithin, X, xOf, Y, Z, zOf } from '../../math/vector';
import { coldOf } from '../../store/columns';
import { isInWorld } from '../../store/frame';
import { get, getVector, set, setVector } from '../../store/lane';
import { FULL_PROGRESS } from '../../terrain/sensors';
import { accelerate, applyDrag, dragAxis, exactVelocity, setExactVelocity, stop } from '../flight';
import { senseLine } from '../sensors/triggers';

const RISING_GRAVITY_UNITS = 8000;

@unmanaged
export class CurrentTick {
  /** The move that the entity has made, and the axis that it took after y. */
  made: v128;
  /** It points out of the face that a ray has hit, and has the length 1. */
  normal: v128;
  secondAxis: i32;
  kind: Kind;
  /** It counts this tick. */
  age: i32;
  outcome: i32;
  /** An idle item does not even try to move. */
  isIdle: bool;
  hasHitWall: bool;
}

export const current = changetype<CurrentTick>(memory.data(offsetof<CurrentTick>(), 16));

export function kindOf(lane: usize): Kind {
  return coldOf(lane, Column.Kind);
}

export function isRay(kind: Kind): bool {
  return kind >= Kind.Thrown;
}

export function isOn(lane: usize, bit: Switch): bool {
  return (get(lane, Column.Switches) & bit) !== 0;
}

export function hasStance(lane: usize, bits: i32): bool {
  return (get(lane, Column.Stance) & bits) !== 0;
}

/** Replaces the bits of `mask`. */
export function setStance(lane: usize, mask: i32, bits: i32): void {
  set(lane, Column.Stance, (get(lane, Column.Stance) & ~mask) | bits);
}

export function setStanceIf(lane: usize, bit: Stance, isSet: bool): void {
  setStance(lane, bit, isSet ? bit : 0);
}

/** Whether the tick goes on: nothing has stopped the entity, and it is within the range. */
export function goesOn(lane: usize): bool {
  return get(lane, Column.State) === State.Moving && (current.outcome & Outcome.OutOfRange) === 0;
}

export function velocityOn(lane: usize, axis: i32): i32 {
  return get(lane, Column.VelocityX + axis);
}

export function horizontalSquare(a: v128): i64 {
  return i64(xOf(a)) * xOf(a) + i64(zOf(a)) * zOf(a);
}

export function setVelocityOn(lane: usize, axis: i32, velocity: i32): void {
  current.outcome |= Outcome.Irregular;
  set(lane, Column.VelocityX + axis, velocity);
  set(lane, Column.RemainderX + axis, 0);
}

export function clampVelocityOn(lane: usize, axis: i32, lowest: i32, highest: i32): void {
  const velocity = velocityOn(lane, axis);
  if (velocity < lowest || velocity > highest) setVelocityOn(lane, axis, velocity < lowest ? lowest : highest);
}

export function clampHorizontalVelocity(lane: usize, limit: i32): void {
  clampVelocityOn(lane, X, -limit, limit);
  clampVelocityOn(lane, Z, -limit, limit);
}

export function halt(lane: usize): void {
  current.outcome |= Outcome.Irregular;
  stop(lane);
}

/** `exactGain` is in units times WHOLE. */
export function addVelocityOn(lane: usize, axis: i32, exactGain: i64): void {
  current.outcome |= Outcome.Irregular;
  setExactVelocity(lane, axis, exactVelocity(lane, axis) + exactGain);
}

export function addVerticalVelocity(lane: usize, gain: i32): void {
  addVelocityOn(lane, Y, i64(gain) * WHOLE);
}

/** The factors count in parts of WHOLE. */
export function multiplyVelocity(lane: usize, horizontal: i32, vertical: i32): void {
  current.outcome |= Outcome.Irregular;
  if (vertical !== WHOLE) dragAxis(lane, Y, WHOLE - vertical);
  if (horizontal === WHOLE) return;
  dragAxis(lane, X, WHOLE - horizontal);
  dragAxis(lane, Z, WHOLE - horizontal);
}

export function risesSlowFalling(lane: usize): bool {
  return isOn(lane, Switch.SlowFalling) && velocityOn(lane, Y) > 0;
}

export function gravityOf(lane: usize): i32 {
  return risesSlowFalling(lane) ? RISING_GRAVITY_UNITS : -get(lane, Column.AccelerationY);
}

/** The stage Accelerate with another gravity than the entity's own. That is in units times WHOLE. */
export function accelerateWith(lane: usize, exactGravity: i64): void {
  addVelocityOn(lane, Y, -exactGravity);
  set(lane, Column.VelocityX, velocityOn(lane, X) + get(lane, Column.AccelerationX));
  set(lane, Column.VelocityZ, velocityOn(lane, Z) + get(lane, Column.AccelerationZ));
}

/** The stage Accelerate. The speed's range is checked at the move and at the end of the tick. */
export function applyGravity(lane: usize): void {
  if (risesSlowFalling(lane)) accelerateWith(lane, i64(RISING_GRAVITY_UNITS) * WHOLE);
  else accelerate(lane);
}

/** The stage Drag. In the air, the slipperiness is WHOLE. */
export function dragOnFooting(lane: usize, slipperiness: i32): void {
  if (slipperiness === WHOLE) applyDrag(lane);
  else
    multiplyVelocity(
      lane,
      scale(WHOLE - get(lane, Column.HorizontalDrag), slipperiness),
      WHOLE - get(lane, Column.VerticalDrag),
    );
}

export enum Stage {
  Accelerate = 1,
  Step,
  Drag,
}

export const STAGE_BITS = 2;
export const STAGE_MASK = (1 << STAGE_BITS) - 1;

/** The three stages in the entity's order, with the first in the lowest bits. */
export function stagesOf(lane: usize): i32 {
  const order = get(lane, Column.Order);
  const beforeDrag = i32((order & OrderBit.AccelerateBeforeDrag) !== 0);
  const beforeStep = i32((order & OrderBit.AccelerateBeforeStep) !== 0);
  const dragsEarly = i32((order & OrderBit.DragBeforeStep) !== 0);
  return (
    (Stage.Accelerate << (STAGE_BITS * (2 - beforeDrag - beforeStep))) |
    (Stage.Step << (STAGE_BITS * (beforeStep + dragsEarly))) |
    (Stage.Drag << (STAGE_BITS * (1 + beforeDrag - dragsEarly)))
  );
}

/** Takes the entity to `position` in a straight line. Returns false if it leaves the range, or a sensor stops it. */
export function goTo(lane: usize, position: v128, toProgress: i32 = FULL_PROGRESS): bool {
  const start = getVector(lane, Column.X);
  if (!isInWorld(position)) {
    current.outcome |= Outcome.OutOfRange;
    return false;
  }
  setVector(lane, Column.X, position);
  return !senseLine(lane, start, toProgress);
}

/** Returns false, and ends the tick, if the entity is too fast. */
export function checkSpeed(lane: usize): bool {
  if (!isWithin(getVector(lane, Column.VelocityX), MAX_SPEED_UNITS)) current.outcome |= Outcome.OutOfRange;
  return goesOn(lane);
}

export function endAtImpact(lane: usize, sticks: bool): void {
  set(lane, Column.State, sticks ? State.Resting : State.Removed);
  if (!sticks) return;
  stop(lane);
  set(lane, Column.Attached, Attachment.Sides);
}
