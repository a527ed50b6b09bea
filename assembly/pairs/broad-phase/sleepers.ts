// By the rule, every sleeper is examined in every tick. The answer can change only when something near it does, so the
// kernel marks a sleeper as settled, and passes over it until an arrival, a departure or an edit unsettles it. A settled
// sleeper is in no body set, and costs a tick nothing.

import { LANES_PER_VECTOR } from '../../abi/entity';
import { zero } from '../../math/vector';
import { BodySet, fileIn } from '../../store/body-sets';
import { addMarks, clearMarks, hasMark, PairMark } from '../../store/pair-marks';
import { centreAt, reachAt } from '../colliders';
import { grid, insertLastingNodes } from './grid';
import { setProxy } from './proxies';
import { queryGrid } from './query';

export function setSettled(slot: i32, isSettled: bool): void {
  if (isSettled === hasMark(slot, PairMark.Settled)) return;
  if (isSettled) addMarks(slot, PairMark.Settled);
  else clearMarks(slot, PairMark.Settled);
  fileIn(BodySet.Colliders, slot & -LANES_PER_VECTOR);
}

@unmanaged
class Unsettler {
  visit(slot: i32, other: i32): void {
    if (other !== slot) setSettled(other, false);
  }
}

function setRestingProxy(slot: i32): void {
  setProxy(slot, centreAt(slot), zero(), reachAt(slot), 0);
}

export function unsettleAround(slot: i32): void {
  if (grid.sleeperCount === 0) return;
  setRestingProxy(slot);
  queryGrid<Unsettler>(slot, zero(), false);
}

export function insertSleeper(slot: i32): void {
  setRestingProxy(slot);
  insertLastingNodes(slot);
  addMarks(slot, PairMark.InGrid);
  fileIn(BodySet.Colliders, slot & -LANES_PER_VECTOR);
}

/** Takes a sleeper out of the grid, and unsettles its neighbours. Call it before an entity is moved or removed. */
export function withdraw(slot: i32): void {
  if (!hasMark(slot, PairMark.InGrid)) return;
  grid.sleeperCount--;
  unsettleAround(slot);
  clearMarks(slot, PairMark.InGrid | PairMark.Settled);
  fileIn(BodySet.Colliders, slot & -LANES_PER_VECTOR);
}
