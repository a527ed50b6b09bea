// Entities outside a store: on their way into one, or into a file.

import { BLANK_BODY } from './body.js';
import { type ColliderCounts, countColliders } from './collider-counts.js';
import { COLUMN_NAMES, type ColumnName, type Columns, perColumn } from './columns.js';

/** A value for each entity, or one for all. */
export type ColumnValues = number | Int32Array;

export interface EntityTable {
  readonly count: number;
  readonly columns: Record<ColumnName, ColumnValues>;
}

export function blankTable(count: number): EntityTable {
  return { count, columns: { ...BLANK_BODY } };
}

export function valueAt(values: ColumnValues, row: number): number {
  return typeof values === 'number' ? values : values[row];
}

/** A column gets a value for each entity only once they differ. */
export function setValue({ count, columns }: EntityTable, column: ColumnName, row: number, value: number): void {
  const values = columns[column];
  if (values === value) return;
  const each = typeof values === 'number' ? new Int32Array(count).fill(values) : values;
  each[row] = value;
  columns[column] = each;
}

export function collidersIn({ count, columns }: EntityTable): ColliderCounts {
  return countColliders(count, columns.layers, columns.halfWidth);
}

export function gather(stored: Columns, slots: Int32Array): EntityTable {
  const columns = perColumn((name) => {
    const [from, values] = [stored[name], new Int32Array(slots.length)];
    for (let row = 0; row < slots.length; row++) values[row] = from[slots[row]];
    return values;
  });
  return { count: slots.length, columns };
}

export function scatter({ count, columns }: EntityTable, stored: Columns, slots: Int32Array): void {
  for (const name of COLUMN_NAMES) {
    const [values, to] = [columns[name], stored[name]];
    if (typeof values === 'number') for (let row = 0; row < count; row++) to[slots[row]] = values;
    else for (let row = 0; row < count; row++) to[slots[row]] = values[row];
  }
}
