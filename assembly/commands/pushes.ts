// The host's ways to set an entity's motion, after `tick`.

import { Column } from '../abi/columns.generated';
import { Sensed } from '../abi/entity';
import { CONTROLS } from '../abi/game';
import { MAX_SPEED_UNITS, WHOLE } from '../abi/units';
import { clamped } from '../math/aabb';
import { AMOUNT_BITS, axisDirection, directionOf, lengthOf, vectorAlong } from '../math/direction';
import { add, nonZeroAxes, splat, subtract, vector, Y, zero } from '../math/vector';
import { isDelayed, setStored, setStoredVector, stored, storedVector } from '../store/columns';
import { reexamineSlot, wakeForPush } from './spawn';

/** Has the next step ask which sensors the entity has entered and left since it was where it is now. */
export function noteTeleport(slot: i32): void {
  if (stored(slot, Column.SensedX) !== Sensed.InPlace) return;
  setStoredVector(slot, Column.SensedX, storedVector(slot, Column.X));
  setStored(slot, Column.SensedAnchor, stored(slot, Column.Anchor));
}

export function setPosition(slot: i32, tick: i32, anchor: i32, x: i32, y: i32, z: i32): void {
  wakeForPush(slot, tick);
  noteTeleport(slot);
  setStored(slot, Column.Anchor, anchor);
  setStoredVector(slot, Column.X, vector(x, y, z));
  setStored(slot, Column.Stance, stored(slot, Column.Stance) & CONTROLS);
  setStored(slot, Column.Pile, 0);
  reexamineSlot(slot, tick);
}

/** A velocity that is given outright owes nothing to drag, so then the remainder goes. */
export function setVelocity(slot: i32, tick: i32, x: i32, y: i32, z: i32): void {
  wakeForPush(slot, tick);
  setStoredVector(slot, Column.VelocityX, vector(x, y, z));
  setStoredVector(slot, Column.RemainderX, zero());
  reexamineSlot(slot, tick);
}

function changeVelocity(slot: i32, tick: i32, change: v128): bool {
  if (nonZeroAxes(change) === 0) return false;
  wakeForPush(slot, tick);
  const velocity = add(storedVector(slot, Column.VelocityX), change);
  setStoredVector(slot, Column.VelocityX, clamped(velocity, splat(-MAX_SPEED_UNITS), splat(MAX_SPEED_UNITS)));
  reexamineSlot(slot, tick);
  return true;
}

export function addVelocity(slot: i32, tick: i32, x: i32, y: i32, z: i32): void {
  changeVelocity(slot, tick, vector(x, y, z));
}

/** An entity whose rule gives it no mass counts as 1. */
function massOf(slot: i32): i32 {
  return stored(slot, Column.Mass) || WHOLE;
}

/**
 * Pushes the middle of an entity's box away from x, y, z, or up if it is just there. False if that does nothing.
 * That place counts within the entity's frame, modulo 2^32.
 * `radius` and the distance on each axis are below 2^30. `strength` is in units times the units of mass.
 */
export function blast(slot: i32, tick: i32, x: i32, y: i32, z: i32, radius: i32, strength: i64, fades: bool): bool {
  const apart = subtract(
    add(storedVector(slot, Column.X), vector(0, stored(slot, Column.Height) >> 1, 0)),
    vector(x, y, z),
  );
  const distance = lengthOf(apart);
  if (distance > radius || isDelayed(slot)) return false;
  const left = fades ? radius - distance : radius;
  // The plain product of the strength and what is left could pass 64 bits.
  const impulse = (strength / radius) * left + ((strength % radius) * left) / radius;
  const speed = max<i64>(-MAX_SPEED_UNITS, min<i64>(impulse / massOf(slot), MAX_SPEED_UNITS));
  const direction = distance === 0 ? axisDirection(Y, 1) : directionOf(apart);
  return changeVelocity(slot, tick, vectorAlong(direction, speed << AMOUNT_BITS));
}
