// Resting contacts of a swept entity: what holds it up, the friction of the ground, sticking and burial.

import { Column } from '../../abi/columns.generated';
import { Attachment } from '../../abi/entity';
import { NOTHING_THERE } from '../../abi/rules';
import { DEFAULT_SLIPPERINESS, WHOLE } from '../../abi/units';
import {
  add,
  along,
  axesOf,
  hasAxis,
  less,
  negative,
  nonZeroAxes,
  subtract,
  vector,
  withAxis,
  X,
  Y,
  Z,
  zero,
} from '../../math/vector';
import { bodyHigh, bodyLow, get, getVector, saveState, set } from '../../store/lane';
import { leastSlipperiness, overlapsShape } from '../../terrain/shapes';
import { isMotionless } from '../flight';
import { enterMedium, leaveMedium } from './medium';

/** The share that ground drag takes is `groundDrag * (WHOLE - slipperiness)` over this, or else all. */
export const FULL_GRIP: i64 = i64(WHOLE) * (WHOLE - DEFAULT_SLIPPERINESS);

@unmanaged
export class Ground {
  /** NOTHING_THERE if the entity is on no floor. */
  slipperiness: i32;
}

/** What `supportedAxes` last found under an entity. */
export const ground = changetype<Ground>(memory.data(offsetof<Ground>(), 16));

/** The least slipperiness within `reach` units of the face that looks along the sign of `direction`. 1 is touching. */
function slipperinessAtFace(lane: usize, axis: i32, direction: i32, reach: i32): i32 {
  const low = bodyLow(lane);
  const high = bodyHigh(lane);
  const beyond = direction < 0 ? along(low, axis) - reach : along(high, axis);
  return leastSlipperiness(withAxis(low, axis, beyond), withAxis(high, axis, beyond + reach));
}

export function touchesFace(lane: usize, axis: i32, direction: i32, reach: i32 = 1): bool {
  return slipperinessAtFace(lane, axis, direction, reach) !== NOTHING_THERE;
}

/** The axes on which the entity is in resting contact: it is still, against a face that its acceleration presses into. */
export function supportedAxes(lane: usize): i32 {
  const pressed = nonZeroAxes(getVector(lane, Column.AccelerationX));
  let supported = 0;
  ground.slipperiness = NOTHING_THERE;
  for (let axes = pressed & ~nonZeroAxes(getVector(lane, Column.VelocityX)); axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const acceleration = get(lane, Column.AccelerationX + axis);
    const slipperiness = slipperinessAtFace(lane, axis, acceleration, 1);
    if (slipperiness !== NOTHING_THERE) supported |= 1 << axis;
    if (axis === Y && acceleration < 0) ground.slipperiness = slipperiness;
  }
  return supported;
}

/** The share of its horizontal speed that an entity keeps on a floor, in parts of FULL_GRIP. */
export function gripKept(groundDrag: i32, slipperiness: i32): i64 {
  return max<i64>(0, FULL_GRIP - i64(groundDrag) * (WHOLE - slipperiness));
}

export function afterGroundDrag(velocity: i32, kept: i64): i32 {
  return i32((kept * velocity) / FULL_GRIP);
}

/** Slows an entity that `supportedAxes` has just found on a floor. */
export function applyGroundDrag(lane: usize): void {
  if (ground.slipperiness === NOTHING_THERE) return;
  const kept = gripKept(get(lane, Column.GroundDrag), ground.slipperiness);
  set(lane, Column.VelocityX, afterGroundDrag(get(lane, Column.VelocityX), kept));
  set(lane, Column.VelocityZ, afterGroundDrag(get(lane, Column.VelocityZ), kept));
}

export function isBuried(lane: usize): bool {
  return overlapsShape(bodyLow(lane), bodyHigh(lane));
}

function onesOn(axes: i32): v128 {
  return vector(hasAxis(axes, X), hasAxis(axes, Y), hasAxis(axes, Z));
}

/** Whether a shape lies against a stuck entity, on the sides by which it sticks. */
function isHeld(lane: usize): bool {
  const sides = get(lane, Column.Attached) & Attachment.Sides;
  return overlapsShape(subtract(bodyLow(lane), onesOn(sides)), add(bodyHigh(lane), onesOn(sides >> 3)));
}

/** Sticks an entity by the sides with which `move` met `faces`. */
export function stick(lane: usize, faces: i32, move: v128): void {
  const leading = axesOf(negative(move)) | (axesOf(less(zero(), move)) << 3);
  set(lane, Column.Attached, leading & (faces | (faces << 3)));
  // A contact with less than a unit of overlap may have been rounded to an edge.
  if (!isHeld(lane)) set(lane, Column.Attached, leading);
}

export function staysAtRest(lane: usize): bool {
  if (get(lane, Column.Attached) !== 0) return isHeld(lane);
  // An entity that collides may lie on others, so its next tick decides.
  if (get(lane, Column.Layers) !== 0) return true;
  saveState(lane);
  enterMedium(lane);
  const stays = isMotionless(lane, supportedAxes(lane));
  leaveMedium(lane);
  return stays;
}
