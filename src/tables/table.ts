/** A table's rows are int32, one for each column. The column says what its number means. */
export type TableColumn =
  | { readonly name: string; readonly kind: 'integer' }
  /** Units, shown as blocks after `originBlocks` is added. */
  | { readonly name: string; readonly kind: 'blocks'; readonly originBlocks: number }
  /** An index into `labels`. */
  | { readonly name: string; readonly kind: 'label'; readonly labels: readonly string[] };

/** In any column: no value. */
export const NULL_CELL = -(2 ** 31);

export type ByteSink = (bytes: Uint8Array) => void;

/** Turns rows into a file's bytes, and keeps few of either. */
export interface TableEncoder {
  write(rows: Int32Array): void;
  finish(): void;
}
