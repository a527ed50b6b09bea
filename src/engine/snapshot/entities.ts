// Entities as bytes: a column at a time, in rising order of id. Columns are saved by name, so a new field needs no new format.

import { Attachment, Note, Report, Sensed, State } from '../../../assembly/abi/entity.js';
import { Kind } from '../../../assembly/abi/game.js';
import { MAX_POSITION_UNITS, NEVER_TICK, UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { WORD_BYTES } from '../../core/arrays.js';
import { InputError } from '../../core/errors.js';
import { anchorOf, middleOf } from '../../core/frames.js';
import { MAX_LIVE_ENTITIES } from '../../core/limits.js';
import { quoted } from '../../core/words.js';
import { ORDER_BY_CODE, RULE_NAMES, RULES, reachOfRule } from '../entities/codes.js';
import { passedLimitOf } from '../entities/collider-counts.js';
import { COLUMN_NAMES, COLUMNS, type ColumnName, POSITION } from '../entities/columns.js';
import {
  blankTable,
  type ColumnValues,
  collidersIn,
  type EntityTable,
  setValue,
  valueAt,
} from '../entities/entity-table.js';
import { ANY_INT32 } from '../entities/state-columns.js';
import { damaged, type Reader, type Writer } from './bytes.js';

const SAVED_COLUMNS = COLUMN_NAMES.filter((name) => COLUMNS[name].range || name === 'changedTick').sort();

/** Format 1 did not name its columns. These are they, in its order. */
const FORMAT_1_COLUMNS =
  `id state x y z velocityX velocityY velocityZ accelerationX accelerationY accelerationZ remainderX
  remainderY remainderZ sensedX sensedY sensedZ attached bounces expiryTick horizontalDrag verticalDrag restitution
  bounceFriction groundDrag halfWidth height mass restSpeed order contact onImpact division layers mask tag ignoredLow
  ignoredHigh notes reports`.split(/\s+/);

function waitsForTerrain({ columns }: EntityTable, row: number): boolean {
  return valueAt(columns.state, row) === State.Waiting && !(valueAt(columns.attached, row) & Attachment.Delayed);
}

/** Moves the start of each wait for terrain. Every other entity counts as changed in `nextTick`. */
function shiftWaits(table: EntityTable, nextTick: number, shifted: (start: number) => number): void {
  const starts = table.columns.changedTick;
  table.columns.changedTick = nextTick;
  for (let row = 0; row < table.count; row++)
    if (waitsForTerrain(table, row)) setValue(table, 'changedTick', row, shifted(valueAt(starts, row)));
}

/** In bytes, an entity's birth and expiry count from the present, so that a world at any tick can take it. */
function shiftClocks(table: EntityTable, ticks: number): void {
  const { columns } = table;
  const [births, expiries] = [columns.birthTick, columns.expiryTick];
  for (let row = 0; row < table.count; row++) {
    const state = valueAt(columns.state, row);
    if (!waitsForTerrain(table, row))
      setValue(table, 'birthTick', row, Math.max(-NEVER_TICK, Math.min(valueAt(births, row) + ticks, NEVER_TICK)));
    const expiry = valueAt(expiries, row);
    if (state >= State.Lost) setValue(table, 'expiryTick', row, 0);
    else if (state !== State.Waiting && expiry !== NEVER_TICK)
      setValue(table, 'expiryTick', row, Math.min(expiry + ticks, NEVER_TICK));
  }
}

function changeBits(table: EntityTable, column: ColumnName, cleared: number, set = 0): void {
  const values = table.columns[column];
  table.columns[column] =
    typeof values === 'number' ? (values & ~cleared) | set : values.map((bits) => (bits & ~cleared) | set);
}

function shortest(values: ColumnValues): ColumnValues {
  if (typeof values === 'number') return values;
  return values.every((value) => value === values[0]) ? (values[0] ?? 0) : values;
}

/** This uses `table` up. A column that is 0 for every entity is left out. */
export function writeEntities(writer: Writer, table: EntityTable, tick: number): void {
  writer.integer(table.count);
  if (table.count === 0) return;
  shiftClocks(table, -tick);
  shiftWaits(table, 0, (start) => start - tick - 1);
  const columns = SAVED_COLUMNS.map((name) => ({ name, values: shortest(table.columns[name]) })).filter(
    ({ values }) => values !== 0,
  );
  writer.json(columns.map(({ name }) => name));
  writer.array(Uint8Array.from(columns, ({ values }) => Number(typeof values !== 'number')));
  for (const { values } of columns) writer.array(typeof values === 'number' ? Int32Array.of(values) : values);
}

/** Finds what no single column shows, and the kernel relies on. */
function faultOf({ columns }: EntityTable, row: number): string | undefined {
  const value = (column: ColumnName) => valueAt(columns[column], row);
  if (row > 0 && value('id') <= valueAt(columns.id, row - 1)) return 'is out of order';
  if (value('state') === State.Vacant) return 'has no state';
  if (!(value('order') in ORDER_BY_CODE)) return 'has no order of stages';
  if (value('state') < State.Lost && value('expiryTick') === 0) return 'has outlived its lifetime';
  const hasBody = RULES[RULE_NAMES[value('contact')]].isPoint
    ? (value('halfWidth') | value('height')) === 0
    : value('halfWidth') > 0 && value('height') > 0 && value('mass') > 0;
  if (!hasBody) return 'has a body that its contact rule cannot have';
  const isDelayed = (value('attached') & Attachment.Delayed) !== 0;
  if (isDelayed ? value('state') !== State.Waiting || value('birthTick') < 0 : value('birthTick') > 0)
    return 'has a delay that does not suit its state';
  if (RULE_NAMES[value('contact')] === 'game' && value('kind') === Kind.None) return 'is of no kind that the game has';
  const [x, z] = ([0, 2] as const).map((axis) => value(POSITION[axis]) + middleOf(value('anchor'), axis));
  const reachUnits = reachOfRule(value('contact')) * UNITS_PER_BLOCK;
  if (anchorOf(x, z) !== value('anchor') || Math.max(Math.abs(x), Math.abs(z)) > reachUnits) return 'is out of range';
  const sensedX = Math.abs(value('sensedX')) === Sensed.InPlace ? 0 : value('sensedX');
  const reach = Math.max(Math.abs(sensedX), Math.abs(value('sensedY')), Math.abs(value('sensedZ')));
  return reach > MAX_POSITION_UNITS ? 'was out of range' : undefined;
}

function readColumnNames(reader: Reader): ColumnName[] {
  const names = reader.version === 1 ? FORMAT_1_COLUMNS : reader.json();
  if (!Array.isArray(names)) throw damaged('it has no list of columns');
  const unknown = names.find((name) => !SAVED_COLUMNS.includes(name));
  if (unknown === undefined) return names;
  throw new InputError(
    `has entities with the column ${quoted(unknown)}, which this release lacks. Open it with a newer tickfall.`,
  );
}

/** Reads entities for a world that is at `tick`. */
export function readEntities(reader: Reader, tick: number): EntityTable {
  const table = blankTable(reader.integer('the number of entities', 0, MAX_LIVE_ENTITIES));
  if (table.count === 0) return table;
  const names = readColumnNames(reader);
  const varies = new Uint8Array(reader.take(names.length));
  for (const [index, name] of names.entries()) {
    const [least, greatest] = COLUMNS[name].range ?? ANY_INT32;
    const values = new Int32Array(reader.take(WORD_BYTES * (varies[index] ? table.count : 1)));
    const wrong = values.find((value) => value < least || value > greatest);
    if (wrong !== undefined) throw damaged(`an entity's ${name} is ${wrong}`);
    table.columns[name] = varies[index] ? values : values[0];
  }
  for (let row = 0; row < table.count; row++) {
    const fault = faultOf(table, row);
    if (fault) throw damaged(`entity ${valueAt(table.columns.id, row)} ${fault}`);
  }
  if (passedLimitOf(collidersIn(table))) throw damaged('too many entities collide');
  shiftClocks(table, tick);
  // No wait is longer than the world is old.
  shiftWaits(table, tick + 1, (start) => Math.max(1, tick + 1 + Math.min(start, 0)));
  // A low end above the high one means that the entity has no clear box.
  table.columns.clearLowY = 1;
  // Only a run's check asks for flights, and a live world could make nothing of their records.
  changeBits(table, 'reports', Report.Flights | Report.IsTrial);
  if (reader.version === 1) {
    // These entities go on under the rule that they had. The first of their notes was a warning that is no more.
    changeBits(table, 'reports', 0, Report.IgnoresFluids);
    changeBits(table, 'notes', Note.Unmodelled);
  }
  return table;
}
