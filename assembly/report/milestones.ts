// What a sweep wants to know of each flight. The kernel keeps it as the entity flies, so that no flight has to be
// traced. No motion depends on it.

import { Column } from '../abi/columns.generated';
import { OnImpact, Report, State } from '../abi/entity';
import { MilestoneWord, NO_TARGET } from '../abi/milestone';
import { OnEnter, SensorWord } from '../abi/sensor';
import { gapsBetween } from '../math/aabb';
import { squareRoot } from '../math/integer';
import { xOf, yOf, zero, zOf } from '../math/vector';
import { bodyHighAt, bodyLowAt, storedVector, useFrameAt } from '../store/columns';
import { get, getVector, Scratch } from '../store/lane';
import { cornerOfSensor, onEnterOf } from '../terrain/sensors';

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

/** A tick that is only tried leaves no milestones. */
function isFollowedInEarnest(lane: usize): bool {
  return isFollowed(lane) && (get(lane, Column.Reports) & Report.IsTrial) === 0;
}

export function awaitsFirstContact(lane: usize): bool {
  return isFollowedInEarnest(lane) && milestoneOf(get(lane, Scratch.Slot), MilestoneWord.ContactBlock) === 0;
}

/** Whether the entity's next impact would be its first, or would stop it. */
export function awaitsImpact(lane: usize): bool {
  return awaitsFirstContact(lane) || (isFollowedInEarnest(lane) && get(lane, Column.OnImpact) !== OnImpact.Bounce);
}

export function noteContact(lane: usize, position: v128, block: i32): void {
  if (!awaitsFirstContact(lane)) return;
  const slot = get(lane, Scratch.Slot);
  v128.store(addressOf(slot, MilestoneWord.ContactX), position);
  write(slot, MilestoneWord.ContactAnchor, get(lane, Column.Anchor));
  write(slot, MilestoneWord.ContactBlock, block + 1);
}

/** For an entity that a block is about to stop. */
export function noteStop(lane: usize, velocity: v128): void {
  if (isFollowedInEarnest(lane)) writeStop(get(lane, Scratch.Slot), velocity, 0);
}

function writeStop(slot: i32, velocity: v128, stoppingSensor: i32): void {
  v128.store(addressOf(slot, MilestoneWord.ArrivingX), velocity);
  write(slot, MilestoneWord.StoppingSensor, stoppingSensor);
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
  if (state >= State.Lost) write(slot, MilestoneWord.EndTick, tick);
  if (state === State.Moving || state === State.Lost) writeStop(slot, zero(), 0);
}

/** Of two sensors that stop an entity at once, one that removes it counts, and then the earlier row. */
function prevails(row: i32, other: i32): bool {
  if (other < 0) return onEnterOf(row) !== OnEnter.Report;
  return onEnterOf(row) === onEnterOf(other) ? row < other : onEnterOf(row) > onEnterOf(other);
}

export function noteEntering(lane: usize, tick: i32, row: i32): void {
  if (!isFollowed(lane)) return;
  const slot = get(lane, Scratch.Slot);
  if (row === milestones.targetRow && milestoneOf(slot, MilestoneWord.EnterTick) === 0)
    write(slot, MilestoneWord.EnterTick, tick);
  if (prevails(row, milestoneOf(slot, MilestoneWord.StoppingSensor) - 1))
    writeStop(slot, getVector(lane, Column.VelocityX), row + 1);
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
