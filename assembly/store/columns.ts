// The entity store is a column of int32 for each field, indexed by slot. The host sees the columns as bitecs components.
// After them comes one more column's worth of memory, in which store/body-sets.ts keeps its sets.

import { CHANGING_COLUMN_COUNT, Column, LANE_COLUMN_COUNT } from '../abi/columns.generated';
import { Attachment, LANES_PER_VECTOR, State } from '../abi/entity';
import {
  add,
  both,
  either,
  equal,
  laneOf,
  less,
  negative,
  splat,
  subtract,
  unless,
  vector,
  xOf,
  yOf,
  zero,
  zOf,
} from '../math/vector';
import { useFrame } from './frame';
import { groupAt } from './groups';
import { get, LANE_BYTES, Scratch, set, useFrameOf } from './lane';

const COLUMN_STARTS = memory.data((Column.Count + 2) * 4, 16);

export function useColumns(address: usize, capacity: i32): void {
  for (let column = 0; column <= Column.Count; column++)
    store<usize>(COLUMN_STARTS + column * 4, address + usize(column) * usize(capacity) * 4);
  store<i32>(COLUMN_STARTS + (Column.Count + 1) * 4, capacity);
}

export function storeCapacity(): i32 {
  return load<i32>(COLUMN_STARTS + (Column.Count + 1) * 4);
}

export function cellAddress(slot: i32, column: i32): usize {
  return load<usize>(COLUMN_STARTS + column * 4) + slot * 4;
}

export function stored(slot: i32, column: i32): i32 {
  return load<i32>(cellAddress(slot, column));
}

/** For a column that lanes do not hold. */
export function coldOf(lane: usize, column: i32): i32 {
  return stored(get(lane, Scratch.Slot), column);
}

export function isDelayed(slot: i32): bool {
  return (stored(slot, Column.Attached) & Attachment.Delayed) !== 0;
}

/** All ones for those of four slots whose entities wait for the end of a delay. */
export function areDelayed(firstSlot: i32): v128 {
  return negative(i32x4.shl(storedFour(firstSlot, Column.Attached), clz(Attachment.Delayed)));
}

export function storedVector(slot: i32, columnX: i32): v128 {
  return vector(stored(slot, columnX), stored(slot, columnX + 1), stored(slot, columnX + 2));
}

export function storedFour(firstSlot: i32, column: i32): v128 {
  return v128.load(cellAddress(firstSlot, column));
}

export function setStored(slot: i32, column: i32, value: i32): void {
  store<i32>(cellAddress(slot, column), value);
}

export function setStoredVector(slot: i32, columnX: i32, value: v128): void {
  setStored(slot, columnX, xOf(value));
  setStored(slot, columnX + 1, yOf(value));
  setStored(slot, columnX + 2, zOf(value));
}

export function setStoredFour(firstSlot: i32, column: i32, values: v128): void {
  v128.store(cellAddress(firstSlot, column), values);
}

/** The low corner of a slot's AABB, if the entity were at `position`. */
export function bodyLowAt(slot: i32, position: v128): v128 {
  const halfWidth = stored(slot, Column.HalfWidth);
  return subtract(position, vector(halfWidth, 0, halfWidth));
}

export function bodyHighAt(slot: i32, position: v128): v128 {
  const halfWidth = stored(slot, Column.HalfWidth);
  return add(position, vector(halfWidth, stored(slot, Column.Height), halfWidth));
}

/** All ones for those of four slots that hold an entity whose state comes before `end`. */
export function statesBefore(firstSlot: i32, end: State): v128 {
  const states = storedFour(firstSlot, Column.State);
  return both(less(splat(State.Vacant), states), less(states, splat(end)));
}

export function useFrameAt(slot: i32): void {
  useFrame(stored(slot, Column.Anchor));
}

export function loadLane(lane: usize, slot: i32): void {
  for (let column = 0; column < LANE_COLUMN_COUNT; column++) set(lane, column, stored(slot, column));
  set(lane, Scratch.Slot, slot);
  useFrameOf(lane);
}

/** If the entity's state has changed, `fileSlot` must follow. */
export function storeLane(lane: usize): void {
  const slot = get(lane, Scratch.Slot);
  for (let column = 0; column < CHANGING_COLUMN_COUNT; column++) setStored(slot, column, get(lane, column));
}

export function slotsFrom(firstSlot: i32): v128 {
  return add(splat(firstSlot), i32x4(0, 1, 2, 3));
}

function areNeighbours(slots: v128): bool {
  return i32x4.all_true(equal(slots, slotsFrom(xOf(slots))));
}

/** Fills four lanes. Neighbouring slots are copied a vector at a time. */
export function loadGroup(group: usize, slots: v128): void {
  if (areNeighbours(slots)) {
    for (let column = 0; column < LANE_COLUMN_COUNT; column++)
      groupAt(group).set(column, storedFour(xOf(slots), column));
    groupAt(group).set(Scratch.Slot, slots);
  } else {
    for (let index = 0; index < LANES_PER_VECTOR; index++) loadLane(group + index * LANE_BYTES, laneOf(slots, index));
  }
}

export function storeGroup(group: usize): void {
  const slots = groupAt(group).get(Scratch.Slot);
  if (areNeighbours(slots)) {
    for (let column = 0; column < CHANGING_COLUMN_COUNT; column++)
      setStoredFour(xOf(slots), column, groupAt(group).get(column));
  } else {
    for (let index = 0; index < LANES_PER_VECTOR; index++) storeLane(group + index * LANE_BYTES);
  }
}

/** All ones for those of four slots that the solver of pairs has nothing to do with. A point is one, even if it collides. */
export function areFreeBodies(firstSlot: i32): v128 {
  return either(
    equal(storedFour(firstSlot, Column.Layers), zero()),
    equal(storedFour(firstSlot, Column.HalfWidth), zero()),
  );
}

export function areCollidingPoints(firstSlot: i32): v128 {
  return unless(
    equal(storedFour(firstSlot, Column.HalfWidth), zero()),
    equal(storedFour(firstSlot, Column.Layers), zero()),
  );
}
