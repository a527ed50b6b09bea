// What an entity touches between two steps.

import { Column } from '../abi/columns.generated';
import { UNITS_PER_BLOCK } from '../abi/units';
import { add, greatest, splat, subtract, vector, withAxis, Y } from '../math/vector';
import * as rule from '../rules/rule';
import { overlapsUnloaded } from '../rules/unloaded';
import { loadLane } from '../store/columns';
import { bodyHigh, bodyLow, get, getVector, SPARE_LANE } from '../store/lane';
import { isInFluid } from '../terrain/fluids';
import { hasBorders } from '../terrain/palette';

/** An arrow sticks a little short of its block, and a scoreboard entity lands a little above its own. */
const POINT_GAP_UNITS = UNITS_PER_BLOCK / 16;

/** Whether a loaded block lies against the bottom of the entity's box, or with `asPoint` just under its position. */
export function hasFloor(slot: i32, asPoint: bool): bool {
  const lane = SPARE_LANE;
  loadLane(lane, slot);
  const position = getVector(lane, Column.X);
  const low = subtract(asPoint ? position : bodyLow(lane), vector(0, asPoint ? POINT_GAP_UNITS : 1, 0));
  const high = withAxis(asPoint ? add(position, splat(1)) : bodyHigh(lane), Y, get(lane, Column.Y));
  return !(hasBorders() && overlapsUnloaded(low, high)) && rule.isObstructed(get(lane, Column.Contact), low, high);
}

/** An entity that is a point counts as a cube of one unit. */
export function touchesFluid(slot: i32): bool {
  loadLane(SPARE_LANE, slot);
  return isInFluid(bodyLow(SPARE_LANE), greatest(bodyHigh(SPARE_LANE), add(bodyLow(SPARE_LANE), splat(1))));
}
