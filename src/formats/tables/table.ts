import { toBlocks } from '../../core/units.js';

/** A table's rows have a whole number for each column, held exactly in a double. The column says what its number means. */
export type TableColumn = ColumnKind & { readonly mayBeNull?: boolean };

type ColumnKind =
  | { readonly name: string; readonly kind: 'integer' }
  /** 0 or 1, shown as false or true. */
  | { readonly name: string; readonly kind: 'flag' }
  /** Units, shown as blocks after `originBlocks` is added. */
  | { readonly name: string; readonly kind: 'blocks'; readonly originBlocks: number }
  /** An index into `labels`. */
  | { readonly name: string; readonly kind: 'label'; readonly labels: readonly string[] };

/** This stands for a missing value in a column that has `mayBeNull`. */
export const NULL_CELL = Infinity;

export const CELL_BYTES = Float64Array.BYTES_PER_ELEMENT;

export type Cell = number | string | boolean | null;

export function cellValue(column: TableColumn, value: number): Cell {
  if (value === NULL_CELL) return null;
  if (column.kind === 'label') return column.labels[value | 0];
  if (column.kind === 'flag') return value !== 0;
  return column.kind === 'blocks' ? toBlocks(value, column.originBlocks) : value | 0;
}

export const integerColumn = (name: string): TableColumn => ({ name, kind: 'integer' });
export const flagColumn = (name: string): TableColumn => ({ name, kind: 'flag' });
export const labelColumn = (name: string, labels: readonly string[]): TableColumn => ({ name, kind: 'label', labels });
export const blocksColumn = (name: string, originBlocks = 0): TableColumn => ({ name, kind: 'blocks', originBlocks });

export const orNull = (column: TableColumn): TableColumn => ({ ...column, mayBeNull: true });

/** Facts about a whole table, which only Parquet has a place for. One that is undefined is left out. */
export type TableMetadata = Readonly<Record<string, string | number | undefined>>;

export type ByteSink = (bytes: Uint8Array) => void;

/** Streams rows into a file's bytes, and buffers little of either. */
export interface TableEncoder {
  write(rows: Float64Array): void;
  finish(): void;
}
