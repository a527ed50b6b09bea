// Each awake entity keeps a clear box: an AABB of positions at which its body touches no block that its rule heeds, and
// no unloaded terrain. A tick that starts and ends in that box is free flight, so vector code may run it without a look
// at the terrain. Beside the box, `Column.NearSensors` says whether the body could touch a sensor from within it.
//
// An entity that slides has a floor box instead: see rules/floor-box.ts.
//
// These facts are local, so nothing far away can slow an entity. No result depends on which box an entity has.

import { Column } from '../abi/columns.generated';
import { Invariant } from '../abi/counters';
import { UNITS_PER_BLOCK } from '../abi/units';
import { highOfMove, lowOfMove } from '../math/aabb';
import { add, choose, greatest, isWithin, least, negative, splat, subtract, xOf, yOf, zero, zOf } from '../math/vector';
import { isMotionless } from '../rules/flight';
import * as rule from '../rules/rule';
import { assertThat } from '../store/assert';
import {
  bodyHigh,
  bodyLow,
  dropClearBox,
  get,
  getVector,
  hasClearBox,
  highCornerOffset,
  isClearAt,
  isInClearBox,
  lowCornerOffset,
  Scratch,
  set,
  setVector,
  useFrameOf,
} from '../store/lane';
import { cellsEnd, cellsOf } from '../terrain/cells';
import { findFreeBox, freeSpace } from '../terrain/free-space';
import { anyCellHas } from '../terrain/occupancy';
import { hasSensors, sensorIndex, touchesSensor } from '../terrain/sensors';
import { overlapsShape } from '../terrain/shapes';

// From this speed, at this acceleration, no flight across the widest box (4,096 blocks) reaches the speed limit:
// sqrt(150² + 2 · 1 · 4096) + 2 < 200. So the vector code need not watch for that limit.
const MAX_FREE_SPEED_UNITS = 150 * UNITS_PER_BLOCK;
const MAX_FREE_ACCELERATION_UNITS = UNITS_PER_BLOCK;

/** A vast box in the open is cut back to this reach if that takes it away from the sensors, or else to the second. */
const TRIMMED_REACH_UNITS = 256 * UNITS_PER_BLOCK;
export const LEAST_TRIMMED_REACH_UNITS = 32 * UNITS_PER_BLOCK;

function isNearSensors(low: v128, high: v128): bool {
  return hasSensors() && sensorIndex.isNear(low, high);
}

/** Returns whether the free box is still near a sensor. */
function trimAwayFromSensors(position: v128): bool {
  for (let reach = TRIMMED_REACH_UNITS; isNearSensors(freeSpace.low, freeSpace.high); reach >>= 3) {
    if (reach < LEAST_TRIMMED_REACH_UNITS) return true;
    freeSpace.low = greatest(freeSpace.low, subtract(position, splat(reach)));
    freeSpace.high = least(freeSpace.high, add(position, splat(reach)));
  }
  return false;
}

/** Looks for a box that holds the entity's position, and preferably the end of `move` too. */
function findClearBox(lane: usize, move: v128): bool {
  const position = getVector(lane, Column.X);
  const marginLow = subtract(lowCornerOffset(lane), splat(1));
  const marginHigh = add(highCornerOffset(lane), splat(1));
  // The corner that goes first has the best chance of a box that lies ahead.
  const leading = choose(negative(getVector(lane, Column.VelocityX)), lowCornerOffset(lane), highCornerOffset(lane));
  const trait = rule.obstacleTrait(get(lane, Column.Contact));
  const low = lowOfMove(add(position, marginLow), move);
  if (!findFreeBox(trait, low, highOfMove(add(position, marginHigh), move), add(add(position, move), leading)))
    return false;
  set(lane, Column.NearSensors, -i32(trimAwayFromSensors(position)));
  setVector(lane, Column.ClearLowX, subtract(freeSpace.low, marginLow));
  setVector(lane, Column.ClearHighX, subtract(freeSpace.high, marginHigh));
  return isInClearBox(lane);
}

/** Whether a moving entity may have a clear box. Only the full rule would notice that a motionless one has come to rest. */
export function mayFly(lane: usize): bool {
  return (
    isWithin(getVector(lane, Column.VelocityX), MAX_FREE_SPEED_UNITS) &&
    isWithin(getVector(lane, Column.AccelerationX), MAX_FREE_ACCELERATION_UNITS) &&
    !isMotionless(lane, 0) &&
    rule.canFlyFreely(lane)
  );
}

/** Keeps a moving entity's box if it is still inside, or else finds another, or leaves it with none. */
export function renewClearBox(lane: usize): void {
  if (!mayFly(lane) || !(isInClearBox(lane) || findClearBox(lane, zero()))) dropClearBox(lane);
}

/**
 * For an entity whose move has escaped from its box, and from the next one that the cache has noted. If the move meets
 * no block, this looks harder for a box that holds it. The entity may be left with none.
 */
export function widenClearBox(lane: usize): bool {
  const move = getVector(lane, Scratch.MoveX);
  if (!hasClearBox(lane) || get(lane, Scratch.NeedsFullRule) !== 0 || !isWithin(move, UNITS_PER_BLOCK)) return false;
  const first = cellsOf(lowOfMove(subtract(bodyLow(lane), splat(1)), move));
  const end = cellsEnd(highOfMove(add(bodyHigh(lane), splat(1)), move));
  if (anyCellHas(rule.obstacleTrait(get(lane, Column.Contact)), first, end)) return false;
  if (!findClearBox(lane, move)) dropClearBox(lane);
  const to = add(getVector(lane, Column.X), move);
  return isClearAt(lane, xOf(to), yOf(to), zOf(to));
}

/** For the debug build. Of a vast box, it checks the part that is near the entity. */
export function checkClearBox(lane: usize): void {
  if (!hasClearBox(lane)) return;
  useFrameOf(lane);
  const slot = get(lane, Scratch.Slot);
  assertThat(isInClearBox(lane), Invariant.InsideClearBox, slot);
  const position = getVector(lane, Column.X);
  const reach = splat(LEAST_TRIMMED_REACH_UNITS / 4);
  const low = add(greatest(getVector(lane, Column.ClearLowX), subtract(position, reach)), lowCornerOffset(lane));
  const high = add(least(getVector(lane, Column.ClearHighX), add(position, reach)), highCornerOffset(lane));
  const trait = rule.obstacleTrait(get(lane, Column.Contact));
  const isFree = !anyCellHas(trait, cellsOf(subtract(low, splat(1))), cellsEnd(add(high, splat(1))));
  assertThat(isFree && !overlapsShape(subtract(low, splat(1)), add(high, splat(1))), Invariant.ClearBoxIsFree, slot);
  for (let row = 0; row < sensorIndex.count && get(lane, Column.NearSensors) === 0; row++)
    assertThat(!touchesSensor(low, high, row), Invariant.ClearBoxKnowsSensors, slot);
}
