// Each entity keeps a clear box: positions at which its body is in free space and touches nothing. A tick
// that starts and ends in that box is free flight under either rule, so the SIMD loops may run it.
import { get, getFour, getVector, highCornerOffset, isInClearBox, lowCornerOffset, set, setVector } from '../base/lane';
import { add, choose, either, isWithin, less, negative, splat, subtract, X, Y, Z } from '../base/vector';
import { Column } from '../contract/entity';
import { UNITS_PER_BLOCK } from '../contract/units';
import { scrapesGround } from '../rules/scoreboard';
import { findFreeBox, freeHigh, freeLow } from '../terrain/free-space';

// From this speed, at this acceleration, no flight across the widest box (4,096 blocks) reaches the
// speed limit: sqrt(150² + 2 · 1 · 4096) + 2 < 200. So the SIMD loops need not watch for it.
const MAX_CRUISE_SPEED_UNITS = 150 * UNITS_PER_BLOCK;
const MAX_CRUISE_ACCELERATION_UNITS = UNITS_PER_BLOCK;

/** No position lies between 1 and 0. */
export function dropClearBox(lane: usize): void {
  set(lane, Column.ClearLowX, 1);
  set(lane, Column.ClearHighX, 0);
}

/** All ones in the lanes of a group that have no clear box. */
export function lacksClearBox(group: usize): v128 {
  return less(getFour(group, Column.ClearHighX), getFour(group, Column.ClearLowX));
}

/** Negative in the lanes of a group whose clear boxes do not hold their coordinates on `axis`. */
export function clearancesOn(group: usize, axis: i32, coordinates: v128): v128 {
  const aboveLow = subtract(coordinates, getFour(group, Column.ClearLowX + axis));
  return either(aboveLow, subtract(getFour(group, Column.ClearHighX + axis), coordinates));
}

function isTooFastOn(lane: usize, axis: i32): i32 {
  return i32(u32(get(lane, Column.VelocityX + axis) + MAX_CRUISE_SPEED_UNITS) > u32(2 * MAX_CRUISE_SPEED_UNITS));
}

function findClearBox(lane: usize): bool {
  if (!isWithin(getVector(lane, Column.AccelerationX), MAX_CRUISE_ACCELERATION_UNITS)) return false;
  const position = getVector(lane, Column.X);
  const marginLow = subtract(lowCornerOffset(lane), splat(1));
  const marginHigh = add(highCornerOffset(lane), splat(1));
  // The corner that goes first has the best chance of a box that lies ahead.
  const leading = choose(negative(getVector(lane, Column.VelocityX)), lowCornerOffset(lane), highCornerOffset(lane));
  if (!findFreeBox(add(position, marginLow), add(position, marginHigh), add(position, leading))) return false;
  setVector(lane, Column.ClearLowX, subtract(freeLow, marginLow));
  setVector(lane, Column.ClearHighX, subtract(freeHigh, marginHigh));
  return isInClearBox(lane);
}

/** After an exact tick: keeps the box, finds another, or leaves the entity with none. */
export function renewClearBox(lane: usize): void {
  const mayCruise = (isTooFastOn(lane, X) | isTooFastOn(lane, Y) | isTooFastOn(lane, Z)) === 0 && !scrapesGround(lane);
  if (!mayCruise || !(isInClearBox(lane) || findClearBox(lane))) dropClearBox(lane);
}
