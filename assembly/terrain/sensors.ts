// The host's table of sensors. Its rows are in the order of their names, which settles ties.

import { Column } from '../abi/columns.generated';
import { COARSE_SHIFT } from '../abi/frame';
import { OnEnter, SensorWord } from '../abi/sensor';
import { touches } from '../math/aabb';
import {
  ALL_AXES,
  add,
  both,
  choose,
  greatest,
  lanesIn,
  least,
  scaled,
  splat,
  subtract,
  Y,
  yOf,
  zero,
} from '../math/vector';
import { AabbIndex } from '../store/aabb-index';
import { stored } from '../store/columns';
import { coarseOn, frame, unitsFrom } from '../store/frame';
import { VECTOR_BYTES } from '../store/lane';

const ROW_BYTES = SensorWord.Count * 4;

/** The share of a tick that has passed counts from 0 to 2 to this power. */
const PROGRESS_BITS = 30;
export const FULL_PROGRESS = 1 << PROGRESS_BITS;

@unmanaged
export class SensorState {
  /** Whether some sensors have yet to travel through a tick. */
  areSweeping: bool;
}

export const sensorState = changetype<SensorState>(memory.data(offsetof<SensorState>(), 16));

/** Its boxes are the sensors' rows. Each is the AABB around all the places of one since the last step. */
export const sensorIndex = changetype<AabbIndex>(memory.data(offsetof<AabbIndex>(), 16));

function coarseCorner(row: usize, word: SensorWord): v128 {
  const corner = v128.load(row + word * 4);
  return i32x4.replace_lane(corner, 1, yOf(corner) >> COARSE_SHIFT);
}

export function useSensors(address: usize, count: i32): void {
  for (let row = address; row < address + count * ROW_BYTES; row += ROW_BYTES) {
    let low = least(coarseCorner(row, SensorWord.Low), coarseCorner(row, SensorWord.FormerLow));
    let high = greatest(coarseCorner(row, SensorWord.High), coarseCorner(row, SensorWord.FormerHigh));
    if (load<i32>(row, SensorWord.Sweeps * 4)) {
      low = least(low, coarseCorner(row, SensorWord.StartLow));
      high = greatest(high, coarseCorner(row, SensorWord.StartHigh));
    }
    v128.store(row, low);
    v128.store(row, high, VECTOR_BYTES);
  }
  sensorIndex.build(address, ROW_BYTES, count);
}

export function hasSensors(): bool {
  return sensorIndex.count > 0;
}

function addressOf(row: i32, word: SensorWord): usize {
  return sensorIndex.boxes + row * ROW_BYTES + word * 4;
}

function wordOfSensor(row: i32, word: SensorWord): i32 {
  return load<i32>(addressOf(row, word));
}

/** Call this before a step. The sensors that sweep do so in its first tick. */
export function beginSweeps(): void {
  for (let row = 0; row < sensorIndex.count; row++)
    if (wordOfSensor(row, SensorWord.Sweeps)) sensorState.areSweeping = true;
}

export function isSweeping(row: i32): bool {
  return sensorState.areSweeping && wordOfSensor(row, SensorWord.Sweeps) !== 0;
}

/** In the present frame. */
export function cornerOfSensor(row: i32, word: SensorWord): v128 {
  const corner = v128.load(addressOf(row, word));
  const leftOver = v128.shuffle<u16>(corner, zero(), 6, 8, 8, 8, 7, 8, 8, 8);
  return choose(lanesIn(1 << Y), corner, both(add(unitsFrom(frame.coarse, corner), leftOver), lanesIn(ALL_AXES)));
}

/** One coordinate of such a corner, in the frames of four anchors. */
export function cornersOn(axis: i32, row: i32, word: SensorWord, anchors: v128): v128 {
  const corner = v128.load_splat<i32>(addressOf(row, word + axis));
  if (axis === Y) return corner;
  const leftOver = i32(load<u16>(addressOf(row, word + 3) + axis));
  return add(unitsFrom(coarseOn(axis, zero(), anchors), corner), splat(leftOver));
}

/** Where a sensor's `Low` or `High` corner is when so much of the tick has passed. */
export function cornerDuring(row: i32, word: SensorWord, progress: i32): v128 {
  const end = cornerOfSensor(row, word);
  if (!isSweeping(row)) return end;
  const start = cornerOfSensor(row, word + SensorWord.StartLow - SensorWord.Low);
  return add(start, scaled(subtract(end, start), progress, PROGRESS_BITS));
}

/** Whether an AABB touches a sensor between two ticks. */
export function touchesSensor(low: v128, high: v128, row: i32): bool {
  return touches(low, high, cornerDuring(row, SensorWord.Low, 0), cornerDuring(row, SensorWord.High, 0));
}

export function onEnterOf(row: i32): OnEnter {
  return wordOfSensor(row, SensorWord.OnEnter);
}

export function isIgnoredBy(slot: i32, row: i32): bool {
  return (
    stored(slot, Column.IgnoredLow) === wordOfSensor(row, SensorWord.KeyLow) &&
    stored(slot, Column.IgnoredHigh) === wordOfSensor(row, SensorWord.KeyHigh)
  );
}

export function isInMask(slot: i32, row: i32): bool {
  const mask = wordOfSensor(row, SensorWord.Mask);
  return mask === -1 || (mask & (stored(slot, Column.Layers) || stored(slot, Column.LoneLayers) ^ 1)) !== 0;
}

export function notices(slot: i32, row: i32): bool {
  return isInMask(slot, row) && !isIgnoredBy(slot, row);
}
