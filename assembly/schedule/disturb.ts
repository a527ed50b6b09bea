// What happens to entities between ticks: they arrive, and terrain changes around them.
import { clearMarks, PairMark } from '../base/marks';
import { TILE } from '../base/memory';
import { bodyHighAt, bodyLowAt, loadLane, setStored, stored, storedVector, storeLane } from '../base/store';
import { add, overlaps, splat, subtract, vector, xOf, yOf, zOf } from '../base/vector';
import { Column, Contact, State } from '../contract/entity';
import { CELL_BIAS } from '../contract/terrain';
import { UNITS_PER_BLOCK } from '../contract/units';
import { noteLandedFaults } from '../rules/scoreboard-faults';
import { reexamine } from '../rules/tick';
import { forgetBoxes } from '../terrain/box-cache';
import { cornerOf } from '../terrain/cells';
import { isOccupiedAtUnits } from '../terrain/sections';
import { overlapsShape } from '../terrain/shapes';
import { hasEnded } from './tile';

/** Covers the overhang of any shape, and the gap across which the widest collider leans on a wall. */
const EDIT_MARGIN_UNITS = 2 * UNITS_PER_BLOCK;

/** Whether the entity in a slot is inside a block, as its contact rule sees blocks. */
export function isObstructed(slot: i32): bool {
  const position = storedVector(slot, Column.X);
  if (stored(slot, Column.Contact) === Contact.Scoreboard)
    return isOccupiedAtUnits(xOf(position), yOf(position), zOf(position));
  return overlapsShape(bodyLowAt(slot, position), bodyHighAt(slot, position));
}

/** As `dropClearBox` in clear-box.ts does for a lane. */
function dropStoredClearBox(slot: i32): void {
  setStored(slot, Column.ClearLowX, 1);
  setStored(slot, Column.ClearHighX, 0);
}

function reexamineSlot(slot: i32): void {
  dropStoredClearBox(slot);
  clearMarks(slot, PairMark.Settled);
  loadLane(TILE, slot);
  reexamine(TILE);
  storeLane(TILE);
}

/** Brings to life the slots that the host has just filled. `areClear` says that it has asked `isObstructed`. */
export function admit(firstSlot: i32, slotsEnd: i32, areClear: bool): void {
  for (let slot = firstSlot; slot < slotsEnd; slot++) {
    setStored(slot, Column.State, State.Moving);
    dropStoredClearBox(slot);
    if (!areClear && isObstructed(slot)) reexamineSlot(slot);
  }
}

/** Whether an entity anywhere from `from` to `to` would reach into the box from `low` to `high`. */
function reaches(slot: i32, from: v128, to: v128, low: v128, high: v128): bool {
  return overlaps(bodyLowAt(slot, from), bodyHighAt(slot, to), low, high);
}

/** Tells the kernel that blocks have changed: in blocks from the origin, the high corner excluded. */
export function disturb(slotsEnd: i32, x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): void {
  const cellsLow = add(vector(x0, y0, z0), splat(CELL_BIAS));
  const cellsHigh = add(vector(x1, y1, z1), splat(CELL_BIAS));
  forgetBoxes(subtract(cellsLow, splat(1)), add(cellsHigh, splat(1)));
  const low = subtract(cornerOf(cellsLow), splat(EDIT_MARGIN_UNITS));
  const high = add(cornerOf(cellsHigh), splat(EDIT_MARGIN_UNITS));
  for (let slot = 0; slot < slotsEnd; slot++) {
    const state = stored(slot, Column.State);
    if (state === State.Vacant || hasEnded(state)) continue;
    const position = storedVector(slot, Column.X);
    if (reaches(slot, position, position, low, high)) {
      reexamineSlot(slot);
    } else if (reaches(slot, storedVector(slot, Column.ClearLowX), storedVector(slot, Column.ClearHighX), low, high)) {
      dropStoredClearBox(slot);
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
