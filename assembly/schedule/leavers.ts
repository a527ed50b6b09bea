// The ticks that left their clear boxes and found no next one. Most are plain bounces. They are sorted by the axis
// on which they left, so that each kind has a loop of its own, whose branches a processor can foresee.
import { ALL_LANES, get, getFour, LANE_BYTES, Scratch, set, tickOfRound } from '../base/lane';
import { LANE_LIST_BYTES, LANE_LISTS, LEAVING_GROUPS } from '../base/memory';
import { X, Y, Z } from '../base/vector';
import { Column, State } from '../contract/entity';
import { hasBorders, pause, wouldReachBorder } from '../rules/border';
import { restoreMotion, runExactTick } from '../rules/tick';
import { clearancesOn, dropClearBox, renewClearBox } from './clear-box';
import { rememberMotion } from './cruise';
import { passesThroughAir } from './next-box';
import { mayBouncePlainly, takePlainBounce } from './plain-bounce';
import { slide } from './slide';

/** After the list for each axis comes that for all other ticks. */
const OTHERS = 3;

function listOf(index: i32): usize {
  return LANE_LISTS + index * LANE_LIST_BYTES;
}

/** The ends of the lists. */
let endOnX: usize = 0;
let endOnY: usize = 0;
let endOnZ: usize = 0;
let endOfOthers: usize = 0;

/** Has no branch. */
function append(end: usize, group: usize, lanes: i32): usize {
  store<usize>(end, group);
  end += 4 * (lanes & 1);
  store<usize>(end, group + LANE_BYTES);
  end += 2 * (lanes & 2);
  store<usize>(end, group + 2 * LANE_BYTES);
  end += lanes & 4;
  store<usize>(end, group + 3 * LANE_BYTES);
  return end + ((lanes & 8) >> 1);
}

function leavingOn(group: usize, axis: i32): i32 {
  return i32x4.bitmask(clearancesOn(group, axis, getFour(group, Column.X + axis)));
}

function sortLeavers(kind: i32, listEnd: usize, lanesEnd: usize): void {
  let onX = listOf(X);
  let onY = listOf(Y);
  let onZ = listOf(Z);
  let others = listOf(OTHERS);
  for (let entry = LEAVING_GROUPS; entry < listEnd; entry += 4) {
    const group = load<usize>(entry) & ~ALL_LANES;
    const inUse = (1 << min(i32(lanesEnd - group) / LANE_BYTES, 4)) - 1;
    const lanes = load<i32>(entry) & inUse;
    const plain = lanes & mayBouncePlainly(group, kind);
    const x = leavingOn(group, X);
    const y = leavingOn(group, Y);
    const z = leavingOn(group, Z);
    const onOneAxis = plain & (x ^ y ^ z) & ~(x & y);
    onX = append(onX, group, onOneAxis & x);
    onY = append(onY, group, onOneAxis & y);
    onZ = append(onZ, group, onOneAxis & z);
    others = append(others, group, lanes ^ onOneAxis);
  }
  endOnX = onX;
  endOnY = onY;
  endOnZ = onZ;
  endOfOthers = others;
}

function bounceAll(kind: i32, axis: i32, end: usize, round: i32): void {
  let others = endOfOthers;
  for (let entry = listOf(axis); entry < end; entry += 4) {
    const lane = load<usize>(entry);
    store<usize>(others, lane);
    others += 4 * i32(!takePlainBounce(lane, kind, axis, round));
  }
  endOfOthers = others;
}

function bounceOnX(kind: i32, round: i32): void {
  bounceAll(kind, X, endOnX, round);
}

function bounceOnY(kind: i32, round: i32): void {
  bounceAll(kind, Y, endOnY, round);
}

function bounceOnZ(kind: i32, round: i32): void {
  bounceAll(kind, Z, endOnZ, round);
}

function stayOnSupport(lane: usize, round: i32): void {
  dropClearBox(lane);
  slide(lane, round);
}

/** It leaves the tile after this round. */
function stopAfter(lane: usize, round: i32, tick: i32): void {
  set(lane, Scratch.LastRound, round);
  set(lane, Scratch.LastTick, tick);
}

function takeTickAgain(lane: usize, kind: i32, round: i32): void {
  const tick = tickOfRound(lane, round);
  rememberMotion(lane, kind);
  restoreMotion(lane);
  if (hasBorders() && wouldReachBorder(lane)) {
    pause(lane, tick - 1);
    stopAfter(lane, round, tick - 1);
    return;
  }
  const isSupported = runExactTick(lane, tick);
  if (get(lane, Column.State) !== State.Moving) {
    // It may have stopped outside its box, and edits are matched against that box.
    dropClearBox(lane);
    stopAfter(lane, round, tick);
  } else if (isSupported) stayOnSupport(lane, round);
  else renewClearBox(lane);
}

function settleOthers(kind: i32, round: i32): void {
  for (let entry = listOf(OTHERS); entry < endOfOthers; entry += 4) {
    const lane = load<usize>(entry);
    if (!passesThroughAir(lane, kind)) takeTickAgain(lane, kind, round);
  }
}

/** For the lanes before `lanesEnd` in LEAVING_GROUPS, whose Previous columns hold where they started the tick. */
export function settleLeavers(kind: i32, listEnd: usize, lanesEnd: usize, round: i32): void {
  if (listEnd === LEAVING_GROUPS) return;
  sortLeavers(kind, listEnd, lanesEnd);
  bounceOnX(kind, round);
  bounceOnY(kind, round);
  bounceOnZ(kind, round);
  settleOthers(kind, round);
}
