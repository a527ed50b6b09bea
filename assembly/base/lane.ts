// While it is stepped, an entity lives in a lane of the tile: a copy of its columns, interleaved with
// those of three others. One address and a constant offset then reach either one entity's value or,
// from the first lane of a group, the same value of all four.
import { Column, LANE_COLUMN_COUNT, LANES_PER_VECTOR } from '../contract/entity';
import { vector, X, xOf, Y, yOf, Z, zOf } from './vector';

/** Columns that only a lane has. */
export enum Scratch {
  /** The entity's index in the store. */
  // biome-ignore lint/style/useLiteralEnumMembers: these follow the store's columns
  Slot = LANE_COLUMN_COUNT,
  /** The round of its tile after which the entity has had all its ticks. */
  LastRound,
  /** The tick that it has then had. */
  LastTick,
  /** The greatest speed at which the SIMD drag is exact. */
  DragSpeedLimit,
  /** Of its ticks in this tile, where it is followed: see schedule/follow.ts. */
  Apex,
  LeastSquareLow,
  LeastSquareHigh,

  // The rest last for one round. First, the state at the start of its tick.
  PreviousX,
  PreviousY,
  PreviousZ,
  PreviousVelocityX,
  PreviousVelocityY,
  PreviousVelocityZ,
  PreviousRemainderX,
  PreviousRemainderY,
  PreviousRemainderZ,
  /** Where the cache keeps a box for the entity's next cell: the page, then the box itself. */
  NextPage,
  NextBox,
  /** Not zero where the SIMD drag met something that a new clear box would not settle. */
  NeedsExactTick,
  Count,
}

export const LANE_BYTES = 4;
/** A set of a group's lanes is a mask of these bits, which a group's address leaves free. */
export const ALL_LANES = (1 << LANES_PER_VECTOR) - 1;
const VECTOR_BYTES = LANES_PER_VECTOR * LANE_BYTES;

/** An odd number of cache lines, so that the groups spread over the whole of a cache. */
export const GROUP_BYTES = (((Scratch.Count * VECTOR_BYTES + 63) >> 6) | 1) << 6;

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

export function getVector(lane: usize, columnX: i32): v128 {
  return vector(get(lane, columnX), get(lane, columnX + 1), get(lane, columnX + 2));
}

export function setVector(lane: usize, columnX: i32, value: v128): void {
  set(lane, columnX, xOf(value));
  set(lane, columnX + 1, yOf(value));
  set(lane, columnX + 2, zOf(value));
}

export function copyVector(lane: usize, fromColumnX: i32, toColumnX: i32): void {
  set(lane, toColumnX, get(lane, fromColumnX));
  set(lane, toColumnX + 1, get(lane, fromColumnX + 1));
  set(lane, toColumnX + 2, get(lane, fromColumnX + 2));
}

/** Copies what outlasts a round, and a little more, four columns at a time. */
export function copyLane(from: usize, to: usize): void {
  for (let column = 0; column < Scratch.PreviousX; column += 4) {
    const offset = column * VECTOR_BYTES;
    copyColumns(from + offset, to + offset);
  }
}

function copyColumns(from: usize, to: usize): void {
  set(to, 0, get(from, 0));
  set(to, 1, get(from, 1));
  set(to, 2, get(from, 2));
  set(to, 3, get(from, 3));
}

export function getFour(group: usize, column: i32): v128 {
  return v128.load(group + column * VECTOR_BYTES);
}

export function setFour(group: usize, column: i32, values: v128): void {
  v128.store(group + column * VECTOR_BYTES, values);
}

export function tickOfRound(lane: usize, round: i32): i32 {
  return get(lane, Scratch.LastTick) - (get(lane, Scratch.LastRound) - round);
}

export function hasClearBox(lane: usize): bool {
  return get(lane, Column.ClearLowX) <= get(lane, Column.ClearHighX);
}

/** Negative where the entity's clear box does not hold a coordinate. Without a box, nothing is clear on x. */
export function clearanceOn(lane: usize, axis: i32, coordinate: i32): i32 {
  return (coordinate - get(lane, Column.ClearLowX + axis)) | (get(lane, Column.ClearHighX + axis) - coordinate);
}

export function isInClearBox(lane: usize): bool {
  const level = clearanceOn(lane, X, get(lane, Column.X)) | clearanceOn(lane, Z, get(lane, Column.Z));
  return (level | clearanceOn(lane, Y, get(lane, Column.Y))) >= 0;
}

export function addNotes(lane: usize, notes: i32): void {
  set(lane, Column.Notes, get(lane, Column.Notes) | notes);
}

/** Stops at the largest int32: nothing wraps. */
export function countBounce(lane: usize): void {
  const bounces = get(lane, Column.Bounces);
  set(lane, Column.Bounces, bounces + i32(bounces < i32.MAX_VALUE));
}

/** From an entity's position to the low corner of its box. A scoreboard entity has no size. */
export function lowCornerOffset(lane: usize): v128 {
  const halfWidth = get(lane, Column.HalfWidth);
  return vector(-halfWidth, 0, -halfWidth);
}

export function highCornerOffset(lane: usize): v128 {
  const halfWidth = get(lane, Column.HalfWidth);
  return vector(halfWidth, get(lane, Column.Height), halfWidth);
}
