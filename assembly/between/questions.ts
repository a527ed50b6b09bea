// What the host may ask between steps. Answers that are lists go to an address of its own.
import { TILE } from '../base/memory';
import { bodyHighsAt, bodyLowsAt, loadLane, statesBefore, stored, storedFour, storeLane } from '../base/store';
import { either, less, splat, unless, X, Y, Z } from '../base/vector';
import { Attachment, Column, Contact, LANES_PER_VECTOR, State } from '../contract/entity';
import { awaitedCorner, isInUnloaded, wouldReachBorder } from '../rules/border';
import { noteLandedFaults } from '../rules/scoreboard-faults';

function areBeside(firstSlot: i32, axis: i32, low: i32, high: i32): v128 {
  const positions = storedFour(firstSlot, Column.X + axis);
  return either(
    less(bodyHighsAt(firstSlot, axis, positions), splat(low)),
    less(splat(high), bodyLowsAt(firstSlot, axis, positions)),
  );
}

/** Lists the slots of the living entities that touch a box, and returns how many they are. */
export function findInBox(slotsEnd: i32, list: usize, x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): i32 {
  let count = 0;
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const beside = either(areBeside(firstSlot, X, x0, x1), areBeside(firstSlot, Z, z0, z1));
    if (i32x4.all_true(beside)) continue;
    const found = unless(statesBefore(firstSlot, State.Lost), either(beside, areBeside(firstSlot, Y, y0, y1)));
    for (let lanes = i32x4.bitmask(found); lanes !== 0; lanes &= lanes - 1)
      store<i32>(list + 4 * count++, firstSlot + ctz(lanes));
  }
  return count;
}

/** Writes the low corner of a block that a waiting entity needs. False if all that it needs has come. */
export function findAwaited(slot: i32, corner: usize): bool {
  loadLane(TILE, slot);
  if (!isInUnloaded(TILE) && !wouldReachBorder(TILE)) return false;
  v128.store(corner, awaitedCorner);
  return true;
}

/** Adds the notes that depend on where entities are now. */
export function noteFinalFaults(slotsEnd: i32): void {
  for (let slot = 0; slot < slotsEnd; slot++) {
    if (stored(slot, Column.Attached) !== Attachment.Landed || stored(slot, Column.Contact) !== Contact.Scoreboard)
      continue;
    loadLane(TILE, slot);
    noteLandedFaults(TILE);
    storeLane(TILE);
  }
}
