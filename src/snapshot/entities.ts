// Entities as bytes: a column at a time, in rising order of id.

import { Attachment, Column, Contact, Division, OnImpact, Sensed, State } from '../../assembly/contract/entity.js';
import {
  MAX_POSITION_UNITS,
  MAX_SPEED_UNITS,
  NEVER_TICK,
  UNITS_PER_BLOCK,
  WHOLE,
} from '../../assembly/contract/units.js';
import { WORD_BYTES } from '../core/arrays.js';
import { MAX_COLLIDERS, MAX_ENTITY_IDS, MAX_LIVE_ENTITIES, MAX_MASS, MAX_SIZE_BLOCKS } from '../core/limits.js';
import { AXES } from '../core/vector.js';
import { ORDER_BY_CODE } from '../entities/codes.js';
import { type ColumnValues, countWhere, type EntityTable, setValue, valueAt } from '../simulation/entity-table.js';
import { damaged, type Reader, type Writer } from './bytes.js';

type Stored = readonly [column: Column, least: number, greatest: number];

const MAX_INT = 2 ** 31 - 1;
const MAX_SIZE_UNITS = MAX_SIZE_BLOCKS * UNITS_PER_BLOCK;

const anything = (column: Column): Stored => [column, -MAX_INT - 1, MAX_INT];
const share = (column: Column): Stored => [column, 0, WHOLE];
const vector = (columnX: Column, most: number) => AXES.map((axis): Stored => [columnX + axis, -most, most]);

/** The format's columns, in its own order, which stays whatever becomes of the kernel's. The others are caches. */
const STORED: readonly Stored[] = [
  [Column.Id, 0, MAX_ENTITY_IDS - 1],
  [Column.State, State.Moving, State.Removed],
  ...vector(Column.X, MAX_POSITION_UNITS),
  ...vector(Column.VelocityX, MAX_SPEED_UNITS),
  // Thrust adds a little to the greatest gravity.
  ...vector(Column.AccelerationX, MAX_SPEED_UNITS + UNITS_PER_BLOCK),
  ...vector(Column.RemainderX, WHOLE / 2),
  ...vector(Column.SensedX, MAX_INT),
  [Column.Attached, 0, Attachment.Sides | Attachment.Caught],
  [Column.Bounces, 0, MAX_INT],
  [Column.ExpiryTick, 0, NEVER_TICK],
  ...[Column.HorizontalDrag, Column.VerticalDrag, Column.Restitution, Column.BounceFriction, Column.GroundDrag].map(
    share,
  ),
  [Column.HalfWidth, 0, MAX_SIZE_UNITS / 2],
  [Column.Height, 0, MAX_SIZE_UNITS],
  [Column.Mass, 0, MAX_MASS * WHOLE],
  [Column.RestSpeed, 0, MAX_SPEED_UNITS],
  [Column.Order, 0, 7],
  [Column.Contact, Contact.Swept, Contact.Scoreboard],
  [Column.OnImpact, OnImpact.Bounce, OnImpact.Remove],
  [Column.Division, Division.Floor, Division.Truncate],
  ...[Column.Layers, Column.Mask, Column.Tag, Column.IgnoredLow, Column.IgnoredHigh, Column.Notes, Column.Reports].map(
    anything,
  ),
];

/** Bytes hold the ticks that an entity has left, so that a world at any tick can take it. */
function shiftExpiries(table: EntityTable, ticks: number): void {
  for (let row = 0; row < table.count; row++) {
    const state = valueAt(table.columns[Column.State], row);
    const expiry = valueAt(table.columns[Column.ExpiryTick], row);
    if (state >= State.Lost) setValue(table, Column.ExpiryTick, row, 0);
    else if (state !== State.Waiting && expiry !== NEVER_TICK)
      setValue(table, Column.ExpiryTick, row, Math.min(expiry + ticks, NEVER_TICK));
  }
}

function shortest(values: ColumnValues): ColumnValues {
  if (typeof values === 'number') return values;
  return values.every((value) => value === values[0]) ? (values[0] ?? 0) : values;
}

/** Uses `table` up. */
export function writeEntities(writer: Writer, table: EntityTable, tick: number): void {
  writer.integer(table.count);
  if (table.count === 0) return;
  shiftExpiries(table, -tick);
  const columns = STORED.map(([column]) => shortest(table.columns[column]));
  writer.array(Uint8Array.from(columns, (values) => Number(typeof values !== 'number')));
  for (const values of columns) writer.array(typeof values === 'number' ? Int32Array.of(values) : values);
}

/** What no single column shows, and the kernel relies on. */
function faultOf({ columns }: EntityTable, row: number): string | undefined {
  const value = (column: Column) => valueAt(columns[column], row);
  if (row > 0 && value(Column.Id) <= valueAt(columns[Column.Id], row - 1)) return 'is out of order';
  if (!(value(Column.Order) in ORDER_BY_CODE)) return 'has no order of stages';
  if (value(Column.State) < State.Lost && value(Column.ExpiryTick) === 0) return 'has outlived its lifetime';
  const hasBody =
    value(Column.Contact) === Contact.Swept
      ? value(Column.HalfWidth) > 0 && value(Column.Height) > 0 && value(Column.Mass) > 0
      : (value(Column.HalfWidth) | value(Column.Height) | value(Column.Layers)) === 0;
  if (!hasBody) return 'has a body that its contact rule cannot have';
  const sensedX = Math.abs(value(Column.SensedX)) === Sensed.InPlace ? 0 : value(Column.SensedX);
  const reach = Math.max(Math.abs(sensedX), Math.abs(value(Column.SensedY)), Math.abs(value(Column.SensedZ)));
  return reach > MAX_POSITION_UNITS ? 'was out of range' : undefined;
}

/** For a world that is at `tick`. */
export function readEntities(reader: Reader, tick: number): EntityTable {
  const count = reader.integer('the number of entities', 0, MAX_LIVE_ENTITIES);
  const table: EntityTable = { count, columns: new Array(Column.Count).fill(0) };
  if (count === 0) return table;
  const varies = new Uint8Array(reader.take(STORED.length));
  for (const [index, [column, least, greatest]] of STORED.entries()) {
    const values = new Int32Array(reader.take(WORD_BYTES * (varies[index] ? count : 1)));
    const wrong = values.find((value) => value < least || value > greatest);
    if (wrong !== undefined) throw damaged(`an entity's ${Column[column]} is ${wrong}`);
    table.columns[column] = varies[index] ? values : values[0];
  }
  for (let row = 0; row < count; row++) {
    const fault = faultOf(table, row);
    if (fault) throw damaged(`entity ${valueAt(table.columns[Column.Id], row)} ${fault}`);
  }
  if (countWhere(table, Column.Layers, (layers) => layers !== 0) > MAX_COLLIDERS)
    throw damaged('too many entities collide');
  shiftExpiries(table, tick);
  // A low end above the high one is no clear box.
  table.columns[Column.ClearLowX] = 1;
  table.columns[Column.ChangedTick] = tick + 1;
  return table;
}
