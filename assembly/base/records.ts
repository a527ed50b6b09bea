import { Column, Report } from '../contract/entity';
import { FlightWord, RecordType, RecordWord } from '../contract/record';
import { MAX_CONTACTS_PER_TICK } from '../contract/units';
import { reallocate, takeRecords } from './host';
import { get, getVector, Scratch } from './lane';
import { xOf, yOf, zOf } from './vector';

/** An impact for each contact, a change of state, and the two ends of a flight. Sensors may add any number. */
const USUAL_RECORDS_PER_TICK = MAX_CONTACTS_PER_TICK + 3;

const RECORD_BYTES = RecordWord.Count * 4;
/** The host gets about so many at a time. */
const BATCH_RECORDS = 512;

let records: usize = 0;
let capacity = 0;
let recordCount = 0;
/** That of the last `beginRecords`. */
export let recordTick = 0;

export function flushRecords(): void {
  const count = recordCount;
  recordCount = 0;
  if (count > 0) takeRecords(records, count);
}

/** Comes before what one entity reports in `tick`, all of which `retractRecords` can take back with the result. */
export function beginRecords(tick: i32): i32 {
  if (recordCount > BATCH_RECORDS - USUAL_RECORDS_PER_TICK) flushRecords();
  recordTick = tick;
  return recordCount;
}

export function retractRecords(beginning: i32): void {
  recordCount = beginning;
}

function write(record: usize, word: i32, value: i32): void {
  store<i32>(record + word * 4, value);
}

function writeVector(record: usize, wordX: i32, value: v128): void {
  write(record, wordX, xOf(value));
  write(record, wordX + 1, yOf(value));
  write(record, wordX + 2, zOf(value));
}

function growRecords(): void {
  capacity = max(BATCH_RECORDS, 2 * capacity);
  records = reallocate(records, capacity * RECORD_BYTES, recordCount * RECORD_BYTES);
}

function append(lane: usize, type: RecordType, position: v128, velocity: v128): usize {
  if (recordCount === capacity) growRecords();
  const record = records + recordCount++ * RECORD_BYTES;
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

/** `travel` is the motion along `axis` that led to the impact. `recordBlockHit` completes the record. */
export function recordImpact(lane: usize, position: v128, velocity: v128, axis: i32, travel: i32): usize {
  const record = append(lane, RecordType.Impact, position, velocity);
  write(record, RecordWord.Face, 2 * axis + i32(travel < 0));
  return record;
}

export function recordBlockHit(impact: usize, block: i32, corner: v128, point: v128): void {
  write(impact, RecordWord.Block, block);
  writeVector(impact, RecordWord.CornerX, corner);
  writeVector(impact, RecordWord.PointX, point);
}

export function recordCrossing(lane: usize, type: RecordType, position: v128, sensorRow: i32): void {
  if (wants(lane, Report.Events))
    write(append(lane, type, position, getVector(lane, Column.VelocityX)), RecordWord.Other, sensorRow);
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
  writeVector(start, FlightWord.RemainderX, getVector(lane, Column.RemainderX));
  write(start, FlightWord.AccelerationY, get(lane, Column.AccelerationY));
  write(start, FlightWord.State, get(lane, Column.State));
}
