// By the rule, every sleeper is examined in every tick. The answer changes only when something around it
// does, so the kernel examines one only after it has been stirred: by an arrival, a departure or an edit.

import { zero } from '../math/vector';
import { addMarks, clearMarks, hasMark, PairMark } from '../store/pair-marks';
import { centreAt, reachAt } from './colliders';
import { listForGood } from './grid';
import { setPath } from './paths';
import { search } from './search';

/** Of sleepers since the grid was emptied, those that have woken since included. */
export let listingCount = 0;

@unmanaged
class Stirrer {
  visit(slot: i32, other: i32): bool {
    if (other !== slot) clearMarks(other, PairMark.Settled);
    return true;
  }
}

function lieStill(slot: i32): void {
  setPath(slot, centreAt(slot), zero(), reachAt(slot), 0);
}

export function stirAround(slot: i32): void {
  lieStill(slot);
  search<Stirrer>(slot, zero(), false);
}

export function forgetListings(): void {
  listingCount = 0;
}

export function listSleeper(slot: i32): void {
  lieStill(slot);
  listForGood(slot);
  addMarks(slot, PairMark.Listed);
  listingCount++;
}

/** To be called while any entity that is about to go, or be moved, is still in its place. */
export function withdraw(slot: i32): void {
  if (!hasMark(slot, PairMark.Listed)) return;
  stirAround(slot);
  clearMarks(slot, PairMark.Listed | PairMark.Settled);
}
