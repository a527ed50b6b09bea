// Takes up to TILE_LANES entities of one kind of flight through all their ticks while they are in cache.
// Each tick has three passes over ever fewer lanes: the SIMD loop for all, a new clear box for those
// that left theirs, and the exact rule for the rest. An entity that stops moving leaves the tile.
import { GROUP_BYTES, get, LANE_BYTES, Scratch, set } from '../base/lane';
import { EXACT_LANES, LEAVING_GROUPS, TILE } from '../base/memory';
import { beginRecords, recordChange } from '../base/records';
import { loadGroup, loadLane, storeGroup, storeLane } from '../base/store';
import { Column, LANES_PER_VECTOR, State } from '../contract/entity';
import { RecordType } from '../contract/record';
import { NEVER_TICK } from '../contract/units';
import { runExactTick } from '../rules/tick';
import { flyIntoNextBox, renewClearBox } from './clear-box';
import { cruise, cruisedMove, hasDrag, prepareDrag, undoCruise } from './cruise';

const LANE_BITS = (1 << LANES_PER_VECTOR) - 1;

let laneCount = 0;

function laneAt(index: i32): usize {
  return TILE + (u32(index) / LANES_PER_VECTOR) * GROUP_BYTES + (u32(index) % LANES_PER_VECTOR) * LANE_BYTES;
}

export function hasEnded(state: i32): bool {
  return state >= State.Lost;
}

/** Removes an entity that has not ended otherwise, if its lifetime is over by `tick`. */
export function expireBy(lane: usize, tick: i32): void {
  if (get(lane, Column.ExpiryTick) > tick || hasEnded(get(lane, Column.State))) return;
  set(lane, Column.State, State.Removed);
  beginRecords(get(lane, Column.ExpiryTick));
  recordChange(lane, RecordType.Removed);
}

/** Stores an entity that has no more ticks to run up to `lastTick`, and fills its lane from the end. */
function retire(lane: usize, lastTick: i32): void {
  expireBy(lane, lastTick);
  storeLane(lane);
  const last = laneAt(--laneCount);
  for (let column = 0; column < Scratch.Count; column++) set(lane, column, get(last, column));
}

/** Lists in EXACT_LANES, in rising order, the leavers for which no next box is known. Returns its end. */
function sortLeavers(kind: i32, groupsEnd: usize): usize {
  const lanesEnd = laneAt(laneCount);
  let exactEnd = EXACT_LANES;
  for (let entry = LEAVING_GROUPS; entry < groupsEnd; ) {
    const leavers = load<usize>(entry);
    const others = leavers & (leavers - 1);
    store<usize>(entry, others);
    entry += 4 * i32((others & LANE_BITS) === 0);
    const lane = (leavers & ~LANE_BITS) + ctz(leavers) * LANE_BYTES;
    if (lane >= lanesEnd) break;
    const irregular = hasDrag(kind) && get(lane, Scratch.NeedsExactTick) !== 0;
    store<usize>(exactEnd, lane);
    exactEnd += 4 * i32(irregular || !flyIntoNextBox(lane, cruisedMove(lane, kind)));
  }
  return exactEnd;
}

export function runTick(kind: i32, tick: i32, lastTick: i32): void {
  const exactEnd = sortLeavers(kind, cruise(kind, laneAt(laneCount)));
  // Downward, so that a lane which `retire` moves has had its turn.
  for (let entry = exactEnd; entry > EXACT_LANES; entry -= 4) {
    const lane = load<usize>(entry - 4);
    undoCruise(lane, kind);
    runExactTick(lane, tick);
    if (get(lane, Column.State) === State.Moving) renewClearBox(lane);
    else retire(lane, lastTick);
  }
}

/** Retires the lanes whose lifetime is over by `tick`, and returns the next tick at which one will be. */
function retireExpired(tick: i32): i32 {
  let next = NEVER_TICK;
  for (let index = laneCount - 1; index >= 0; index--) {
    const expiry = get(laneAt(index), Column.ExpiryTick);
    if (expiry <= tick) retire(laneAt(index), tick);
    else next = min(next, expiry);
  }
  return next;
}

/** Runs the `count` slots listed at `slots` from after `tick` to `lastTick`. Returns the entity-ticks run. */
export function runTile(kind: i32, slots: usize, count: i32, tick: i32, lastTick: i32): i64 {
  laneCount = count;
  let index = 0;
  for (; index + LANES_PER_VECTOR <= count; index += LANES_PER_VECTOR) loadGroup(laneAt(index), slots + index * 4);
  for (; index < count; index++) loadLane(laneAt(index), load<i32>(slots + index * 4));
  if (hasDrag(kind)) for (index = 0; index < count; index++) prepareDrag(laneAt(index));

  let entityTicks: i64 = 0;
  let nextExpiry = retireExpired(tick);
  while (tick < lastTick && laneCount > 0) {
    entityTicks += laneCount;
    runTick(kind, ++tick, lastTick);
    if (tick === nextExpiry) nextExpiry = retireExpired(tick);
  }

  for (index = 0; index + LANES_PER_VECTOR <= laneCount; index += LANES_PER_VECTOR) storeGroup(laneAt(index));
  for (; index < laneCount; index++) storeLane(laneAt(index));
  return entityTicks;
}
