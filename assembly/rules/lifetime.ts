// Removes the entities whose lifetimes are over, awake or asleep. Only pages that may hold such an entity are read.

import { Column } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { Cause } from '../abi/record';
import { NEVER_TICK } from '../abi/units';
import { choose, least, leastOfFour, less, splat } from '../math/vector';
import { beginRecords } from '../report/records';
import {
  PAGE_SHIFT,
  pageCount,
  runningExpiries,
  setSoonestExpiry,
  setSoonestExpiryIn,
  soonestExpiry,
  soonestExpiryIn,
  storeAndFile,
} from '../store/body-sets';
import { loadLane, storeCapacity } from '../store/columns';
import { dropClearBox, get, SPARE_LANE, set } from '../store/lane';
import { reportRemoval } from './removal';

export function expire(slot: i32): void {
  loadLane(SPARE_LANE, slot);
  set(SPARE_LANE, Column.State, State.Removed);
  dropClearBox(SPARE_LANE);
  beginRecords(get(SPARE_LANE, Column.ExpiryTick));
  reportRemoval(SPARE_LANE, Cause.Lifetime);
  storeAndFile(SPARE_LANE);
}

function expirePage(page: i32, tick: i32): void {
  let soonest = splat(NEVER_TICK);
  const end = min((page + 1) << PAGE_SHIFT, storeCapacity());
  for (let firstSlot = page << PAGE_SHIFT; firstSlot < end; firstSlot += LANES_PER_VECTOR) {
    const expiries = runningExpiries(firstSlot);
    const isOver = less(expiries, splat(tick + 1));
    for (let lanes = i32x4.bitmask(isOver); lanes !== 0; lanes &= lanes - 1) expire(firstSlot + ctz(lanes));
    soonest = least(soonest, choose(isOver, soonest, expiries));
  }
  setSoonestExpiryIn(page, leastOfFour(soonest));
}

/** Removes those whose lifetimes are over by `tick`. Returns a later tick, before which no other lifetime ends. */
export function expireBy(tick: i32): i32 {
  if (soonestExpiry() > tick) return soonestExpiry();
  let next = NEVER_TICK;
  for (let page = 0; page < pageCount(); page++) {
    if (soonestExpiryIn(page) <= tick) expirePage(page, tick);
    next = min(next, soonestExpiryIn(page));
  }
  setSoonestExpiry(next);
  return next;
}
