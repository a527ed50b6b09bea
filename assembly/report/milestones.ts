// What a sweep wants to know of each flight. The kernel keeps it as the entity flies, so that no flight has to be
// traced. No motion depends on it.

import { Column } from '../abi/columns.generated';
import { State } from '../abi/entity';
import { MilestoneWord, NO_TARGET } from '../abi/milestone';
import { SensorWord } from '../abi/sensor';
import { gapsBetween } from '../math/aabb';
import { squareRoot } from '../math/integer';
import { xOf, yOf, zOf } from '../math/vector';
import { bodyHighAt, bodyLowAt, storedVector, useFrameAt } from '../store/columns';
import { get, Scratch } from '../store/lane';
import { cornerOfSensor } from '../terrain/sensors';

@unmanaged
export class Milestones {
  table: usize;
  /** The slots before this one are followed. */
  slotsEnd: i32;
  targetRow: i32;
  seeksLeastMiss: bool;
}

export const milestones = changetype<Milestones>(memory.data(offsetof<Milestones>(), 16));

function addressOf(slot: i32, word: MilestoneWord): usize {
  return milestones.table + (slot * MilestoneWord.Count + word) * 4;
}

export function milestoneOf(slot: i32, word: MilestoneWord): i32 {
  return load<i32>(addressOf(slot, word));
}

function write(slot: i32, word: MilestoneWord, value: i32): void {
  store<i32>(addressOf(slot, word), value);
}

export function isFollowed(lane: usize): bool {
  return u32(get(lane, Scratch.Slot)) < u32(milestones.slotsEnd);
}

function squaredMiss(slot: i32, position: v128): u64 {
  const low = cornerOfSensor(milestones.targetRow, SensorWord.Low);
  const gaps = gapsBetween(
    bodyLowAt(slot, position),
    bodyHighAt(slot, position),
    low,
    cornerOfSensor(milestones.targetRow, SensorWord.High),
  );
  return u64(xOf(gaps)) * u64(xOf(gaps)) + u64(yOf(gaps)) * u64(yOf(gaps)) + u64(zOf(gaps)) * u64(zOf(gaps));
}

export function noteExtremes(slot: i32, height: i32, squared: u64): void {
  const least = addressOf(slot, MilestoneWord.LeastSquare);
  write(slot, MilestoneWord.Apex, max(milestoneOf(slot, MilestoneWord.Apex), height));
  store<u64>(least, min(load<u64>(least), squared));
}

/** For where a followed entity is at the end of a tick. */
export function notePlace(slot: i32, position: v128): void {
  noteExtremes(slot, yOf(position), milestones.seeksLeastMiss ? squaredMiss(slot, position) : 0);
}

export function noteStoredPlace(slot: i32): void {
  useFrameAt(slot);
  notePlace(slot, storedVector(slot, Column.X));
}

/** After a tick that was not free flight. `hasMet` is whether it met a block or an entity. */
export function noteTick(lane: usize, tick: i32, hasMet: bool): void {
  const slot = get(lane, Scratch.Slot);
  const state = get(lane, Column.State);
  if (hasMet && state !== State.Lost && milestoneOf(slot, MilestoneWord.FirstContactTick) === 0)
    write(slot, MilestoneWord.FirstContactTick, tick);
  if (get(lane, Column.Bounces) !== milestoneOf(slot, MilestoneWord.Bounces))
    write(slot, MilestoneWord.LastBounceTick, tick);
  write(slot, MilestoneWord.Bounces, get(lane, Column.Bounces));
  write(slot, MilestoneWord.RestTick, state === State.Resting ? tick : 0);
}

export function noteEntering(lane: usize, tick: i32, row: i32): void {
  if (
    !isFollowed(lane) ||
    row !== milestones.targetRow ||
    milestoneOf(get(lane, Scratch.Slot), MilestoneWord.EnterTick) !== 0
  )
    return;
  write(get(lane, Scratch.Slot), MilestoneWord.EnterTick, tick);
}

/** Starts on the new entities in the slots before `slotsEnd`. `address` has room for them all. */
export function beginMilestones(address: usize, slotsEnd: i32, target: i32, wantsLeastMiss: bool): void {
  milestones.table = address;
  milestones.slotsEnd = slotsEnd;
  milestones.targetRow = target;
  milestones.seeksLeastMiss = wantsLeastMiss;
  memory.fill(milestones.table, 0, slotsEnd * MilestoneWord.Count * 4);
  for (let slot = 0; slot < slotsEnd; slot++) {
    write(slot, MilestoneWord.Apex, i32.MIN_VALUE);
    store<u64>(addressOf(slot, MilestoneWord.LeastSquare), u64.MAX_VALUE);
    noteStoredPlace(slot);
  }
}

function lengthFrom(squared: u64): i32 {
  return i32(min<u64>(squareRoot(squared, u64(1) << ((65 - clz(squared)) >> 1)), i32.MAX_VALUE));
}

export function finishMilestones(): void {
  for (let slot = 0; slot < milestones.slotsEnd && milestones.targetRow !== NO_TARGET; slot++) {
    useFrameAt(slot);
    write(slot, MilestoneWord.LeastMiss, lengthFrom(load<u64>(addressOf(slot, MilestoneWord.LeastSquare))));
    write(slot, MilestoneWord.LastMiss, lengthFrom(squaredMiss(slot, storedVector(slot, Column.X))));
  }
  milestones.slotsEnd = 0;
}
