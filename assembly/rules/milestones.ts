// What a sweep wants to know of each flight, kept as it goes, so that none has to be traced. No motion depends on it.
import { squareRoot } from '../base/arithmetic';
import { get, Scratch } from '../base/lane';
import { bodyHighAt, bodyLowAt, storedVector } from '../base/store';
import { greatest, splat, subtract, xOf, yOf, zOf } from '../base/vector';
import { Column, State } from '../contract/entity';
import { MilestoneWord, NO_TARGET } from '../contract/milestone';
import { SensorWord } from '../contract/sensor';
import { cornerOfSensor } from '../terrain/sensors';

let table: usize = 0;
/** The slots before this one are followed. */
export let followedEnd = 0;
export let targetRow = 0;
export let seeksLeastMiss = false;

function addressOf(slot: i32, word: MilestoneWord): usize {
  return table + (slot * MilestoneWord.Count + word) * 4;
}

function read(slot: i32, word: MilestoneWord): i32 {
  return load<i32>(addressOf(slot, word));
}

function write(slot: i32, word: MilestoneWord, value: i32): void {
  store<i32>(addressOf(slot, word), value);
}

export function isFollowed(lane: usize): bool {
  return u32(get(lane, Scratch.Slot)) < u32(followedEnd);
}

/** Between two spans, or 0. It stops at 2^31 - 1, so that the squares of three fit 64 bits. */
export function gapsBetween(low: v128, high: v128, otherLow: v128, otherHigh: v128): v128 {
  return i32x4.min_u(
    subtract(greatest(low, otherLow), i32x4.min_s(greatest(low, otherLow), i32x4.min_s(high, otherHigh))),
    splat(i32.MAX_VALUE),
  );
}

function squaredMiss(slot: i32, position: v128): u64 {
  const low = cornerOfSensor(targetRow, SensorWord.Low);
  const gaps = gapsBetween(
    bodyLowAt(slot, position),
    bodyHighAt(slot, position),
    low,
    cornerOfSensor(targetRow, SensorWord.High),
  );
  return u64(xOf(gaps)) * u64(xOf(gaps)) + u64(yOf(gaps)) * u64(yOf(gaps)) + u64(zOf(gaps)) * u64(zOf(gaps));
}

export function noteExtremes(slot: i32, height: i32, squared: u64): void {
  const least = addressOf(slot, MilestoneWord.LeastSquare);
  write(slot, MilestoneWord.Apex, max(read(slot, MilestoneWord.Apex), height));
  store<u64>(least, min(load<u64>(least), squared));
}

/** For where a followed entity is at the end of a tick. */
export function notePlace(slot: i32, position: v128): void {
  noteExtremes(slot, yOf(position), seeksLeastMiss ? squaredMiss(slot, position) : 0);
}

/** After a tick that was not free flight. `hasMet` is whether it met a block or an entity. */
export function noteTick(lane: usize, tick: i32, hasMet: bool): void {
  const slot = get(lane, Scratch.Slot);
  const state = get(lane, Column.State);
  if (hasMet && state !== State.Lost && read(slot, MilestoneWord.FirstContactTick) === 0)
    write(slot, MilestoneWord.FirstContactTick, tick);
  if (get(lane, Column.Bounces) !== read(slot, MilestoneWord.Bounces)) write(slot, MilestoneWord.LastBounceTick, tick);
  write(slot, MilestoneWord.Bounces, get(lane, Column.Bounces));
  write(slot, MilestoneWord.RestTick, state === State.Resting ? tick : 0);
}

export function noteEntering(lane: usize, tick: i32, row: i32): void {
  if (!isFollowed(lane) || row !== targetRow || read(get(lane, Scratch.Slot), MilestoneWord.EnterTick) !== 0) return;
  write(get(lane, Scratch.Slot), MilestoneWord.EnterTick, tick);
}

/** Starts on the new entities in the slots before `slotsEnd`. `address` has room for them all. */
export function beginMilestones(address: usize, slotsEnd: i32, target: i32, wantsLeastMiss: bool): void {
  table = address;
  followedEnd = slotsEnd;
  targetRow = target;
  seeksLeastMiss = wantsLeastMiss;
  memory.fill(table, 0, slotsEnd * MilestoneWord.Count * 4);
  for (let slot = 0; slot < slotsEnd; slot++) {
    write(slot, MilestoneWord.Apex, i32.MIN_VALUE);
    store<u64>(addressOf(slot, MilestoneWord.LeastSquare), u64.MAX_VALUE);
    notePlace(slot, storedVector(slot, Column.X));
  }
}

function lengthFrom(squared: u64): i32 {
  return i32(min<u64>(squareRoot(squared, u64(1) << ((65 - clz(squared)) >> 1)), i32.MAX_VALUE));
}

export function finishMilestones(): void {
  for (let slot = 0; slot < followedEnd && targetRow !== NO_TARGET; slot++) {
    write(slot, MilestoneWord.LeastMiss, lengthFrom(load<u64>(addressOf(slot, MilestoneWord.LeastSquare))));
    write(slot, MilestoneWord.LastMiss, lengthFrom(squaredMiss(slot, storedVector(slot, Column.X))));
  }
  followedEnd = 0;
}
