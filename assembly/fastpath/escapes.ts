// The ticks of a tile that escaped from their clear boxes and found no next one. Most are simple bounces. They are sorted
// by the axis on which they escaped, so that each kind has a loop of its own, whose branches a processor can predict.

import { CHANGING_COLUMN_COUNT, Column, FIRST_STATE_COLUMN } from '../abi/columns.generated';
import { Counter, Invariant } from '../abi/counters';
import { Report, State } from '../abi/entity';
import { ALL_AXES, add, equal, unless, X, xOf, Y, Z, zero, zOf } from '../math/vector';
import { isFollowed, notePlace, noteTick } from '../report/milestones';
import { recordFlightBreak, wants } from '../report/records';
import { isInFloorBox } from '../rules/floor-box';
import * as rule from '../rules/rule';
import { runFullRule } from '../rules/tick';
import { assertThat, IS_DEBUG } from '../store/assert';
import { LaneBody } from '../store/bodies';
import { tally } from '../store/counters';
import { clearancesOn, LaneGroup, lacksClearBox } from '../store/groups';
import {
  copyLane,
  dropClearBox,
  GROUP_BYTES,
  get,
  getVector,
  hasClearBox,
  LANE_BYTES,
  nextTickOf,
  restoreState,
  Scratch,
  saveState,
  set,
  useFrameOf,
} from '../store/lane';
import { renewClearBox, widenClearBox } from './clear-box';
import { groupOfEntry, lanesOfEntry } from './next-box';

/** An entity's columns for free flight then fit a cache of 32 KiB, beside some terrain. */
export const TILE_LANES = 128;

/** There is a list of lanes for each axis, and then one for the ticks that need the full rule. */
const FULL_RULE = 3;
const LIST_BYTES = (TILE_LANES + 16) * 4;
const LISTS = memory.data((FULL_RULE + 1) * LIST_BYTES, 64);
const LIST_ENDS = memory.data((FULL_RULE + 1) * 4, 16);

function listOf(index: i32): usize {
  return LISTS + index * LIST_BYTES;
}

function endOf(index: i32): usize {
  return load<usize>(LIST_ENDS + index * 4);
}

/** Adds a set of a group's lanes to a list, with no branch. */
function append(end: usize, group: LaneGroup, lanes: i32): usize {
  const first = changetype<usize>(group);
  store<usize>(end, first);
  end += 4 * (lanes & 1);
  store<usize>(end, first + LANE_BYTES);
  end += 2 * (lanes & 2);
  store<usize>(end, first + 2 * LANE_BYTES);
  end += lanes & 4;
  store<usize>(end, first + 3 * LANE_BYTES);
  return end + ((lanes & 8) >> 1);
}

function escapingOn(group: LaneGroup, axis: i32): i32 {
  return i32x4.bitmask(clearancesOn(group, axis, add(group.get(Column.X + axis), group.get(Scratch.MoveX + axis))));
}

function mayBounceSimply(group: LaneGroup): i32 {
  return i32x4.bitmask(unless(equal(group.get(Scratch.NeedsFullRule), zero()), lacksClearBox(group)));
}

function sortEscapes(list: usize, listEnd: usize): void {
  let onX = listOf(X);
  let onY = listOf(Y);
  let onZ = listOf(Z);
  let others = listOf(FULL_RULE);
  for (let entry = list; entry < listEnd; entry += 4) {
    const group = groupOfEntry<LaneGroup>(entry);
    const x = escapingOn(group, X);
    const y = escapingOn(group, Y);
    const z = escapingOn(group, Z);
    const onOneAxis = lanesOfEntry(entry) & mayBounceSimply(group) & (x ^ y ^ z) & ~(x & y);
    onX = append(onX, group, onOneAxis & x);
    onY = append(onY, group, onOneAxis & y);
    onZ = append(onZ, group, onOneAxis & z);
    others = append(others, group, lanesOfEntry(entry) ^ onOneAxis);
  }
  v128.store(LIST_ENDS, i32x4(i32(onX), i32(onY), i32(onZ), i32(others)));
}

const CHECKED_LANE = memory.data(GROUP_BYTES, 16);

/** For the debug build: so many ticks of the full rule, from the state saved in `lane`, must end where the lane is now. */
function checkAgainstRule(lane: usize, ticks: i32): void {
  copyLane(lane, CHECKED_LANE);
  restoreState(CHECKED_LANE, lane);
  set(CHECKED_LANE, Column.Reports, get(lane, Column.Reports) & Report.IgnoresFluids);
  dropClearBox(CHECKED_LANE);
  for (let done = 0; done < ticks; done++) {
    saveState(CHECKED_LANE);
    rule.runTick(CHECKED_LANE, nextTickOf(lane) + done);
  }
  for (let column = FIRST_STATE_COLUMN; column < CHANGING_COLUMN_COUNT; column++)
    assertThat(get(lane, column) === get(CHECKED_LANE, column), Invariant.ShortPathEqualsRule, get(lane, Scratch.Slot));
}

function tryBounce(lane: usize, axis: i32): bool {
  useFrameOf(lane);
  const isChecked = wants(lane, Report.Flights);
  if (IS_DEBUG || isChecked) saveState(lane);
  if (!rule.bounceSimply(lane, axis)) return false;
  if (IS_DEBUG) checkAgainstRule(lane, 1);
  if (isChecked) recordFlightBreak(lane, nextTickOf(lane), nextTickOf(lane));
  if (isFollowed(lane)) noteTick(lane, nextTickOf(lane), true);
  set(lane, Scratch.TicksLeft, get(lane, Scratch.TicksLeft) - 1);
  return true;
}

function bounceAll(axis: i32): void {
  for (let entry = listOf(axis), end = endOf(axis); entry < end; entry += 4) {
    useFrameOf(load<usize>(entry));
    rule.probeBounce(load<usize>(entry), axis);
  }
  let others = endOf(FULL_RULE);
  for (let entry = listOf(axis), end = endOf(axis); entry < end; entry += 4) {
    const lane = load<usize>(entry);
    store<usize>(others, lane);
    others += 4 * i32(!tryBounce(lane, axis));
  }
  tally(Counter.SimpleBounces, (endOf(axis) - listOf(axis) - (others - endOf(FULL_RULE))) / 4);
  store<usize>(LIST_ENDS + FULL_RULE * 4, others);
}

// Each of these is compiled with its axis as a constant.

function bounceOnX(): void {
  bounceAll(X);
}

function bounceOnY(): void {
  bounceAll(Y);
}

function bounceOnZ(): void {
  bounceAll(Z);
}

/** Lets the entity slide or float for as long as it can. Returns whether it has run any ticks. */
function slideOn(lane: usize): bool {
  const isChecked = wants(lane, Report.Flights);
  if (IS_DEBUG || isChecked) saveState(lane);
  const ticks = rule.slide(lane, nextTickOf(lane), get(lane, Scratch.TicksLeft));
  if (IS_DEBUG) checkAgainstRule(lane, ticks);
  if (isChecked && ticks > 0) recordFlightBreak(lane, nextTickOf(lane), nextTickOf(lane) + ticks - 1);
  set(lane, Scratch.TicksLeft, get(lane, Scratch.TicksLeft) - ticks);
  tally(Counter.SlideTicks, ticks);
  return ticks > 0;
}

/** Whether the entity's next move would leave its floor box. The floor may well go on. */
function leavesFloorBox(lane: usize): bool {
  const end = add(getVector(lane, Column.X), getVector(lane, Column.VelocityX));
  return get(lane, Column.Floor) !== 0 && !isInFloorBox(changetype<LaneBody>(lane), xOf(end), zOf(end));
}

function tickByFullRule(lane: usize): void {
  const tick = nextTickOf(lane);
  const isSupported = (runFullRule(lane, tick) & ALL_AXES) !== 0;
  const state = get(lane, Column.State);
  set(lane, Scratch.TicksLeft, get(lane, Scratch.TicksLeft) - 1);
  if (state !== State.Moving || isSupported || get(lane, Column.Floor) !== 0) dropClearBox(lane);
  if (state !== State.Moving) {
    set(lane, Scratch.LastTick, state === State.Waiting ? tick - 1 : tick);
    set(lane, Scratch.TicksLeft, 0);
  } else if (isSupported) {
    rule.findFloorBox(lane);
  } else {
    renewClearBox(lane);
  }
}

/** Runs at least one tick, and goes on while the entity has no clear box, as a round could do nothing for it then. */
export function runUntilClear(lane: usize): void {
  do {
    const hasSlid = slideOn(lane) || (leavesFloorBox(lane) && rule.findFloorBox(lane) && slideOn(lane));
    if (!hasSlid) tickByFullRule(lane);
    if (isFollowed(lane)) notePlace(get(lane, Scratch.Slot), getVector(lane, Column.X));
  } while (get(lane, Scratch.TicksLeft) > 0 && !hasClearBox(lane));
}

/** Runs at least one tick for each lane in a list of groups, or gives it a box in which its next try succeeds. */
export function runEscapedTicks(list: usize, listEnd: usize): void {
  sortEscapes(list, listEnd);
  bounceOnX();
  bounceOnY();
  bounceOnZ();
  for (let entry = listOf(FULL_RULE); entry < endOf(FULL_RULE); entry += 4) {
    useFrameOf(load<usize>(entry));
    if (!widenClearBox(load<usize>(entry))) runUntilClear(load<usize>(entry));
  }
}
