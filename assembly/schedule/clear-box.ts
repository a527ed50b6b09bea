// Each entity keeps a clear box: positions at which its body is in air and touches nothing. A tick
// that starts and ends in that box is free flight under either rule, so the SIMD loop may run it.
import { get, getVector, highCornerOffset, lowCornerOffset, set, setVector } from '../base/lane';
import {
  add,
  choose,
  greatest,
  isInside,
  isWithin,
  least,
  negative,
  splat,
  subtract,
  xOf,
  yOf,
  zOf,
} from '../base/vector';
import { Column } from '../contract/entity';
import { MAX_POSITION_UNITS, UNITS_PER_BLOCK } from '../contract/units';
import { scrapesGround } from '../rules/scoreboard';
import { cellOf, cellsEnd, cellsOf, cornerOf } from '../terrain/cells';
import { cachedBox, emptyHigh, emptyLow, findEmptyBox, highOfBox, lowOfBox } from '../terrain/empty-space';
import { isAllAir } from '../terrain/occupancy';
import { overhangAbove, overhangBelow } from '../terrain/shapes';

// From this speed, at this acceleration, no flight across the widest box (4,096 blocks) reaches the
// speed limit: sqrt(150² + 2 · 1 · 4096) + 2 < 200. So the SIMD loop need not watch for it.
const MAX_CRUISE_SPEED_UNITS = 150 * UNITS_PER_BLOCK;
const MAX_CRUISE_ACCELERATION_UNITS = UNITS_PER_BLOCK;

/** How far from the entity's position the air must reach, on the low side and on the high side. */
function marginLow(lane: usize): v128 {
  return subtract(subtract(lowCornerOffset(lane), overhangAbove), splat(1));
}

function marginHigh(lane: usize): v128 {
  return add(add(highCornerOffset(lane), overhangBelow), splat(1));
}

/** No position lies between 1 and 0. */
export function dropClearBox(lane: usize): void {
  set(lane, Column.ClearLowX, 1);
  set(lane, Column.ClearHighX, 0);
}

function hasClearBox(lane: usize): bool {
  return get(lane, Column.ClearLowX) <= get(lane, Column.ClearHighX);
}

/** Takes cells of air as the clear box, if it then holds the positions from `low` to `high`. */
function adopt(lane: usize, cellsLow: v128, cellsHigh: v128, low: v128, high: v128): bool {
  const clearLow = greatest(subtract(cornerOf(cellsLow), marginLow(lane)), splat(-MAX_POSITION_UNITS));
  const clearHigh = least(subtract(cornerOf(cellsHigh), marginHigh(lane)), splat(MAX_POSITION_UNITS));
  if (!isInside(low, high, clearLow, clearHigh)) return false;
  setVector(lane, Column.ClearLowX, clearLow);
  setVector(lane, Column.ClearHighX, clearHigh);
  return true;
}

/** The corner of the body that goes first. Its cell has the best chance of a box that lies ahead. */
function leadingCorner(lane: usize, position: v128, direction: v128): v128 {
  return add(position, choose(negative(direction), lowCornerOffset(lane), highCornerOffset(lane)));
}

/** Most entities that leave a box only fly on into more air. If the cache knows so, their tick stands. */
export function flyIntoNextBox(lane: usize, move: v128): bool {
  const end = getVector(lane, Column.X);
  const start = subtract(end, move);
  const corner = leadingCorner(lane, end, move);
  const box = cachedBox(cellOf(xOf(corner)), cellOf(yOf(corner)), cellOf(zOf(corner)));
  return hasClearBox(lane) && adopt(lane, lowOfBox(box), highOfBox(box), least(start, end), greatest(start, end));
}

/** After an exact tick: keeps the box, finds another, or leaves the entity with none. */
export function renewClearBox(lane: usize): void {
  const position = getVector(lane, Column.X);
  const velocity = getVector(lane, Column.VelocityX);
  if (
    isWithin(velocity, MAX_CRUISE_SPEED_UNITS) &&
    isWithin(getVector(lane, Column.AccelerationX), MAX_CRUISE_ACCELERATION_UNITS) &&
    !scrapesGround(lane)
  ) {
    if (isInside(position, position, getVector(lane, Column.ClearLowX), getVector(lane, Column.ClearHighX))) return;
    const found = findEmptyBox(cellsOf(leadingCorner(lane, position, velocity)));
    if (found && adopt(lane, emptyLow, emptyHigh, position, position)) return;
    // The body lies across the edge of that box. Its own cells will do until it is through.
    const ownLow = cellsOf(add(position, marginLow(lane)));
    const ownHigh = cellsEnd(add(position, marginHigh(lane)));
    if (isAllAir(ownLow, ownHigh) && adopt(lane, ownLow, ownHigh, position, position)) return;
  }
  dropClearBox(lane);
}
