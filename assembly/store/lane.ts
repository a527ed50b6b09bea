// While the rules work on an entity, it lives in a lane: a copy of its columns, interleaved with those of three other
// entities. The four lanes are a group. From a lane's address, a constant offset leads to one entity's value. From a
// group's address, the same offset leads to a vector with that value for all four.

import { CHANGING_COLUMN_COUNT, Column, FIRST_STATE_COLUMN, LANE_COLUMN_COUNT } from '../abi/columns.generated';
import { Invariant } from '../abi/counters';
import { LANES_PER_VECTOR } from '../abi/entity';
import { add, vector, X, xOf, Y, yOf, Z, zOf } from '../math/vector';
import { assertThat } from './assert';
import { frame, useFrame } from './frame';

/** Columns that only a lane has. */
export enum Scratch {
  /** The entity's index in the store. */
  // biome-ignore lint/style/useLiteralEnumMembers: these follow the store's columns
  Slot = LANE_COLUMN_COUNT,
  /** The entity leaves its tile after `LastTick`, and has `TicksLeft` to run until then. */
  LastTick,
  TicksLeft,
  /** The extremes of its flight in this tile: see fastpath/extremes.ts. */
  Apex,
  LeastSquareLow,
  LeastSquareHigh,

  // The rest last for one tick.
  /** The move that the tick would be in free flight. */
  MoveX,
  MoveY,
  MoveZ,
  /** All ones if the tick is refused for a reason that another clear box would not mend. */
  NeedsFullRule,
  /** Where the cache keeps a box for the entity's next cell: first the page, and then the box itself. */
  NextPage,
  NextBox,
  /** For a simple bounce: where the entity would touch, the block that it finds there, and whether others need a look. */
  ContactX,
  ContactY,
  ContactZ,
  FaceBlock,
  HasOddNeighbours,
  /** How much of the tick has passed for sensors that sweep. */
  Progress,
  /** The first of the columns that keep the entity's state from the start of the tick. */
  Previous,
  // biome-ignore lint/style/useLiteralEnumMembers: this follows a run of columns
  Count = Previous + CHANGING_COLUMN_COUNT - FIRST_STATE_COLUMN,
}

export const LANE_BYTES = 4;
export const VECTOR_BYTES = LANES_PER_VECTOR * LANE_BYTES;
/** A set of a group's lanes is a mask of these bits. A group's address leaves them free. */
export const ALL_LANES = (1 << LANES_PER_VECTOR) - 1;

/** This is an odd number of cache lines, so that the groups spread over the whole of a processor's cache. */
export const GROUP_BYTES = (((Scratch.Count * VECTOR_BYTES + 63) >> 6) | 1) << 6;

/** For work on one entity outside a tile. */
export const SPARE_LANE = memory.data(GROUP_BYTES, 16);

/** The lane with an index, among the groups that start at `groups`. */
export function laneIn(groups: usize, index: i32): usize {
  return groups + (u32(index) / LANES_PER_VECTOR) * GROUP_BYTES + (u32(index) % LANES_PER_VECTOR) * LANE_BYTES;
}

export function get(lane: usize, column: i32): i32 {
  return load<i32>(lane + column * VECTOR_BYTES);
}

export function set(lane: usize, column: i32, value: i32): void {
  store<i32>(lane + column * VECTOR_BYTES, value);
}

export function useFrameOf(lane: usize): void {
  useFrame(get(lane, Column.Anchor));
}

export function getVector(lane: usize, columnX: i32): v128 {
  return vector(get(lane, columnX), get(lane, columnX + 1), get(lane, columnX + 2));
}

export function setVector(lane: usize, columnX: i32, value: v128): void {
  set(lane, columnX, xOf(value));
  set(lane, columnX + 1, yOf(value));
  set(lane, columnX + 2, zOf(value));
}

/** Copies at least `count` columns, four at a time. */
function copyColumns(from: usize, to: usize, count: i32): void {
  for (let offset = 0; offset < count * VECTOR_BYTES; offset += 4 * VECTOR_BYTES) {
    set(to + offset, 0, get(from + offset, 0));
    set(to + offset, 1, get(from + offset, 1));
    set(to + offset, 2, get(from + offset, 2));
    set(to + offset, 3, get(from + offset, 3));
  }
}

/** Copies all that outlasts a tick. */
export function copyLane(from: usize, to: usize): void {
  copyColumns(from, to, Scratch.MoveX);
}

/** The scratch column that holds what a column of the state was at the start of the tick. */
export function previous(column: i32): i32 {
  return Scratch.Previous + column - FIRST_STATE_COLUMN;
}

export function saveState(lane: usize): void {
  set(lane, Scratch.Progress, 0);
  for (let column = FIRST_STATE_COLUMN; column < CHANGING_COLUMN_COUNT; column++)
    set(lane, previous(column), get(lane, column));
}

/** Gives `lane` the state that was saved in `source`, which may be the same lane. */
export function restoreState(lane: usize, source: usize): void {
  for (let column = FIRST_STATE_COLUMN; column < CHANGING_COLUMN_COUNT; column++)
    set(lane, column, get(source, previous(column)));
}

/** The tick that an entity in a tile is to run next. */
export function nextTickOf(lane: usize): i32 {
  return get(lane, Scratch.LastTick) - get(lane, Scratch.TicksLeft) + 1;
}

export function hasClearBox(lane: usize): bool {
  return get(lane, Column.ClearLowY) <= get(lane, Column.ClearHighY);
}

/** It drops a floor box too. No height lies between 1 and 0. */
export function dropClearBox(lane: usize): void {
  set(lane, Column.ClearLowY, 1);
  set(lane, Column.ClearHighY, 0);
  set(lane, Column.Floor, 0);
}

/** Negative if the entity's clear box does not hold a coordinate. Without a box, nothing is clear on y. */
export function clearanceOn(lane: usize, axis: i32, coordinate: i32): i32 {
  return (coordinate - get(lane, Column.ClearLowX + axis)) | (get(lane, Column.ClearHighX + axis) - coordinate);
}

export function isClearAt(lane: usize, x: i32, y: i32, z: i32): bool {
  return (clearanceOn(lane, X, x) | clearanceOn(lane, Y, y) | clearanceOn(lane, Z, z)) >= 0;
}

export function isInClearBox(lane: usize): bool {
  return isClearAt(lane, get(lane, Column.X), get(lane, Column.Y), get(lane, Column.Z));
}

export function addNotes(lane: usize, notes: i32): void {
  set(lane, Column.Notes, get(lane, Column.Notes) | notes);
}

/** The count stops at the largest int32, as nothing in the state may wrap. */
export function countBounce(lane: usize): void {
  const bounces = get(lane, Column.Bounces);
  set(lane, Column.Bounces, bounces + i32(bounces < i32.MAX_VALUE));
}

/** From an entity's position to the low corner of its AABB. An entity that is a point has no size. */
export function lowCornerOffset(lane: usize): v128 {
  assertThat(get(lane, Column.Anchor) === frame.anchor, Invariant.InItsFrame, get(lane, Scratch.Slot));
  const halfWidth = get(lane, Column.HalfWidth);
  return vector(-halfWidth, 0, -halfWidth);
}

export function highCornerOffset(lane: usize): v128 {
  const halfWidth = get(lane, Column.HalfWidth);
  return vector(halfWidth, get(lane, Column.Height), halfWidth);
}

export function bodyLow(lane: usize): v128 {
  return add(getVector(lane, Column.X), lowCornerOffset(lane));
}

export function bodyHigh(lane: usize): v128 {
  return add(getVector(lane, Column.X), highCornerOffset(lane));
}
