// A single tick of free flight is run where the entities lie in the store. That is far cheaper than a trip into a tile.
// Groups with escaped lanes wait in a batch, so that they can look for their next boxes together, and then try again.

import { CellTrait } from '../abi/terrain';
import { firstGroup, membersAt, NO_GROUP, nextGroup, wordsOf } from '../store/body-sets';
import { STORED_GROUP_BYTES, StoredGroup } from '../store/groups';
import { giveNextBoxes, groupOfEntry, lanesOfEntry, listGroup } from './next-box';

const BATCH_GROUPS = 32;
const GROUPS = memory.data((BATCH_GROUPS + 1) * STORED_GROUP_BYTES, 64);
const BATCH = memory.data((BATCH_GROUPS + 1) * 4, 16);

function groupFor(entry: usize): StoredGroup {
  return changetype<StoredGroup>(GROUPS + ((entry - BATCH) / 4) * STORED_GROUP_BYTES);
}

function retryBatch<Visitor>(visitor: Visitor, batchEnd: usize, trait: CellTrait): void {
  giveNextBoxes<StoredGroup>(BATCH, batchEnd, trait);
  for (let entry = BATCH; entry < batchEnd; entry += 4)
    visitor.tryAgain(groupOfEntry<StoredGroup>(entry), lanesOfEntry(entry));
}

/**
 * Walks a set, and returns its size. `visitor.tryFirst(group, members)` returns the lanes that have escaped. If there are any, then later on
 * `visitor.tryAgain(group, boxless)` gets those of them that have found no next box.
 */
export function walkInPlace<Visitor>(visitor: Visitor, bodySet: i32, trait: CellTrait): i32 {
  const words = wordsOf(bodySet);
  let count = 0;
  let batchEnd = BATCH;
  for (let first = firstGroup(bodySet); first !== NO_GROUP; first = nextGroup(words, first)) {
    const group = groupFor(batchEnd);
    group.firstSlot = first;
    const members = membersAt(words, first);
    count += popcnt(members);
    batchEnd = listGroup(batchEnd, group, visitor.tryFirst(group, members));
    if (batchEnd < BATCH + BATCH_GROUPS * 4) continue;
    retryBatch(visitor, batchEnd, trait);
    batchEnd = BATCH;
  }
  retryBatch(visitor, batchEnd, trait);
  return count;
}
