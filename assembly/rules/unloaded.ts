// Waiting at the border of terrain that is not loaded.
//
// Such terrain is made of cubes of a block of its own. If a tick would bring an entity to touch one, the entity does not
// run that tick at all. So once the terrain is there, it takes the very path that it would have had, only later.

import { Column } from '../abi/columns.generated';
import { Report, State } from '../abi/entity';
import { CellTrait } from '../abi/terrain';
import { NEVER_TICK, UNITS_PER_BLOCK } from '../abi/units';
import { add, greatest, largest, least, splat, subtract, xOf, yOf, zOf } from '../math/vector';
import { wants } from '../report/records';
import { coldOf, setStored } from '../store/columns';
import {
  bodyHigh,
  bodyLow,
  get,
  getVector,
  highCornerOffset,
  isClearAt,
  isInClearBox,
  lowCornerOffset,
  Scratch,
  set,
} from '../store/lane';
import { cellsEnd, cellsOf } from '../terrain/cells';
import { isInFluid } from '../terrain/fluids';
import { anyCellHas } from '../terrain/occupancy';
import { palette } from '../terrain/palette';
import { visitShapes } from '../terrain/shapes';

@unmanaged
export class BorderFinder {
  /** The low corner of the first unloaded block that the last successful search found. */
  corner: v128;
  isFound: bool;

  visit(_low: v128, _high: v128, block: i32, corner: v128): void {
    if (block !== palette.borderBlock || this.isFound) return;
    this.isFound = true;
    this.corner = corner;
  }
}

export const borderFinder = changetype<BorderFinder>(memory.data(offsetof<BorderFinder>(), 16));

export function overlapsUnloaded(low: v128, high: v128): bool {
  borderFinder.isFound = false;
  if (anyCellHas(CellTrait.Special, cellsOf(low), cellsEnd(high))) visitShapes(borderFinder, low, high);
  return borderFinder.isFound;
}

/** An entity that is a point counts as a cube of one unit. */
export function isInUnloaded(lane: usize): bool {
  return overlapsUnloaded(bodyLow(lane), greatest(bodyHigh(lane), add(bodyLow(lane), splat(1))));
}

/**
 * Whether the entity may have touched unloaded terrain on its way from `start`, which is where it is if it went straight.
 * It needs all within `reach` of its box. In a fluid it needs the cells around it too, as they decide the flow and the depth.
 */
export function hasNearedUnloaded(lane: usize, start: v128, reach: v128): bool {
  const position = getVector(lane, Column.X);
  if (largest(reach) === 1 && isInClearBox(lane) && isClearAt(lane, xOf(start), yOf(start), zOf(start))) return false;
  const isWet = !wants(lane, Report.IgnoresFluids) && isInFluid(bodyLow(lane), bodyHigh(lane));
  const margin = isWet ? greatest(reach, splat(UNITS_PER_BLOCK)) : reach;
  const low = add(least(start, position), lowCornerOffset(lane));
  return overlapsUnloaded(subtract(low, margin), add(add(greatest(start, position), highCornerOffset(lane)), margin));
}

export function shiftExpiry(lane: usize, ticks: i32): void {
  const expiry = get(lane, Column.ExpiryTick);
  if (expiry !== NEVER_TICK) set(lane, Column.ExpiryTick, i32(min<i64>(i64(expiry) + ticks, NEVER_TICK)));
}

function shiftClocks(lane: usize, ticks: i32): void {
  shiftExpiry(lane, ticks);
  setStored(get(lane, Scratch.Slot), Column.BirthTick, coldOf(lane, Column.BirthTick) + ticks);
}

/** The entity waits from the end of `tick` on, and its age and its lifetime stand still. */
export function pause(lane: usize, tick: i32): void {
  set(lane, Column.State, State.Waiting);
  shiftClocks(lane, -tick);
}

export function resume(lane: usize, tick: i32, state: State): void {
  set(lane, Column.State, state);
  shiftClocks(lane, tick);
}
