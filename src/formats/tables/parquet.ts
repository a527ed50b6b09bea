import { ByteWriter, type ColumnSource, ParquetWriter } from 'hyparquet-writer';
import { toBlocks } from '../../core/units.js';
import {
  type ByteSink,
  type Cell,
  cellValue,
  NULL_CELL,
  type TableColumn,
  type TableEncoder,
  type TableMetadata,
} from './table.js';

/** Row groups have a fixed size, whatever the chunks are, so the bytes are the same at any thread count. */
const ROWS_PER_GROUP = 32_768;

/** So many rows stay in the processor's cache while they are read once for each column. */
const ROWS_PER_PASS = 128;

const TYPES = {
  integer: { type: 'INT32' },
  flag: { type: 'BOOLEAN' },
  blocks: { type: 'DOUBLE' },
  label: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
} as const;

const SAMPLE_CELLS = 512;

/** Coordinates that mostly differ gain little from a dictionary or from Snappy, which would take most of the time. */
function isVaried(data: ArrayLike<Cell>): boolean {
  const stride = Math.max(1, Math.floor(data.length / SAMPLE_CELLS));
  const sample = Array.from({ length: Math.floor(data.length / stride) }, (_, index) => data[index * stride]);
  return new Set(sample).size > 0.4 * sample.length;
}

/** Numbers stay in a typed array unless one is missing, which spares boxing them. It may overwrite `cells`. */
function valuesOf(column: TableColumn, cells: Float64Array): Cell[] | Int32Array | Float64Array {
  const isComplete = !column.mayBeNull || !cells.includes(NULL_CELL);
  if (column.kind === 'integer' && isComplete) return new Int32Array(cells);
  if (column.kind === 'blocks' && isComplete) {
    for (let row = 0; row < cells.length; row++) cells[row] = toBlocks(cells[row], column.originBlocks);
    return cells;
  }
  const values: Cell[] = new Array(cells.length);
  for (let row = 0; row < cells.length; row++) values[row] = cellValue(column, cells[row]);
  return values;
}

/** Deals the cells of whole rows out to their columns, from `firstRow` on. */
function transpose(rows: Float64Array, columns: readonly Float64Array[], firstRow: number): void {
  const width = columns.length;
  for (let column = 0; column < width; column++) {
    const cells = columns[column];
    for (let at = column, row = firstRow; at < rows.length; at += width) cells[row++] = rows[at];
  }
}

function sourceOf(column: TableColumn, cells: Float64Array, isFirst: boolean): ColumnSource {
  const data = valuesOf(column, cells);
  const { name, kind } = column;
  const isPlain = kind !== 'label' && kind !== 'flag' && isVaried(data);
  // Rows are sorted by the first column, so only its statistics let a reader skip row groups.
  return { name, data, statistics: isFirst, ...(isPlain && { encoding: 'PLAIN', codec: 'UNCOMPRESSED' }) };
}

export function parquetEncoder(
  columns: readonly TableColumn[],
  sink: ByteSink,
  metadata: TableMetadata = {},
): TableEncoder {
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({
    writer: bytes,
    kvMetadata: Object.entries(metadata)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => ({ key: `tickfall.${key}`, value: String(value) })),
    schema: [
      { name: 'root', num_children: columns.length },
      ...columns.map(({ name, kind, mayBeNull }) => ({
        name,
        ...TYPES[kind],
        repetition_type: mayBeNull ? ('OPTIONAL' as const) : ('REQUIRED' as const),
      })),
    ],
  });
  const group = columns.map(() => new Float64Array(ROWS_PER_GROUP));
  let rowCount = 0;
  const drain = () => {
    sink(bytes.getBytes());
    // The writer counts the file's offset apart from this index into its buffer.
    bytes.index = 0;
  };
  const writeGroup = () => {
    const columnData = columns.map((column, index) =>
      sourceOf(column, group[index].subarray(0, rowCount), index === 0),
    );
    writer.write({ columnData, rowGroupSize: ROWS_PER_GROUP, pageSize: 0 });
    rowCount = 0;
    drain();
  };
  return {
    write(rows) {
      for (let next = 0; next < rows.length; ) {
        const part = rows.subarray(next, next + columns.length * Math.min(ROWS_PER_PASS, ROWS_PER_GROUP - rowCount));
        transpose(part, group, rowCount);
        rowCount += part.length / columns.length;
        next += part.length;
        if (rowCount === ROWS_PER_GROUP) writeGroup();
      }
    },
    finish() {
      writeGroup();
      writer.finish();
      drain();
    },
  };
}
