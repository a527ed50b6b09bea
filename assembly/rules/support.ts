// What the faces of a swept entity touch: support, ground drag, burial.
import { get, getVector, highCornerOffset, lowCornerOffset, set } from '../base/lane';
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
} from '../base/vector';
import { Attachment, Column } from '../contract/entity';
import { NOTHING_THERE } from '../contract/rules';
import { DEFAULT_SLIPPERINESS, WHOLE } from '../contract/units';
import { leastSlipperiness, overlapsShape } from '../terrain/shapes';

/** The share that ground drag takes is `groundDrag * (WHOLE - slipperiness)` over this, or all. */
const FULL_GRIP: i64 = i64(WHOLE) * (WHOLE - DEFAULT_SLIPPERINESS);

/** Of the floor that `supportedAxes` last found, or NOTHING_THERE. */
let floorSlipperiness = 0;

export function bodyLow(lane: usize): v128 {
  return add(getVector(lane, Column.X), lowCornerOffset(lane));
}

export function bodyHigh(lane: usize): v128 {
  return add(getVector(lane, Column.X), highCornerOffset(lane));
}

/** Over the blocks within `reach` units of the face which looks along the sign of `direction`. 1 is touching. */
function slipperinessAtFace(lane: usize, axis: i32, direction: i32, reach: i32): i32 {
  const low = bodyLow(lane);
  const high = bodyHigh(lane);
  const beyond = direction < 0 ? along(low, axis) - reach : along(high, axis);
  return leastSlipperiness(withAxis(low, axis, beyond), withAxis(high, axis, beyond + reach));
}

export function touchesFace(lane: usize, axis: i32, direction: i32, reach: i32 = 1): bool {
  return slipperinessAtFace(lane, axis, direction, reach) !== NOTHING_THERE;
}

/** The axes on which the entity is still, against a face that its acceleration presses into. */
export function supportedAxes(lane: usize): i32 {
  const pressed = nonZeroAxes(getVector(lane, Column.AccelerationX));
  let supported = 0;
  floorSlipperiness = NOTHING_THERE;
  for (let axes = pressed & ~nonZeroAxes(getVector(lane, Column.VelocityX)); axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const acceleration = get(lane, Column.AccelerationX + axis);
    const slipperiness = slipperinessAtFace(lane, axis, acceleration, 1);
    if (slipperiness !== NOTHING_THERE) supported |= 1 << axis;
    if (axis === Y && acceleration < 0) floorSlipperiness = slipperiness;
  }
  return supported;
}

/** Slows an entity that `supportedAxes` has just found on a floor. */
export function applyGroundDrag(lane: usize): void {
  if (floorSlipperiness === NOTHING_THERE) return;
  const kept = max<i64>(0, FULL_GRIP - i64(get(lane, Column.GroundDrag)) * (WHOLE - floorSlipperiness));
  set(lane, Column.VelocityX, i32((kept * get(lane, Column.VelocityX)) / FULL_GRIP));
  set(lane, Column.VelocityZ, i32((kept * get(lane, Column.VelocityZ)) / FULL_GRIP));
}

export function isInsideBlock(lane: usize): bool {
  return overlapsShape(bodyLow(lane), bodyHigh(lane));
}

/** Whether a shape lies against a stuck entity, on the sides that it is stuck by. */
export function isHeld(lane: usize): bool {
  const sides = get(lane, Column.Attached) & Attachment.Sides;
  return overlapsShape(subtract(bodyLow(lane), onesOn(sides)), add(bodyHigh(lane), onesOn(sides >> 3)));
}

function onesOn(axes: i32): v128 {
  return vector(hasAxis(axes, X), hasAxis(axes, Y), hasAxis(axes, Z));
}

/** Sticks an entity by the sides with which `move` met `faces`. */
export function stick(lane: usize, faces: i32, move: v128): void {
  const leading = axesOf(negative(move)) | (axesOf(less(zero(), move)) << 3);
  set(lane, Column.Attached, leading & (faces | (faces << 3)));
  // A contact by less than a unit of overlap may have been rounded to an edge.
  if (!isHeld(lane)) set(lane, Column.Attached, leading);
}
