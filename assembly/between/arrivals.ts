// Entities that the host has just made, moved or pushed. All of this happens after `tick`, and before the next.
import { get } from '../base/lane';
import { clearMarks, PairMark } from '../base/marks';
import { TILE } from '../base/memory';
import { bodyHighAt, bodyLowAt, loadLane, setStored, stored, storedVector, storeLane } from '../base/store';
import { xOf, yOf, zOf } from '../base/vector';
import { Column, Contact, Sensed, State } from '../contract/entity';
import { withdraw } from '../pairs/sleepers';
import { detach, reexamine } from '../rules/examine';
import { isOccupiedAtUnits } from '../terrain/sections';
import { overlapsShape } from '../terrain/shapes';

/** Whether the entity in a slot is inside a block, as its contact rule sees blocks. */
export function isObstructed(slot: i32): bool {
  const position = storedVector(slot, Column.X);
  if (stored(slot, Column.Contact) === Contact.Scoreboard)
    return isOccupiedAtUnits(xOf(position), yOf(position), zOf(position));
  return overlapsShape(bodyLowAt(slot, position), bodyHighAt(slot, position));
}

/** As `dropClearBox` in schedule/clear-box.ts does for a lane. */
function dropStoredClearBox(slot: i32): void {
  setStored(slot, Column.ClearLowX, 1);
  setStored(slot, Column.ClearHighX, 0);
}

export function reexamineSlot(slot: i32, tick: i32): void {
  dropStoredClearBox(slot);
  clearMarks(slot, PairMark.Settled);
  loadLane(TILE, slot);
  reexamine(TILE, tick);
  if (get(TILE, Column.State) !== stored(slot, Column.State)) setStored(slot, Column.ChangedTick, tick + 1);
  storeLane(TILE);
}

/** Brings to life the slots that the host has just filled. `areClear` says that it has asked `isObstructed`. */
export function admit(firstSlot: i32, slotsEnd: i32, tick: i32, areClear: bool): void {
  for (let slot = firstSlot; slot < slotsEnd; slot++) {
    setStored(slot, Column.State, State.Moving);
    setStored(slot, Column.SensedX, Sensed.Never);
    setStored(slot, Column.ChangedTick, tick + 1);
    dropStoredClearBox(slot);
    if (!areClear && isObstructed(slot)) reexamineSlot(slot, tick);
  }
}

/** Frees and wakes a living entity whose position or velocity is about to be set. `reexamineSlot` must follow. */
export function rouse(slot: i32, tick: i32): void {
  withdraw(slot);
  loadLane(TILE, slot);
  detach(TILE);
  storeLane(TILE);
  if (stored(slot, Column.State) === State.Resting) setStored(slot, Column.State, State.Moving);
  setStored(slot, Column.ChangedTick, tick + 1);
}
