// Entities that the host has just made, changed or taken away. All of this happens after `tick`, and before the next.

import { Column } from '../abi/columns.generated';
import { Attachment, Note, Pile, Report, Sensed, State } from '../abi/entity';
import { RecordType } from '../abi/record';
import { renewClearBox } from '../fastpath/clear-box';
import { isInside } from '../math/aabb';
import { add, splat, subtract } from '../math/vector';
import { forgetColliders } from '../pairs/broad-phase/population';
import { withdraw } from '../pairs/broad-phase/sleepers';
import { beginRecords, recordChange, recordFlightBreak, wants } from '../report/records';
import * as rule from '../rules/rule';
import { shiftExpiry } from '../rules/unloaded';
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
  useFrameAt,
} from '../store/columns';
import { dropClearBox, get, hasClearBox, SPARE_LANE, saveState, set, VECTOR_BYTES } from '../store/lane';
import { clearMarks, PairMark } from '../store/pair-marks';
import { highOfBox, lowOfBox, notedBoxAt } from '../terrain/box-cache';
import { cellsOf } from '../terrain/cells';

/** Whether the entity that is written in a slot is inside a block, as its rule sees blocks. */
function isObstructed(slot: i32): bool {
  useFrameAt(slot);
  const position = storedVector(slot, Column.X);
  const contact = stored(slot, Column.Contact);
  const low = bodyLowAt(slot, position);
  const high = bodyHighAt(slot, position);
  // The cache of free space answers for most places, and far sooner than the terrain.
  const box = notedBoxAt(rule.obstacleTrait(contact), cellsOf(position));
  if (isInside(subtract(low, splat(1)), add(high, splat(1)), lowOfBox(box), highOfBox(box))) return false;
  return rule.isObstructed(contact, low, high);
}

/** The first slot from `firstSlot` on whose entity is inside a block, or else `slotsEnd`. */
export function firstObstructed(firstSlot: i32, slotsEnd: i32): i32 {
  let slot = firstSlot;
  while (slot < slotsEnd && !isObstructed(slot)) slot++;
  return slot;
}

export function reexamineSlot(slot: i32, tick: i32): void {
  clearMarks(slot, PairMark.Settled);
  loadLane(SPARE_LANE, slot);
  dropClearBox(SPARE_LANE);
  reexamine(SPARE_LANE, tick);
  // A sleeper that is no longer stuck bears on its neighbours differently.
  if (get(SPARE_LANE, Column.Attached) !== stored(slot, Column.Attached)) withdraw(slot);
  if (get(SPARE_LANE, Column.State) !== stored(slot, Column.State)) setStored(slot, Column.ChangedTick, tick + 1);
  storeLane(SPARE_LANE);
  fileSlot(slot);
}

/** Until its delay is over, an entity waits, and its expiry holds its whole lifetime. */
function beginDelay(slot: i32, tick: i32): void {
  loadLane(SPARE_LANE, slot);
  set(SPARE_LANE, Column.State, State.Waiting);
  set(SPARE_LANE, Column.Attached, Attachment.Delayed);
  shiftExpiry(SPARE_LANE, -tick);
  storeLane(SPARE_LANE);
}

/** The entity comes to life as one that has just been spawned. `senseTeleports` must follow. */
export function endDelay(slot: i32, tick: i32): void {
  loadLane(SPARE_LANE, slot);
  set(SPARE_LANE, Column.Attached, 0);
  shiftExpiry(SPARE_LANE, tick);
  storeLane(SPARE_LANE);
  admit(slot, slot + 1, tick, false);
  loadLane(SPARE_LANE, slot);
  saveState(SPARE_LANE);
  if (wants(SPARE_LANE, Report.Flights)) recordFlightBreak(SPARE_LANE, tick + 1, tick);
}

/** An entity may be buried between two steps, and the event belongs to the next one. */
export function reportBurial(slot: i32, tick: i32): void {
  if ((stored(slot, Column.Notes) & Note.NewlyBuried) === 0) return;
  setStored(slot, Column.Notes, stored(slot, Column.Notes) ^ Note.NewlyBuried);
  // Its section may have been unloaded since, and then it waits.
  if (stored(slot, Column.State) !== State.Buried) return;
  loadLane(SPARE_LANE, slot);
  beginRecords(tick + 1);
  recordChange(SPARE_LANE, RecordType.Buried);
}

/** An entity that has a clear box is inside no block, and its first tick is as cheap as any other. */
function findFirstBox(slot: i32): bool {
  loadLane(SPARE_LANE, slot);
  renewClearBox(SPARE_LANE);
  for (let column = Column.ClearLowX; column <= Column.NearSensors; column++)
    setStored(slot, column, get(SPARE_LANE, column));
  return hasClearBox(SPARE_LANE);
}

/** Brings to life the slots that the host has just filled. `areClear` says that none is inside a block. */
export function admit(firstSlot: i32, slotsEnd: i32, tick: i32, areClear: bool): void {
  for (let slot = firstSlot; slot < slotsEnd; slot++) {
    setStored(slot, Column.State, State.Moving);
    setStored(slot, Column.SensedX, Sensed.Never);
    setStored(slot, Column.ChangedTick, tick + 1);
    setStored(slot, Column.ClearLowY, 1);
    setStored(slot, Column.ClearHighY, 0);
    if (stored(slot, Column.BirthTick) > tick) beginDelay(slot, tick);
    else if (!areClear && !findFirstBox(slot) && isObstructed(slot)) reexamineSlot(slot, tick);
  }
  fileSlots(firstSlot, slotsEnd);
}

/** Writes alike entities into a run of slots, with rising ids. `row` has an int32 for each column. */
export function writeRows(firstSlot: i32, slotsEnd: i32, firstId: i32, row: usize): void {
  for (let column = 0; column < Column.Count; column++) {
    const value = load<i32>(row + column * 4);
    let cell = cellAddress(firstSlot, column);
    const end = cellAddress(slotsEnd, column);
    for (; cell + 2 * VECTOR_BYTES <= end; cell += 2 * VECTOR_BYTES) {
      v128.store(cell, splat(value));
      v128.store(cell, splat(value), VECTOR_BYTES);
    }
    for (; cell < end; cell += 4) store<i32>(cell, value);
  }
  for (let slot = firstSlot; slot < slotsEnd; slot++) setStored(slot, Column.Id, firstId + slot - firstSlot);
}

/** Writes one entity from such a row, and brings it to life. */
export function admitRow(slot: i32, tick: i32, row: usize): void {
  for (let column = 0; column < Column.Count; column++) setStored(slot, column, load<i32>(row + column * 4));
  admit(slot, slot + 1, tick, false);
}

/** Makes a slot vacant. */
export function release(slot: i32): void {
  withdraw(slot);
  setStored(slot, Column.State, State.Vacant);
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
  // It starts to count its still ticks anew.
  setStored(slot, Column.Pile, stored(slot, Column.Pile) % Pile.Tick);
  loadLane(SPARE_LANE, slot);
  detach(SPARE_LANE);
  if (get(SPARE_LANE, Column.State) === State.Resting) set(SPARE_LANE, Column.State, State.Moving);
  storeLane(SPARE_LANE);
  setStored(slot, Column.ChangedTick, tick + 1);
}
