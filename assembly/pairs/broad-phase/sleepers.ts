// By the rule, every sleeper is examined in every tick. The answer can change only when something near it does, so the
// kernel marks a sleeper as settled, and passes over it until an arrival, a departure or an edit unsettles it.

import { zero } from '../../math/vector';
import { addMarks, clearMarks, hasMark, PairMark } from '../../store/pair-marks';
import { centreAt, reachAt } from '../colliders';
import { insertLastingNodes } from './grid';
import { setProxy } from './proxies';
import { queryGrid } from './query';

@unmanaged
class Unsettler {
  visit(slot: i32, other: i32): bool {
    if (other !== slot) clearMarks(other, PairMark.Settled);
    return true;
  }
}

function setRestingProxy(slot: i32): void {
  setProxy(slot, centreAt(slot), zero(), reachAt(slot), 0);
}

export function unsettleAround(slot: i32): void {
  setRestingProxy(slot);
  queryGrid<Unsettler>(slot, zero(), false);
}

export function insertSleeper(slot: i32): void {
  setRestingProxy(slot);
  insertLastingNodes(slot);
  addMarks(slot, PairMark.InGrid);
}

/** Takes a sleeper out of the grid, and unsettles its neighbours. Call it before an entity is moved or removed. */
export function withdraw(slot: i32): void {
  if (!hasMark(slot, PairMark.InGrid)) return;
  unsettleAround(slot);
  clearMarks(slot, PairMark.InGrid | PairMark.Settled);
}
