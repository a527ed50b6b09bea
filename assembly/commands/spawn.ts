// Entities that the host has just made, changed or taken away. All of this happens after `tick`, and before the next.

import { Column } from '../abi/columns.generated';
import { Sensed, State } from '../abi/entity';
import { forgetColliders } from '../pairs/broad-phase/population';
import { withdraw } from '../pairs/broad-phase/sleepers';
import * as rule from '../rules/rule';
import { detach, reexamine } from '../rules/wake';
import { fileSlot, fileSlots } from '../store/body-sets';
import {
  bodyHighAt,
  bodyLowAt,
  cellAddress,
  loadLane,
  setStored,
  stored,
  storedVector,
  storeLane,
} from '../store/columns';
import { dropClearBox, get, SPARE_LANE, set } from '../store/lane';
import { clearMarks, PairMark } from '../store/pair-marks';

/** Whether the entity that is written in a slot is inside a block, as its rule sees blocks. */
export function isObstructed(slot: i32): bool {
  const position = storedVector(slot, Column.X);
  return rule.isObstructed(stored(slot, Column.Contact), bodyLowAt(slot, position), bodyHighAt(slot, position));
}

export function reexamineSlot(slot: i32, tick: i32): void {
  clearMarks(slot, PairMark.Settled);
  loadLane(SPARE_LANE, slot);
  dropClearBox(SPARE_LANE);
  reexamine(SPARE_LANE, tick);
  if (get(SPARE_LANE, Column.State) !== stored(slot, Column.State)) setStored(slot, Column.ChangedTick, tick + 1);
  storeLane(SPARE_LANE);
  fileSlot(slot);
}

/** Brings to life the slots that the host has just filled. `areClear` says that `isObstructed` has passed them all. */
export function admit(firstSlot: i32, slotsEnd: i32, tick: i32, areClear: bool): void {
  for (let slot = firstSlot; slot < slotsEnd; slot++) {
    setStored(slot, Column.State, State.Moving);
    setStored(slot, Column.SensedX, Sensed.Never);
    setStored(slot, Column.ChangedTick, tick + 1);
    setStored(slot, Column.ClearLowY, 1);
    setStored(slot, Column.ClearHighY, 0);
    if (!areClear && isObstructed(slot)) reexamineSlot(slot, tick);
  }
  fileSlots(firstSlot, slotsEnd);
}

/** Makes a slot vacant. */
export function release(slot: i32): void {
  withdraw(slot);
  setStored(slot, Column.State, State.Vacant);
  fileSlot(slot);
}

/** For a slot into which the host has written an entity with its whole state. */
export function replaceSlot(slot: i32): void {
  fileSlot(slot);
}

/** For when the host has rewritten or moved the store. All that the kernel derives from the columns is made anew. */
export function adoptStore(slotsEnd: i32): void {
  memory.fill(cellAddress(0, Column.PairMarks), 0, slotsEnd * 4);
  forgetColliders();
  fileSlots(0, slotsEnd);
}

/** Frees and wakes a living entity whose position or velocity is about to be set. `reexamineSlot` must follow. */
export function wakeForPush(slot: i32, tick: i32): void {
  withdraw(slot);
  loadLane(SPARE_LANE, slot);
  detach(SPARE_LANE);
  if (get(SPARE_LANE, Column.State) === State.Resting) set(SPARE_LANE, Column.State, State.Moving);
  storeLane(SPARE_LANE);
  setStored(slot, Column.ChangedTick, tick + 1);
}
