// All of an entity's columns, by name. Their order here is their order in the kernel, whose enum the build writes from it.

import { FIELDS, type Field } from './field-table.js';
import { sensorKey } from './sensor-names.js';
import { COLUMN_KINDS, type ColumnSpec, STATE_COLUMNS } from './state-columns.js';

type Table = typeof FIELDS;
type FieldColumnName = {
  [Name in keyof Table]: Table[Name] extends { columns: infer Own } ? keyof Own : never;
}[keyof Table];

export type ColumnName = keyof typeof STATE_COLUMNS | FieldColumnName;

/** The values of each column, by slot. */
export type Columns = Readonly<Record<ColumnName, Int32Array>>;

export const COLUMNS: Readonly<Record<ColumnName, ColumnSpec>> = Object.assign(
  {},
  STATE_COLUMNS,
  ...Object.values<Field>(FIELDS).map(({ columns }) => columns),
);

export const COLUMN_NAMES = COLUMN_KINDS.flatMap((kind) =>
  (Object.keys(COLUMNS) as ColumnName[]).filter((name) => COLUMNS[name].kind === kind),
);

export function perColumn<Value>(make: (name: ColumnName, index: number) => Value): Record<ColumnName, Value> {
  return Object.fromEntries(COLUMN_NAMES.map((name, index) => [name, make(name, index)])) as Record<ColumnName, Value>;
}

export const COLUMN_INDEX: Readonly<Record<ColumnName, number>> = perColumn((_, index) => index);

/** The columns of a vector, by axis. */
export type ColumnVector = readonly [ColumnName, ColumnName, ColumnName];
export const POSITION = ['x', 'y', 'z'] as const;
export const VELOCITY = ['velocityX', 'velocityY', 'velocityZ'] as const;
export const ACCELERATION = ['accelerationX', 'accelerationY', 'accelerationZ'] as const;
export const ARRIVAL = ['arrivalX', 'arrivalY', 'arrivalZ'] as const;
export const DRAG = ['horizontalDrag', 'verticalDrag', 'horizontalDrag'] as const;

/** For each column, the key that the hash mixes with its values, or 0 if it is left out. A key follows from the name alone, and must never change. */
export const HASH_KEYS = Int32Array.from(COLUMN_NAMES, (name) =>
  COLUMNS[name].range && !COLUMNS[name].isUnhashed ? sensorKey(name)[0] : 0,
);
