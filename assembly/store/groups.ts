// Vector code works on a group of four entities, and reads each column as one vector. A group is either four lanes, or
// four neighbouring slots where they lie in the store. Code that is generic over `Group` serves both.

import { Column } from '../abi/columns.generated';
import { add, choose, either, less, splat, subtract, unless, X, Y, Z, zero } from '../math/vector';
import { AabbIndex } from './aabb-index';
import { setStoredFour, slotsFrom, storedFour } from './columns';
import { coarseOn } from './frame';
import { Scratch, VECTOR_BYTES } from './lane';

@unmanaged
export class LaneGroup {
  get(column: i32): v128 {
    return v128.load(changetype<usize>(this) + column * VECTOR_BYTES);
  }

  set(column: i32, values: v128): void {
    v128.store(changetype<usize>(this) + column * VECTOR_BYTES, values);
  }

  /** The address of a scratch column's four values. */
  addressOf(column: Scratch): usize {
    return changetype<usize>(this) + column * VECTOR_BYTES;
  }
}

export function groupAt(address: usize): LaneGroup {
  return changetype<LaneGroup>(address);
}

export const STORED_GROUP_BYTES = (Scratch.ContactX - Scratch.Slot) * VECTOR_BYTES;

/** It holds only the scratch columns itself. */
@unmanaged
export class StoredGroup {
  firstSlot: i32;
  /** The lanes that wait for a second try at their tick. */
  retried: i32;

  get(column: i32): v128 {
    if (column === Scratch.Slot) return slotsFrom(this.firstSlot);
    return column < Scratch.Slot ? storedFour(this.firstSlot, column) : v128.load(this.addressOf(column));
  }

  set(column: i32, values: v128): void {
    if (column < Scratch.Slot) setStoredFour(this.firstSlot, column, values);
    else v128.store(this.addressOf(column), values);
  }

  addressOf(column: Scratch): usize {
    return changetype<usize>(this) + (column - Scratch.Slot) * VECTOR_BYTES;
  }
}

const spareGroup = changetype<StoredGroup>(memory.data(STORED_GROUP_BYTES, 16));

/** The result is valid until the next call. */
export function storedGroupAt(firstSlot: i32): StoredGroup {
  spareGroup.firstSlot = firstSlot;
  return spareGroup;
}

/** How far four bodies reach below their positions on an axis. */
export function extentBelow<Group>(group: Group, axis: i32): v128 {
  return axis === Y ? zero() : group.get(Column.HalfWidth);
}

export function extentAbove<Group>(group: Group, axis: i32): v128 {
  return group.get(axis === Y ? Column.Height : Column.HalfWidth);
}

/** All ones in the lanes that have no clear box. */
export function lacksClearBox<Group>(group: Group): v128 {
  return less(group.get(Column.ClearHighY), group.get(Column.ClearLowY));
}

/** Negative in the lanes whose clear boxes do not hold these coordinates on `axis`. */
export function clearancesOn<Group>(group: Group, axis: i32, coordinates: v128): v128 {
  const aboveLow = subtract(coordinates, group.get(Column.ClearLowX + axis));
  return either(aboveLow, subtract(group.get(Column.ClearHighX + axis), coordinates));
}

/** Those of the `lanes` whose bodies may touch a box of `index` while their positions are between these ends. */
export function bodiesNear<Group>(
  index: AabbIndex,
  group: Group,
  lanes: i32,
  lowX: v128,
  lowY: v128,
  lowZ: v128,
  highX: v128,
  highY: v128,
  highZ: v128,
): i32 {
  const anchors = group.get(Column.Anchor);
  return index.lanesNear(
    lanes,
    coarseOn(X, subtract(lowX, extentBelow(group, X)), anchors),
    coarseOn(Y, lowY, anchors),
    coarseOn(Z, subtract(lowZ, extentBelow(group, Z)), anchors),
    coarseOn(X, add(highX, extentAbove(group, X)), anchors),
    coarseOn(Y, add(highY, extentAbove(group, Y)), anchors),
    coarseOn(Z, add(highZ, extentAbove(group, Z)), anchors),
  );
}

/** The same for bodies where they are now. */
export function positionsNear<Group>(index: AabbIndex, group: Group, lanes: i32): i32 {
  const x = group.get(Column.X);
  const y = group.get(Column.Y);
  const z = group.get(Column.Z);
  return bodiesNear(index, group, lanes, x, y, z, x, y, z);
}

/** All ones in the lanes that have a floor box. */
export function hasFloorBox<Group>(group: Group): v128 {
  return less(zero(), group.get(Column.Floor));
}

/** One end of four boxes with a unit to spare, or the position where `isBoxless`. `outward` is -1 or 1. */
function boxEnds<Group>(group: Group, isBoxless: v128, axis: i32, outward: i32): v128 {
  const ends = group.get((outward < 0 ? Column.ClearLowX : Column.ClearHighX) + axis);
  const hasNoEnd = axis === Y ? isBoxless : unless(isBoxless, hasFloorBox(group));
  return choose(hasNoEnd, group.get(Column.X + axis), add(ends, splat(outward)));
}

/** The same for bodies anywhere in their floor boxes, and in their clear boxes unless `isBoxless`. */
export function boxesNear<Group>(index: AabbIndex, group: Group, lanes: i32, isBoxless: v128): i32 {
  return bodiesNear(
    index,
    group,
    lanes,
    boxEnds(group, isBoxless, X, -1),
    boxEnds(group, isBoxless, Y, -1),
    boxEnds(group, isBoxless, Z, -1),
    boxEnds(group, isBoxless, X, 1),
    boxEnds(group, isBoxless, Y, 1),
    boxEnds(group, isBoxless, Z, 1),
  );
}
