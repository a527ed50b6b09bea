// What an entity touches between two steps.

import { Column } from '../abi/columns.generated';
import { Attachment, Contact } from '../abi/entity';
import { Stance } from '../abi/game';
import { UNITS_PER_BLOCK } from '../abi/units';
import { add, greatest, splat, subtract, vector, withAxis, Y } from '../math/vector';
import { isRay, kindOf } from '../rules/game/entity';
import { overlapsUnloaded } from '../rules/unloaded';
import { loadLane } from '../store/columns';
import { bodyHigh, bodyLow, get, getVector, SPARE_LANE } from '../store/lane';
import { isInFluid } from '../terrain/fluids';
import { hasBorders } from '../terrain/palette';
import { isOccupiedAt } from '../terrain/sections';
import { overlapsShape } from '../terrain/shapes';

/** An arrow sticks a little short of its block, and a scoreboard entity lands a little above its own. */
const GAP_UNITS = UNITS_PER_BLOCK / 16;

/** Whether a loaded block lies within `depth` under the bottom of an AABB. */
function hasFloor(lane: usize, low: v128, high: v128, depth: i32): bool {
  const below = subtract(low, vector(0, depth, 0));
  const top = withAxis(high, Y, get(lane, Column.Y));
  if (hasBorders() && overlapsUnloaded(below, top)) return false;
  return get(lane, Column.Contact) === Contact.Scoreboard ? isOccupiedAt(below) : overlapsShape(below, top);
}

export function isOnGround(slot: i32): bool {
  const lane = SPARE_LANE;
  loadLane(lane, slot);
  const contact = get(lane, Column.Contact);
  const isAttached = (get(lane, Column.Attached) & Attachment.Sides) !== 0;
  if (contact === Contact.Game && !(isAttached && isRay(kindOf(lane))))
    return (get(lane, Column.Stance) & Stance.OnGround) !== 0;
  if (get(lane, Column.VelocityY) > 0) return false;
  if (contact === Contact.Swept) return hasFloor(lane, bodyLow(lane), bodyHigh(lane), 1);
  const position = getVector(lane, Column.X);
  return hasFloor(lane, position, add(position, splat(1)), isAttached ? GAP_UNITS : 1);
}

/** An entity that is a point counts as a cube of one unit. */
export function touchesFluid(slot: i32): bool {
  loadLane(SPARE_LANE, slot);
  return isInFluid(bodyLow(SPARE_LANE), greatest(bodyHigh(SPARE_LANE), add(bodyLow(SPARE_LANE), splat(1))));
}
