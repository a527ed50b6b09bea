// Most entities that escape from a clear box only fly on into more air. If the cache has a box that holds both ends of
// the tick, the entity takes that box, and its next try succeeds. This works on four entities at a time, with no branch.
// It has three stages, and each runs over all groups in turn, so that their waits for memory overlap.

import { Column } from '../abi/columns.generated';
import { CellTrait } from '../abi/terrain';
import { highOfMove, lowOfMove } from '../math/aabb';
import {
  add,
  both,
  choose,
  either,
  equal,
  lanesIn,
  less,
  negative,
  splat,
  subtract,
  unless,
  X,
  Y,
  Z,
} from '../math/vector';
import { extentAbove, extentBelow, lacksClearBox } from '../store/groups';
import { ALL_LANES, LANE_BYTES, Scratch, VECTOR_BYTES } from '../store/lane';
import { cacheFor, indicesInPage, notedBox, pagesAt } from '../terrain/box-cache';
import { cellsOf } from '../terrain/cells';
import { hasSensors } from '../terrain/sensors';
import { markNearSensors } from './near-sensors';

/** An entry of a list of groups is a group's address, with a set of its lanes in the low bits. */
export function groupOfEntry<Group>(entry: usize): Group {
  return changetype<Group>(load<usize>(entry) & ~ALL_LANES);
}

export function lanesOfEntry(entry: usize): i32 {
  return load<i32>(entry) & ALL_LANES;
}

/** Adds an entry unless the set is empty, with no branch. Returns the list's new end. */
export function listGroup<Group>(listEnd: usize, group: Group, lanes: i32): usize {
  store<usize>(listEnd, changetype<usize>(group) | lanes);
  return listEnd + 4 * i32(lanes !== 0);
}

function leadingCells<Group>(group: Group, axis: i32): v128 {
  const move = group.get(Scratch.MoveX + axis);
  const end = add(group.get(Column.X + axis), move);
  return cellsOf(choose(negative(move), subtract(end, extentBelow(group, axis)), add(end, extentAbove(group, axis))));
}

function findNextCells<Group>(group: Group, cache: usize): void {
  const x = leadingCells(group, X);
  const y = leadingCells(group, Y);
  const z = leadingCells(group, Z);
  group.set(Scratch.NextPage, pagesAt(cache, x, y, z, group.get(Column.Anchor)));
  group.set(Scratch.NextBox, indicesInPage(x, y, z));
}

function nextBox<Group>(group: Group, index: i32): usize {
  return load<usize>(group.addressOf(Scratch.NextBox) + index * LANE_BYTES);
}

function findNextBox<Group>(group: Group, index: i32): void {
  const page = load<usize>(group.addressOf(Scratch.NextPage) + index * LANE_BYTES);
  store<usize>(group.addressOf(Scratch.NextBox) + index * LANE_BYTES, notedBox(page, i32(nextBox(group, index))));
}

/** The coordinate on `axis` of one corner of each of the four next boxes. `corner` is that corner's offset in a box. After z comes the anchor. */
function nextCorners<Group>(group: Group, corner: usize, axis: i32): v128 {
  const a = v128.load(nextBox(group, 0) + corner);
  const b = v128.load(nextBox(group, 1) + corner);
  const c = v128.load(nextBox(group, 2) + corner);
  const d = v128.load(nextBox(group, 3) + corner);
  if (axis >= Z) {
    const farAb = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
    const farCd = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
    return axis === Z ? v128.shuffle<u64>(farAb, farCd, 0, 2) : v128.shuffle<u64>(farAb, farCd, 1, 3);
  }
  const ab = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const cd = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
  return axis === X ? v128.shuffle<u64>(ab, cd, 0, 2) : v128.shuffle<u64>(ab, cd, 1, 3);
}

/** These two make clear boxes from the free boxes, as clear-box.ts does for one entity. */
function nextLows<Group>(group: Group, axis: i32): v128 {
  return add(nextCorners(group, 0, axis), add(extentBelow(group, axis), splat(1)));
}

function nextHighs<Group>(group: Group, axis: i32): v128 {
  return subtract(nextCorners(group, VECTOR_BYTES, axis), add(extentAbove(group, axis), splat(1)));
}

function misses<Group>(group: Group, axis: i32, low: v128, high: v128): v128 {
  const start = group.get(Column.X + axis);
  const move = group.get(Scratch.MoveX + axis);
  return either(less(lowOfMove(start, move), low), less(high, highOfMove(start, move)));
}

function replaceBoxes<Group>(group: Group, axis: i32, takes: v128, low: v128, high: v128): void {
  group.set(Column.ClearLowX + axis, choose(takes, low, group.get(Column.ClearLowX + axis)));
  group.set(Column.ClearHighX + axis, choose(takes, high, group.get(Column.ClearHighX + axis)));
}

/** Returns those of the `escaped` lanes that find no next box. */
function takeNextBoxes<Group>(group: Group, escaped: i32): i32 {
  const lowX = nextLows(group, X);
  const lowY = nextLows(group, Y);
  const lowZ = nextLows(group, Z);
  const highX = nextHighs(group, X);
  const highY = nextHighs(group, Y);
  const highZ = nextHighs(group, Z);
  const missed = either(
    either(misses(group, X, lowX, highX), misses(group, Y, lowY, highY)),
    misses(group, Z, lowZ, highZ),
  );
  const takes = unless(
    both(lanesIn(escaped), equal(nextCorners(group, VECTOR_BYTES, Z + 1), group.get(Column.Anchor))),
    either(missed, either(lacksClearBox(group), group.get(Scratch.NeedsFullRule))),
  );
  replaceBoxes(group, X, takes, lowX, highX);
  replaceBoxes(group, Y, takes, lowY, highY);
  replaceBoxes(group, Z, takes, lowZ, highZ);
  return escaped & ~i32x4.bitmask(takes);
}

/** Gives next boxes to the escaped lanes of a list of groups, and strikes from each entry the lanes that got one. */
export function giveNextBoxes<Group>(list: usize, listEnd: usize, trait: CellTrait): void {
  if (list === listEnd) return;
  const cache = cacheFor(trait);
  for (let entry = list; entry < listEnd; entry += 4) findNextCells(groupOfEntry<Group>(entry), cache);
  for (let entry = list; entry < listEnd; entry += 4) {
    const group = groupOfEntry<Group>(entry);
    findNextBox(group, 0);
    findNextBox(group, 1);
    findNextBox(group, 2);
    findNextBox(group, 3);
  }
  for (let entry = list; entry < listEnd; entry += 4) {
    const group = groupOfEntry<Group>(entry);
    const escaped = lanesOfEntry(entry);
    listGroup(entry, group, takeNextBoxes(group, escaped));
    if (hasSensors() && lanesOfEntry(entry) !== escaped) markNearSensors(group, escaped ^ lanesOfEntry(entry));
  }
}
