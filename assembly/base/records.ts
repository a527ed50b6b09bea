import { Column, Report } from '../contract/entity';
import { RecordType, RecordWord } from '../contract/record';
import { MAX_CONTACTS_PER_TICK } from '../contract/units';
import { takeRecords } from './host';
import { get, getVector, Scratch } from './lane';
import { RECORD_BYTES, RECORD_CAPACITY, RECORDS } from './memory';
import { xOf, yOf, zOf } from './vector';

/** An impact for each contact, a change of state, and the two ends of a flight. */
const MOST_RECORDS_PER_TICK = MAX_CONTACTS_PER_TICK + 3;

let recordCount = 0;
let recordTick = 0;

export function flushRecords(): void {
  const count = recordCount;
  recordCount = 0;
  if (count > 0) takeRecords(RECORDS, count);
}

/** Makes room for all that one entity can report in `tick`. The result is for `retractRecords`. */
export function beginRecords(tick: i32): i32 {
  if (recordCount > RECORD_CAPACITY - MOST_RECORDS_PER_TICK) flushRecords();
  recordTick = tick;
  return recordCount;
}

export function retractRecords(beginning: i32): void {
  recordCount = beginning;
}

function write(record: usize, word: RecordWord, value: i32): void {
  store<i32>(record + word * 4, value);
}

function writeVector(record: usize, wordX: RecordWord, value: v128): void {
  write(record, wordX, xOf(value));
  write(record, wordX + 1, yOf(value));
  write(record, wordX + 2, zOf(value));
}

function append(lane: usize, type: RecordType, position: v128, velocity: v128): usize {
  const record = RECORDS + recordCount++ * RECORD_BYTES;
  write(record, RecordWord.Type, type);
  write(record, RecordWord.Tick, recordTick);
  write(record, RecordWord.Slot, get(lane, Scratch.Slot));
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

/** `travel` is the motion along `axis` that led to the impact. */
export function recordImpact(lane: usize, velocity: v128, axis: i32, travel: i32, block: i32): void {
  const record = append(lane, RecordType.Impact, getVector(lane, Column.X), velocity);
  write(record, RecordWord.Face, 2 * axis + i32(travel < 0));
  write(record, RecordWord.Block, block);
}

export function recordPair(lane: usize, otherId: i32): void {
  if (wants(lane, Report.Events)) write(appendState(lane, RecordType.Pair), RecordWord.Other, otherId);
}

export function recordChange(lane: usize, type: RecordType): void {
  if (wants(lane, Report.Events)) appendState(lane, type);
}

/** Marks the tick just run as a break between two flights. */
export function recordFlightBreak(lane: usize): void {
  const position = getVector(lane, Scratch.PreviousX);
  const end = append(lane, RecordType.FlightEnd, position, getVector(lane, Scratch.PreviousVelocityX));
  write(end, RecordWord.Tick, recordTick - 1);
  const start = appendState(lane, RecordType.FlightStart);
  writeVector(start, RecordWord.RemainderX, getVector(lane, Column.RemainderX));
  write(start, RecordWord.AccelerationY, get(lane, Column.AccelerationY));
  write(start, RecordWord.State, get(lane, Column.State));
}
