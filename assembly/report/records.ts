// The kernel tells its host what happened in records, whose layout is in abi/record.ts.

import { Column } from '../abi/columns.generated';
import { Note, OnImpact, Report } from '../abi/entity';
import { Cause, FlightWord, RecordType, RecordWord } from '../abi/record';
import { AIR } from '../abi/terrain';
import { MAX_CONTACTS_PER_TICK } from '../abi/units';
import { xOf, yOf, zOf } from '../math/vector';
import { Buffer } from '../store/buffer';
import { coldOf, stored, storedVector } from '../store/columns';
import { takeRecords } from '../store/host';
import { addNotes, get, getVector, previous, Scratch } from '../store/lane';
import { awaitsImpact, noteContact, noteStop } from './milestones';

/** An impact for each contact, a change of state, and the two ends of a flight. Sensors may add any number more. */
const USUAL_RECORDS_PER_TICK = MAX_CONTACTS_PER_TICK + 3;

const RECORD_BYTES = RecordWord.Count * 4;
/** The host gets about this many at a time. */
const BATCH_RECORDS = 512;

@unmanaged
export class RecordLog extends Buffer {
  count: i32;
  /** The tick to which new records belong. */
  tick: i32;
}

export const recordLog = changetype<RecordLog>(memory.data(offsetof<RecordLog>(), 16));

export function flushRecords(): void {
  const count = recordLog.count;
  recordLog.count = 0;
  if (count > 0) takeRecords(recordLog.address, count);
}

/** Call this before one entity's records of `tick`. With the result, `retractRecords` takes them all back. */
export function beginRecords(tick: i32): i32 {
  if (recordLog.count > BATCH_RECORDS - USUAL_RECORDS_PER_TICK) flushRecords();
  recordLog.tick = tick;
  return recordLog.count;
}

export function retractRecords(beginning: i32): void {
  recordLog.count = beginning;
}

function write(record: usize, word: i32, value: i32): void {
  store<i32>(record + word * 4, value);
}

function writeVector(record: usize, wordX: i32, value: v128): void {
  write(record, wordX, xOf(value));
  write(record, wordX + 1, yOf(value));
  write(record, wordX + 2, zOf(value));
}

function append(lane: usize, type: RecordType, position: v128, velocity: v128): usize {
  const usedBytes = recordLog.count++ * RECORD_BYTES;
  recordLog.reserve(usedBytes + RECORD_BYTES, usedBytes);
  const record = recordLog.address + usedBytes;
  write(record, RecordWord.Type, type);
  write(record, RecordWord.Tick, recordLog.tick);
  write(record, RecordWord.Slot, get(lane, Scratch.Slot));
  write(record, RecordWord.Id, get(lane, Column.Id));
  write(record, RecordWord.Tag, stored(get(lane, Scratch.Slot), Column.Tag));
  write(record, RecordWord.Anchor, get(lane, Column.Anchor));
  write(record, RecordWord.PointAnchor, get(lane, Column.Anchor));
  writeVector(record, RecordWord.X, position);
  writeVector(record, RecordWord.VelocityX, velocity);
  return record;
}

function appendState(lane: usize, type: RecordType): usize {
  return append(lane, type, getVector(lane, Column.X), getVector(lane, Column.VelocityX));
}

export function wants(lane: usize, report: Report): bool {
  return (get(lane, Column.Reports) & report) !== 0;
}

/** Whether an event or a milestone needs the entity's next impact. */
export function wantsImpact(lane: usize): bool {
  return wants(lane, Report.Events) || awaitsImpact(lane);
}

/** `travel` is the motion along `axis` that led to the impact. `corner` is the block's, and `point` is where they touch. */
export function recordImpact(
  lane: usize,
  position: v128,
  velocity: v128,
  axis: i32,
  travel: i32,
  block: i32,
  corner: v128,
  point: v128,
): void {
  noteContact(lane, position, block);
  if (get(lane, Column.OnImpact) !== OnImpact.Bounce) noteStop(lane, velocity);
  if (!wants(lane, Report.Events)) return;
  const record = append(lane, RecordType.Impact, position, velocity);
  write(record, RecordWord.Face, 2 * axis + i32(travel < 0));
  recordBlockHit(record, block, corner, point);
}

function recordBlockHit(impact: usize, block: i32, corner: v128, point: v128): void {
  write(impact, RecordWord.Block, block);
  writeVector(impact, RecordWord.CornerX, corner);
  writeVector(impact, RecordWord.PointX, point);
}

export function recordCrossing(lane: usize, type: RecordType, position: v128, sensorRow: i32): void {
  if (wants(lane, Report.Events))
    write(append(lane, type, position, getVector(lane, Column.VelocityX)), RecordWord.Other, sensorRow);
}

/** For a pair or a push. */
export function recordWithOther(lane: usize, type: RecordType, otherId: i32): void {
  if (type === RecordType.Pair) noteContact(lane, getVector(lane, Column.X), AIR);
  if (wants(lane, Report.Events)) write(appendState(lane, type), RecordWord.Other, otherId);
}

export function recordExplosion(lane: usize, centre: v128, power: i32): void {
  if (wants(lane, Report.Events))
    write(append(lane, RecordType.Explode, centre, getVector(lane, Column.VelocityX)), RecordWord.Other, power);
}

export function recordRemoval(lane: usize, cause: Cause): void {
  if (!wants(lane, Report.Events)) return;
  const record = appendState(lane, RecordType.Removed);
  write(record, RecordWord.Other, cause);
  write(record, RecordWord.Block, i32((get(lane, Column.Notes) & Note.Arrived) !== 0));
  writeVector(record, RecordWord.PointX, storedVector(get(lane, Scratch.Slot), Column.ArrivalX));
  write(record, RecordWord.PointAnchor, coldOf(lane, Column.ArrivalAnchor));
}

export function recordSplash(lane: usize, block: i32, corner: v128): void {
  recordBlockHit(appendState(lane, RecordType.Splash), block, corner, corner);
}

/** The host hears of the first such block that each entity meets, whether it wants events or not. */
export function recordUnmodelled(lane: usize, block: i32, corner: v128): void {
  if (get(lane, Column.Notes) & Note.Unmodelled || wants(lane, Report.IsTrial)) return;
  addNotes(lane, Note.Unmodelled);
  const record = appendState(lane, RecordType.Unmodelled);
  recordBlockHit(record, block, corner, corner);
  write(record, RecordWord.Other, coldOf(lane, Column.Kind));
}

export function recordChange(lane: usize, type: RecordType): void {
  if (wants(lane, Report.Events)) appendState(lane, type);
}

/** Marks the ticks just run, since the state was saved, as a break between two flights. */
export function recordFlightBreak(lane: usize, firstTick: i32, lastTick: i32): void {
  beginRecords(lastTick);
  const position = getVector(lane, previous(Column.X));
  const end = append(lane, RecordType.FlightEnd, position, getVector(lane, previous(Column.VelocityX)));
  write(end, RecordWord.Tick, firstTick - 1);
  const start = appendState(lane, RecordType.FlightStart);
  writeVector(start, FlightWord.RemainderX, getVector(lane, Column.RemainderX));
  write(start, FlightWord.AccelerationY, get(lane, Column.AccelerationY));
  write(start, FlightWord.State, get(lane, Column.State));
}
