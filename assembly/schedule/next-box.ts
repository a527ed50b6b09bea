// Most entities that leave a clear box only fly on into more air. Where the cache has a box that holds
// both ends of the tick, the tick stands and the entity takes that box. Four at a time, with no branch,
// and in three steps, each run over all groups in turn, so that their waits for memory overlap.
import {
  get,
  getFour,
  getVector,
  hasClearBox,
  highCornerOffset,
  isInClearBox,
  LANE_BYTES,
  lowCornerOffset,
  Scratch,
  set,
  setFour,
} from '../base/lane';
import {
  add,
  choose,
  either,
  greatest,
  highOfMove,
  isWithin,
  least,
  less,
  lowOfMove,
  splat,
  subtract,
  X,
  Y,
  Z,
  zero,
} from '../base/vector';
import { Column } from '../contract/entity';
import { UNITS_PER_BLOCK } from '../contract/units';
import { laneCrossesSensor } from '../rules/sensing';
import { highOfBox, indicesInPage, lowOfBox, notedBox, pagesAt } from '../terrain/box-cache';
import { cellsOf } from '../terrain/cells';
import { isFree } from '../terrain/free-space';
import { lacksClearBox, renewClearBox } from './clear-box';
import { cruisedMoves, hasDrag, rememberStarts } from './cruise';

export function extentBelow(group: usize, axis: i32): v128 {
  return axis === Y ? zero() : getFour(group, Column.HalfWidth);
}

export function extentAbove(group: usize, axis: i32): v128 {
  return getFour(group, axis === Y ? Column.Height : Column.HalfWidth);
}

function leadingCells(group: usize, axis: i32): v128 {
  const end = getFour(group, Column.X + axis);
  const goesBack = less(end, getFour(group, Scratch.PreviousX + axis));
  return cellsOf(choose(goesBack, subtract(end, extentBelow(group, axis)), add(end, extentAbove(group, axis))));
}

export function findNextCells(group: usize, kind: i32): void {
  rememberStarts(group, kind);
  const x = leadingCells(group, X);
  const y = leadingCells(group, Y);
  const z = leadingCells(group, Z);
  setFour(group, Scratch.NextPage, pagesAt(x, y, z));
  setFour(group, Scratch.NextBox, indicesInPage(x, y, z));
}

function findNextBox(lane: usize): void {
  set(lane, Scratch.NextBox, i32(notedBox(get(lane, Scratch.NextPage), get(lane, Scratch.NextBox))));
}

export function findNextBoxes(group: usize): void {
  findNextBox(group);
  findNextBox(group + LANE_BYTES);
  findNextBox(group + 2 * LANE_BYTES);
  findNextBox(group + 3 * LANE_BYTES);
}

/** The component on `axis` of each of four vectors. */
function across(a: v128, b: v128, c: v128, d: v128, axis: i32): v128 {
  if (axis === Z)
    return v128.shuffle<u64>(v128.shuffle<u32>(a, b, 2, 6, 3, 7), v128.shuffle<u32>(c, d, 2, 6, 3, 7), 0, 2);
  const ab = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const cd = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
  return axis === X ? v128.shuffle<u64>(ab, cd, 0, 2) : v128.shuffle<u64>(ab, cd, 1, 3);
}

function nextBox(group: usize, index: i32): usize {
  return get(group + index * LANE_BYTES, Scratch.NextBox);
}

/** These two make clear boxes from the free ones, as clear-box.ts does for one entity. */
function nextLows(group: usize, axis: i32): v128 {
  const free = across(
    lowOfBox(nextBox(group, 0)),
    lowOfBox(nextBox(group, 1)),
    lowOfBox(nextBox(group, 2)),
    lowOfBox(nextBox(group, 3)),
    axis,
  );
  return add(free, add(extentBelow(group, axis), splat(1)));
}

function nextHighs(group: usize, axis: i32): v128 {
  const free = across(
    highOfBox(nextBox(group, 0)),
    highOfBox(nextBox(group, 1)),
    highOfBox(nextBox(group, 2)),
    highOfBox(nextBox(group, 3)),
    axis,
  );
  return subtract(free, add(extentAbove(group, axis), splat(1)));
}

function misses(group: usize, axis: i32, low: v128, high: v128): v128 {
  const start = getFour(group, Scratch.PreviousX + axis);
  const end = getFour(group, Column.X + axis);
  return either(less(least(start, end), low), less(high, greatest(start, end)));
}

function commit(group: usize, axis: i32, keepsOld: v128, low: v128, high: v128): void {
  setFour(group, Column.ClearLowX + axis, choose(keepsOld, getFour(group, Column.ClearLowX + axis), low));
  setFour(group, Column.ClearHighX + axis, choose(keepsOld, getFour(group, Column.ClearHighX + axis), high));
}

/** Of the lanes that have left their boxes, returns those that find no next one. */
export function takeNextBoxes(group: usize, kind: i32, leavers: i32): i32 {
  const lowX = nextLows(group, X);
  const lowY = nextLows(group, Y);
  const lowZ = nextLows(group, Z);
  const highX = nextHighs(group, X);
  const highY = nextHighs(group, Y);
  const highZ = nextHighs(group, Z);
  let refused = either(misses(group, X, lowX, highX), misses(group, Y, lowY, highY));
  refused = either(either(refused, misses(group, Z, lowZ, highZ)), lacksClearBox(group));
  if (hasDrag(kind)) refused = either(refused, getFour(group, Scratch.NeedsExactTick));
  commit(group, X, refused, lowX, highX);
  commit(group, Y, refused, lowY, highY);
  commit(group, Z, refused, lowZ, highZ);
  return leavers & i32x4.bitmask(refused);
}

/** For one that `takeNextBoxes` has refused: whether its tick is free flight all the same, as past the edge of a box. */
export function passesThroughAir(lane: usize, kind: i32): bool {
  if (!hasClearBox(lane) || isInClearBox(lane) || (hasDrag(kind) && get(lane, Scratch.NeedsExactTick) !== 0))
    return false;
  const start = getVector(lane, Scratch.PreviousX);
  const move = cruisedMoves(lane);
  const low = add(lowOfMove(start, move), subtract(lowCornerOffset(lane), splat(1)));
  const high = add(highOfMove(start, move), add(highCornerOffset(lane), splat(1)));
  if (!isWithin(move, UNITS_PER_BLOCK) || !isFree(low, high) || laneCrossesSensor(lane, start, move)) return false;
  renewClearBox(lane);
  return true;
}
