// Takes up to TILE_LANES entities of one kind of flight through all their ticks while they are in cache.
//
// It goes in rounds. In each, every entity skips or dashes what ticks it can and then flies one more; those that
// left their clear boxes look for the next box; and those that find none take that tick back, and run it
// as a plain bounce or else by the exact rule. Each pass is a short loop over the whole tile, so that a
// processor can overlap the work of many entities. Skips differ, so entities are at different ticks;
// they never meet, so that is no matter. One that stops moving, or has had all its ticks, leaves the tile.
import { ALL_LANES, copyLane, GROUP_BYTES, get, getFour, hasClearBox, laneIn, Scratch, set } from '../base/lane';
import { LEAVING_GROUPS, TILE } from '../base/memory';
import { beginRecords, recordChange } from '../base/records';
import { loadGroup, loadLane, setStored, storeGroup, storeLane } from '../base/store';
import { splat } from '../base/vector';
import { Column, LANES_PER_VECTOR, OrderBit, State } from '../contract/entity';
import { RecordType } from '../contract/record';
import { followedEnd } from '../rules/milestones';
import { sensorCount } from '../terrain/sensors';
import { renewClearBox } from './clear-box';
import { cruise, hasDrag, listGroup, prepareDrag } from './cruise';
import { dash } from './dash';
import { beginFollowing, endFollowing, follow } from './follow';
import { settleLeavers } from './leavers';
import { listCrossers } from './near-sensors';
import { findNextBoxes, findNextCells, takeNextBoxes } from './next-box';
import { skip } from './skip';

/** A search for ticks to skip costs about as much as flying this many. */
const SKIP_WORTH_TICKS = 8;

let laneCount = 0;
let startTick = 0;
let endTick = 0;
/** Of the entities that have left the tile. */
let entityTicks: i64 = 0;

function laneAt(index: i32): usize {
  return laneIn(TILE, index);
}

/** Removes an entity that neither waits nor has ended otherwise, if its lifetime is over by `tick`. */
function expireBy(lane: usize, tick: i32): void {
  if (get(lane, Column.ExpiryTick) > tick || get(lane, Column.State) >= State.Waiting) return;
  set(lane, Column.State, State.Removed);
  beginRecords(get(lane, Column.ExpiryTick));
  recordChange(lane, RecordType.Removed);
}

export function expireSlot(slot: i32, tick: i32): void {
  loadLane(TILE, slot);
  expireBy(TILE, tick);
  storeLane(TILE);
}

function finish(lane: usize): void {
  entityTicks += get(lane, Scratch.LastTick) - startTick;
  endFollowing(lane);
  expireBy(lane, endTick);
  if (get(lane, Column.State) !== State.Moving) setStored(get(lane, Scratch.Slot), Column.ChangedTick, endTick);
}

/** Stores an entity that has nothing more to run, and fills its lane from the end. */
function retire(lane: usize): void {
  finish(lane);
  storeLane(lane);
  copyLane(laneAt(--laneCount), lane);
}

function skipAll(kind: i32, round: i32): void {
  const end = laneAt(laneCount);
  const acceleratesEarly = (kind & OrderBit.AccelerateBeforeStep) !== 0;
  for (let group = TILE; group < end; group += GROUP_BYTES) skip(group, acceleratesEarly, round);
}

function dashAll(kind: i32, round: i32): void {
  for (let group = TILE, end = laneAt(laneCount); group < end; group += GROUP_BYTES) dash(group, kind, round);
}

/** Strikes from LEAVING_GROUPS the lanes that find a next box, and returns the list's new end. */
function lookForNextBoxes(kind: i32, listEnd: usize): usize {
  for (let entry = LEAVING_GROUPS; entry < listEnd; entry += 4) findNextCells(load<usize>(entry) & ~ALL_LANES, kind);
  for (let entry = LEAVING_GROUPS; entry < listEnd; entry += 4) findNextBoxes(load<usize>(entry) & ~ALL_LANES);
  let keptEnd = LEAVING_GROUPS;
  for (let entry = LEAVING_GROUPS; entry < listEnd; entry += 4) {
    const group = load<usize>(entry) & ~ALL_LANES;
    keptEnd = listGroup(keptEnd, group, takeNextBoxes(group, kind, load<i32>(entry) & ALL_LANES));
  }
  return keptEnd;
}

function runRound(kind: i32, round: i32): void {
  const seesEveryTick = sensorCount > 0 || followedEnd > 0;
  if (!seesEveryTick && endTick - startTick >= SKIP_WORTH_TICKS) {
    if (hasDrag(kind)) dashAll(kind, round);
    else skipAll(kind, round);
  }
  const listEnd = lookForNextBoxes(kind, cruise(kind, laneAt(laneCount)));
  settleLeavers(
    kind,
    sensorCount === 0 ? listEnd : listCrossers(kind, laneAt(laneCount), listEnd),
    laneAt(laneCount),
    round,
  );
  if (followedEnd > 0) follow(laneAt(laneCount));
}

function retireFinished(round: i32): void {
  for (let first = (laneCount - 1) & -LANES_PER_VECTOR; first >= 0; first -= LANES_PER_VECTOR) {
    if (!v128.any_true(i32x4.eq(getFour(laneAt(first), Scratch.LastRound), splat(round)))) continue;
    for (let index = min(first + LANES_PER_VECTOR, laneCount) - 1; index >= first; index--) {
      const lane = laneAt(index);
      if (get(lane, Scratch.LastRound) === round) retire(lane);
    }
  }
}

function prepare(lane: usize, kind: i32): void {
  set(lane, Scratch.LastTick, min(endTick, get(lane, Column.ExpiryTick)));
  set(lane, Scratch.LastRound, get(lane, Scratch.LastTick) - startTick);
  if (hasDrag(kind)) prepareDrag(lane);
  if (followedEnd > 0) beginFollowing(lane);
  // Without acceleration it may already be at rest, which only an exact tick would notice.
  if (!hasClearBox(lane) && get(lane, Column.AccelerationY) !== 0) renewClearBox(lane);
}

/** Runs the `count` slots listed at `slots` from after `tick` to `lastTick`. Returns the entity-ticks run. */
export function runTile(kind: i32, slots: usize, count: i32, tick: i32, lastTick: i32): i64 {
  laneCount = count;
  startTick = tick;
  endTick = lastTick;
  entityTicks = 0;
  let index = 0;
  for (; index + LANES_PER_VECTOR <= count; index += LANES_PER_VECTOR) loadGroup(laneAt(index), slots + index * 4);
  for (; index < count; index++) loadLane(laneAt(index), load<i32>(slots + index * 4));
  for (index = 0; index < count; index++) prepare(laneAt(index), kind);

  for (let round = 1; laneCount > 0; round++) {
    runRound(kind, round);
    // Those that are left after the last possible round all go at once.
    if (round === lastTick - tick) break;
    retireFinished(round);
  }

  for (index = 0; index < laneCount; index++) finish(laneAt(index));
  for (index = 0; index + LANES_PER_VECTOR <= laneCount; index += LANES_PER_VECTOR) storeGroup(laneAt(index));
  for (; index < laneCount; index++) storeLane(laneAt(index));
  return entityTicks;
}
