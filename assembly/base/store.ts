// The entity store: the columns that the host sees as bitecs components, and the way to and from lanes.

import { CHANGING_COLUMN_COUNT, Column, LANE_COLUMN_COUNT, LANES_PER_VECTOR, State } from '../contract/entity';
import { get, getFour, Scratch, set, setFour } from './lane';
import { COLUMN_STARTS } from './memory';
import { add, both, less, splat, subtract, vector, xOf, Y, yOf, zOf } from './vector';

export function useStore(address: usize, bytesPerColumn: usize): void {
  for (let column = 0; column < Column.Count; column++)
    store<usize>(COLUMN_STARTS + column * 4, address + usize(column) * bytesPerColumn);
}

function addressOf(slot: i32, column: i32): usize {
  return load<usize>(COLUMN_STARTS + column * 4) + slot * 4;
}

export function stored(slot: i32, column: i32): i32 {
  return load<i32>(addressOf(slot, column));
}

export function storedVector(slot: i32, columnX: i32): v128 {
  return vector(stored(slot, columnX), stored(slot, columnX + 1), stored(slot, columnX + 2));
}

export function storedFour(firstSlot: i32, column: i32): v128 {
  return v128.load(addressOf(firstSlot, column));
}

export function setStored(slot: i32, column: i32, value: i32): void {
  store<i32>(addressOf(slot, column), value);
}

export function setStoredVector(slot: i32, columnX: i32, value: v128): void {
  setStored(slot, columnX, xOf(value));
  setStored(slot, columnX + 1, yOf(value));
  setStored(slot, columnX + 2, zOf(value));
}

export function setStoredFour(firstSlot: i32, column: i32, values: v128): void {
  v128.store(addressOf(firstSlot, column), values);
}

/** The low corner of a slot's body, were it at `position`. */
export function bodyLowAt(slot: i32, position: v128): v128 {
  const halfWidth = stored(slot, Column.HalfWidth);
  return subtract(position, vector(halfWidth, 0, halfWidth));
}

export function bodyHighAt(slot: i32, position: v128): v128 {
  const halfWidth = stored(slot, Column.HalfWidth);
  return add(position, vector(halfWidth, stored(slot, Column.Height), halfWidth));
}

/** On one axis, the low ends of four slots' bodies, were they at `positions`. */
export function bodyLowsAt(firstSlot: i32, axis: i32, positions: v128): v128 {
  return axis === Y ? positions : subtract(positions, storedFour(firstSlot, Column.HalfWidth));
}

export function bodyHighsAt(firstSlot: i32, axis: i32, positions: v128): v128 {
  return add(positions, storedFour(firstSlot, axis === Y ? Column.Height : Column.HalfWidth));
}

/** All ones for those of four slots that hold an entity, in a state before `end`. */
export function statesBefore(firstSlot: i32, end: State): v128 {
  const states = storedFour(firstSlot, Column.State);
  return both(less(splat(State.Vacant), states), less(states, splat(end)));
}

export function loadLane(lane: usize, slot: i32): void {
  for (let column = 0; column < LANE_COLUMN_COUNT; column++) set(lane, column, stored(slot, column));
  set(lane, Scratch.Slot, slot);
}

export function storeLane(lane: usize): void {
  const slot = get(lane, Scratch.Slot);
  for (let column = 0; column < CHANGING_COLUMN_COUNT; column++) {
    setStored(slot, column, get(lane, column));
  }
}

export function slotsFrom(firstSlot: i32): v128 {
  return add(splat(firstSlot), i32x4(0, 1, 2, 3));
}

/** Fills a group of four lanes, a vector at a time where the slots are neighbours. */
export function loadGroup(group: usize, slots: usize): void {
  const firstSlot = load<i32>(slots);
  if (i32x4.all_true(i32x4.eq(v128.load(slots), slotsFrom(firstSlot)))) {
    for (let column = 0; column < LANE_COLUMN_COUNT; column++) {
      setFour(group, column, storedFour(firstSlot, column));
    }
    setFour(group, Scratch.Slot, v128.load(slots));
  } else {
    for (let i = 0; i < LANES_PER_VECTOR; i++) loadLane(group + i * 4, load<i32>(slots + i * 4));
  }
}

export function storeGroup(group: usize): void {
  const firstSlot = get(group, Scratch.Slot);
  if (i32x4.all_true(i32x4.eq(getFour(group, Scratch.Slot), slotsFrom(firstSlot)))) {
    for (let column = 0; column < CHANGING_COLUMN_COUNT; column++) {
      setStoredFour(firstSlot, column, getFour(group, column));
    }
  } else {
    for (let i = 0; i < LANES_PER_VECTOR; i++) storeLane(group + i * 4);
  }
}
