// Takes a tile of entities through all their ticks while they are in the processor's cache. The entities of a tile
// have the same rule, and either all of them have drag or none has.
//
// The work goes in rounds. In each, every entity skips what ticks it can, or flies them in registers, and then tries one tick of free flight. Those
// that escape from their clear boxes look for a next box. Those that find none run the tick as a simple bounce, or else
// by the full rule. Each pass is a short loop over the whole tile, so that a processor can overlap the work of many
// entities. Entities skip different numbers of ticks, and so are at different ticks. They never meet, so that is harmless.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { CellTrait } from '../abi/terrain';
import { add, less, subtract, sumOfFour, unless, zero } from '../math/vector';
import { isFollowed, milestones } from '../report/milestones';
import { hasDrag } from '../rules/flight';
import * as rule from '../rules/rule';
import { IS_DEBUG } from '../store/assert';
import { fileSlot, storeAndFile } from '../store/body-sets';
import { loadGroup, loadLane, setStored, storeGroup, storeLane } from '../store/columns';
import { tally } from '../store/counters';
import { groupAt, LaneGroup } from '../store/groups';
import {
  copyLane,
  dropClearBox,
  GROUP_BYTES,
  get,
  hasClearBox,
  LANE_BYTES,
  laneIn,
  Scratch,
  set,
  setVector,
  useFrameOf,
} from '../store/lane';
import { skipTicks } from './analytic-skip';
import { checkClearBox, mayFly, renewClearBox } from './clear-box';
import { runEscapedTicks, runUntilClear, TILE_LANES } from './escapes';
import { beginExtremes, endExtremes, trackExtremes } from './extremes';
import { flyAmongSensors, isNearSensors } from './near-sensors';
import { giveNextBoxes, groupOfEntry, lanesOfEntry, listGroup } from './next-box';
import { flyInRegisters } from './register-flight';
import { Flight, flyGroup } from './vector-flight';

/** A search for ticks to skip costs about as much as flying this many. */
const SKIP_WORTH_TICKS = 8;

const TILE_GROUPS = TILE_LANES / LANES_PER_VECTOR;
const TILE = memory.data(TILE_GROUPS * GROUP_BYTES, 64);
/** The groups that have escaped lanes in this round. */
const ESCAPES = memory.data((TILE_GROUPS + 1) * 4, 16);

function laneAt(index: i32): usize {
  return laneIn(TILE, index);
}

function isActive(group: LaneGroup): v128 {
  return less(zero(), group.get(Scratch.TicksLeft));
}

function skipAll(end: usize): void {
  let skipped = zero();
  for (let address = TILE; address < end; address += GROUP_BYTES) {
    skipped = add(skipped, skipTicks(groupAt(address)));
    if (milestones.slotsEnd > 0) trackExtremes(groupAt(address));
  }
  tally(Counter.SkippedTicks, sumOfFour(skipped));
}

function flyAllInRegisters(end: usize): void {
  let flown = zero();
  for (let address = TILE; address < end; address += GROUP_BYTES) {
    flown = add(flown, flyInRegisters(groupAt(address)));
    if (milestones.slotsEnd > 0) trackExtremes(groupAt(address));
  }
  tally(Counter.RegisterTicks, sumOfFour(flown));
}

/** Returns the end of the list in ESCAPES. */
function flyAll(end: usize, drags: bool): usize {
  let listEnd = ESCAPES;
  for (let address = TILE; address < end; address += GROUP_BYTES) {
    const group = groupAt(address);
    const active = isActive(group);
    const flies = isNearSensors(group, active)
      ? flyAmongSensors(group, active)
      : flyGroup(group, active, drags, Flight.Try);
    group.set(Scratch.TicksLeft, add(group.get(Scratch.TicksLeft), flies));
    listEnd = listGroup(listEnd, group, i32x4.bitmask(unless(active, flies)));
  }
  return listEnd;
}

function runRound(end: usize, trait: CellTrait, drags: bool, isLong: bool): void {
  if (isLong && !drags) skipAll(end);
  // The least distance from a target may lie in the middle of a run.
  else if (isLong && !(milestones.slotsEnd > 0 && milestones.seeksLeastMiss)) flyAllInRegisters(end);
  const listEnd = drags ? flyAll(end, true) : flyAll(end, false);
  if (listEnd > ESCAPES) {
    giveNextBoxes<LaneGroup>(ESCAPES, listEnd, trait);
    runEscapedTicks(ESCAPES, listEnd);
  }
  if (milestones.slotsEnd > 0)
    for (let address = TILE; address < end; address += GROUP_BYTES) trackExtremes(groupAt(address));
}

function countActive(end: usize): i32 {
  let counts = zero();
  for (let address = TILE; address < end; address += GROUP_BYTES) counts = subtract(counts, isActive(groupAt(address)));
  return sumOfFour(counts);
}

function prepare(lane: usize, tick: i32, lastTick: i32): void {
  set(lane, Scratch.LastTick, min(lastTick, get(lane, Column.ExpiryTick)));
  set(lane, Scratch.TicksLeft, get(lane, Scratch.LastTick) - tick);
  if (isFollowed(lane)) beginExtremes(lane);
}

/** Marks a lane that needs a first box as one that has escaped from a box, by a move of 0. Returns whether it does. */
function asksForBox(lane: usize): bool {
  if (get(lane, Scratch.TicksLeft) === 0 || hasClearBox(lane) || get(lane, Column.Floor) !== 0 || !mayFly(lane))
    return false;
  set(lane, Column.ClearHighY, get(lane, Column.ClearLowY));
  setVector(lane, Scratch.MoveX, zero());
  set(lane, Scratch.NeedsFullRule, 0);
  return true;
}

/** Most entities without a box find one in the cache, which is quickest when many look together. The rest search. */
function giveFirstBoxes(end: usize, trait: CellTrait): void {
  let listEnd = ESCAPES;
  for (let address = TILE; address < end; address += GROUP_BYTES) {
    let asking = 0;
    for (let index = 0; index < LANES_PER_VECTOR; index++)
      asking |= i32(asksForBox(address + index * LANE_BYTES)) << index;
    listEnd = listGroup(listEnd, groupAt(address), asking);
  }
  giveNextBoxes<LaneGroup>(ESCAPES, listEnd, trait);
  for (let entry = ESCAPES; entry < listEnd; entry += 4) {
    for (let lanes = lanesOfEntry(entry); lanes !== 0; lanes &= lanes - 1) {
      const lane = groupOfEntry<usize>(entry) + ctz(lanes) * LANE_BYTES;
      useFrameOf(lane);
      dropClearBox(lane);
      renewClearBox(lane);
    }
  }
}

/** A round could do nothing for an entity that has found no box, such as a mob that walks. */
function runBoxless(count: i32): void {
  for (let index = 0; index < count; index++) {
    const lane = laneAt(index);
    if (hasClearBox(lane) || get(lane, Scratch.TicksLeft) === 0) continue;
    useFrameOf(lane);
    runUntilClear(lane);
  }
}

/** Closes an entity's stay in the tile. Returns whether it is still moving. */
function finish(lane: usize, tick: i32, lastTick: i32): bool {
  if (IS_DEBUG) checkClearBox(lane);
  tally(Counter.AwakeTicks, get(lane, Scratch.LastTick) - tick);
  if (isFollowed(lane)) endExtremes(lane);
  if (get(lane, Column.State) === State.Moving) return true;
  const isWaiting = get(lane, Column.State) === State.Waiting;
  setStored(get(lane, Scratch.Slot), Column.ChangedTick, isWaiting ? get(lane, Scratch.LastTick) + 1 : lastTick);
  return false;
}

/** Stores the entities that have had all their ticks, and fills their lanes from the end. Returns how many are left. */
function retireFinished(count: i32, tick: i32, lastTick: i32): i32 {
  for (let index = count - 1; index >= 0; index--) {
    const lane = laneAt(index);
    if (get(lane, Scratch.TicksLeft) > 0) continue;
    finish(lane, tick, lastTick);
    storeAndFile(lane);
    copyLane(laneAt(--count), lane);
    set(laneAt(count), Scratch.TicksLeft, 0);
  }
  return count;
}

function retireAll(count: i32, tick: i32, lastTick: i32): void {
  let index = 0;
  for (; index + LANES_PER_VECTOR <= count; index += LANES_PER_VECTOR) storeGroup(laneAt(index));
  for (; index < count; index++) storeLane(laneAt(index));
  for (index = 0; index < count; index++)
    if (!finish(laneAt(index), tick, lastTick)) fileSlot(get(laneAt(index), Scratch.Slot));
}

/** Advances the `count` slots that are listed at `slots`, from the end of `tick` to the end of `lastTick`. */
export function runTile(slots: usize, count: i32, tick: i32, lastTick: i32): void {
  let index = 0;
  for (; index + LANES_PER_VECTOR <= count; index += LANES_PER_VECTOR)
    loadGroup(laneAt(index), v128.load(slots + index * 4));
  for (; index < count; index++) loadLane(laneAt(index), load<i32>(slots + index * 4));
  for (; index % LANES_PER_VECTOR !== 0; index++) set(laneAt(index), Scratch.TicksLeft, 0);
  for (index = 0; index < count; index++) prepare(laneAt(index), tick, lastTick);

  const trait = rule.obstacleTrait(get(TILE, Column.Contact));
  giveFirstBoxes(laneAt(count), trait);
  runBoxless(count);
  const drags = hasDrag(TILE);
  const isLong = lastTick - tick >= SKIP_WORTH_TICKS;
  for (let active = countActive(laneAt(count)); active > 0; active = countActive(laneAt(count))) {
    // A lane that has finished only idles, so in a long step such lanes are cleared away a few at a time.
    if (isLong && 8 * active <= 7 * count) count = retireFinished(count, tick, lastTick);
    runRound(laneAt(count), trait, drags, isLong);
  }
  retireAll(count, tick, lastTick);
}
