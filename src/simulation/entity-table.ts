// Entities outside a store: on their way into one, or into a file.
import { Column } from '../../assembly/contract/entity.js';

/** A value for each entity, or one for all. */
export type ColumnValues = number | Int32Array;

export interface EntityTable {
  readonly count: number;
  /** By `Column`. */
  readonly columns: ColumnValues[];
}

export function valueAt(values: ColumnValues, row: number): number {
  return typeof values === 'number' ? values : values[row];
}

/** Gives a column a value for each entity only once they differ. */
export function setValue({ count, columns }: EntityTable, column: number, row: number, value: number): void {
  const values = columns[column];
  if (values === value) return;
  const each = typeof values === 'number' ? new Int32Array(count).fill(values) : values;
  each[row] = value;
  columns[column] = each;
}

export function countWhere({ count, columns }: EntityTable, column: number, test: (value: number) => boolean): number {
  const values = columns[column];
  if (typeof values === 'number') return test(values) ? count : 0;
  return values.reduce((sum, value) => sum + Number(test(value)), 0);
}

export function gather(stored: readonly Int32Array[], slots: Int32Array): EntityTable {
  const columns = stored.map((from) => {
    const values = new Int32Array(slots.length);
    for (let row = 0; row < slots.length; row++) values[row] = from[slots[row]];
    return values;
  });
  return { count: slots.length, columns };
}

export function scatter({ count, columns }: EntityTable, stored: readonly Int32Array[], slots: Int32Array): void {
  for (let column = 0; column < Column.Count; column++) {
    const [values, to] = [columns[column], stored[column]];
    if (typeof values === 'number') for (let row = 0; row < count; row++) to[slots[row]] = values;
    else for (let row = 0; row < count; row++) to[slots[row]] = values[row];
  }
}
