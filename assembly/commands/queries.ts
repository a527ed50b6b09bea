// What the host may ask between steps. An answer that is a list goes to an address that the host gives.

import { Column } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { add, either, less, splat, subtract, unless, X, Y, Z } from '../math/vector';
import * as rule from '../rules/rule';
import { wouldReachBorder } from '../rules/tick';
import { borderFinder, isInUnloaded } from '../rules/unloaded';
import { isDelayed, loadLane, setStored, statesBefore, stored } from '../store/columns';
import { coarseOn } from '../store/frame';
import { extentAbove, extentBelow, StoredGroup, storedGroupAt } from '../store/groups';
import { get, SPARE_LANE } from '../store/lane';

function areBeside(group: StoredGroup, axis: i32, low: i32, high: i32): v128 {
  const positions = group.get(Column.X + axis);
  const anchors = group.get(Column.Anchor);
  const isBelow = less(coarseOn(axis, add(positions, extentAbove(group, axis)), anchors), splat(low));
  return either(isBelow, less(splat(high), coarseOn(axis, subtract(positions, extentBelow(group, axis)), anchors)));
}

/** Lists the slots of the living entities that touch an AABB of coarse coordinates, and returns how many they are. */
export function findInBox(slotsEnd: i32, list: usize, x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): i32 {
  let count = 0;
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const group = storedGroupAt(firstSlot);
    const beside = either(areBeside(group, X, x0, x1), areBeside(group, Z, z0, z1));
    if (i32x4.all_true(beside)) continue;
    const found = unless(statesBefore(firstSlot, State.Lost), either(beside, areBeside(group, Y, y0, y1)));
    for (let lanes = i32x4.bitmask(found); lanes !== 0; lanes &= lanes - 1)
      store<i32>(list + 4 * count++, firstSlot + ctz(lanes));
  }
  return count;
}

/** Writes the low corner of a block that a waiting entity needs, in its frame. Returns false if all that it needs has come. */
export function findAwaited(slot: i32, corner: usize): bool {
  loadLane(SPARE_LANE, slot);
  // While an entity waits, its birth counts back from tick 0.
  if (isDelayed(slot) || (!isInUnloaded(SPARE_LANE) && !wouldReachBorder(SPARE_LANE, 1))) return false;
  v128.store(corner, borderFinder.corner);
  return true;
}

/** Adds the notes that depend on where entities are now. Only an entity that is attached to something can have any. */
export function noteFinalFaults(slotsEnd: i32): void {
  for (let slot = 0; slot < slotsEnd; slot++) {
    if (stored(slot, Column.Attached) === 0) continue;
    loadLane(SPARE_LANE, slot);
    rule.noteFinalState(SPARE_LANE);
    setStored(slot, Column.Notes, get(SPARE_LANE, Column.Notes));
  }
}
