// What happens to entities between ticks: they arrive, and terrain changes around them.
import { TILE } from '../base/memory';
import { loadLane, setStored, stored, storedVector, storeLane } from '../base/store';
import { add, overlaps, splat, subtract, vector } from '../base/vector';
import { Column, Contact, State } from '../contract/entity';
import { CELL_BIAS } from '../contract/terrain';
import { UNITS_PER_BLOCK } from '../contract/units';
import { noteLandedFaults } from '../rules/scoreboard-faults';
import { reexamine } from '../rules/tick';
import { cornerOf } from '../terrain/cells';
import { forgetEmptyBoxes } from '../terrain/empty-space';
import { isOccupiedAtUnits } from '../terrain/sections';
import { overlapsShape } from '../terrain/shapes';
import { dropClearBox } from './clear-box';
import { hasEnded } from './tile';

/** Covers the overhang of any shape, and the unit at which things touch. */
const EDIT_MARGIN_UNITS = UNITS_PER_BLOCK + 1;

/** Whether an entity at this position would be inside a block, as its contact rule sees blocks. */
export function isObstructed(contact: Contact, halfWidth: i32, height: i32, x: i32, y: i32, z: i32): bool {
  if (contact === Contact.Scoreboard) return isOccupiedAtUnits(x, y, z);
  return overlapsShape(vector(x - halfWidth, y, z - halfWidth), vector(x + halfWidth, y + height, z + halfWidth));
}

function reexamineSlot(slot: i32): void {
  loadLane(TILE, slot);
  dropClearBox(TILE);
  reexamine(TILE);
  storeLane(TILE);
}

/** Brings to life the slots that the host has just filled. */
export function admit(firstSlot: i32, slotsEnd: i32): void {
  for (let slot = firstSlot; slot < slotsEnd; slot++) {
    setStored(slot, Column.State, State.Moving);
    reexamineSlot(slot);
  }
}

/** Whether an entity anywhere from `from` to `to` would reach into the box from `low` to `high`. */
function reaches(slot: i32, from: v128, to: v128, low: v128, high: v128): bool {
  const halfWidth = stored(slot, Column.HalfWidth);
  const bodyHigh = add(to, vector(halfWidth, stored(slot, Column.Height), halfWidth));
  return overlaps(subtract(from, vector(halfWidth, 0, halfWidth)), bodyHigh, low, high);
}

/** Tells the kernel that blocks have changed: in blocks from the origin, the high corner excluded. */
export function disturb(slotsEnd: i32, x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): void {
  const cellsLow = add(vector(x0, y0, z0), splat(CELL_BIAS));
  const cellsHigh = add(vector(x1, y1, z1), splat(CELL_BIAS));
  forgetEmptyBoxes(cellsLow, cellsHigh);
  const low = subtract(cornerOf(cellsLow), splat(EDIT_MARGIN_UNITS));
  const high = add(cornerOf(cellsHigh), splat(EDIT_MARGIN_UNITS));
  for (let slot = 0; slot < slotsEnd; slot++) {
    const state = stored(slot, Column.State);
    if (state === State.Vacant || hasEnded(state)) continue;
    const position = storedVector(slot, Column.X);
    if (reaches(slot, position, position, low, high)) {
      reexamineSlot(slot);
    } else if (reaches(slot, storedVector(slot, Column.ClearLowX), storedVector(slot, Column.ClearHighX), low, high)) {
      setStored(slot, Column.ClearLowX, 1);
      setStored(slot, Column.ClearHighX, 0);
    }
  }
}

/** Adds the notes that depend on where entities are now. */
export function noteFinalFaults(slotsEnd: i32): void {
  for (let slot = 0; slot < slotsEnd; slot++) {
    if (stored(slot, Column.Attached) === 0 || stored(slot, Column.Contact) !== Contact.Scoreboard) continue;
    loadLane(TILE, slot);
    noteLandedFaults(TILE);
    storeLane(TILE);
  }
}
