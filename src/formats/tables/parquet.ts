import { ByteWriter, type ColumnSource, ParquetWriter } from 'hyparquet-writer';
import { toBlocks } from '../../core/units.js';
import {
  type ByteSink,
  type Cell,
  cellValue,
  type TableColumn,
  type TableEncoder,
  type TableMetadata,
} from './table.js';

/** Row groups have a fixed size, whatever the chunks are, so the bytes are the same at any thread count. */
const ROWS_PER_GROUP = 32_768;

const TYPES = {
  integer: { type: 'INT32' },
  flag: { type: 'BOOLEAN' },
  blocks: { type: 'DOUBLE' },
  label: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
} as const;

const SAMPLE_CELLS = 512;

/** Coordinates that all differ gain little from a dictionary or from Snappy, which would take most of the time. */
function isVaried(data: ArrayLike<Cell>): boolean {
  const stride = Math.max(1, Math.floor(data.length / SAMPLE_CELLS));
  const sample = Array.from({ length: Math.floor(data.length / stride) }, (_, index) => data[index * stride]);
  return new Set(sample).size > 0.75 * sample.length;
}

/** Numbers go into a typed array unless one may be missing, which spares boxing them. */
function cellsOf(
  column: TableColumn,
  rows: Float64Array,
  first: number,
  width: number,
): Cell[] | Int32Array | Float64Array {
  const cells = new Float64Array(rows.length / width);
  for (let row = 0; row < cells.length; row++) cells[row] = rows[row * width + first];
  if (column.kind === 'integer' && !column.mayBeNull) return new Int32Array(cells);
  if (column.kind === 'blocks' && !column.mayBeNull) {
    for (let row = 0; row < cells.length; row++) cells[row] = toBlocks(cells[row], column.originBlocks);
    return cells;
  }
  const values: Cell[] = new Array(cells.length);
  for (let row = 0; row < cells.length; row++) values[row] = cellValue(column, cells[row]);
  return values;
}

function sourceOf(column: TableColumn, rows: Float64Array, first: number, width: number): ColumnSource {
  const data = cellsOf(column, rows, first, width);
  const { name, kind } = column;
  const isPlain = kind !== 'label' && kind !== 'flag' && isVaried(data);
  // Rows are sorted by the first column, so only its statistics let a reader skip row groups.
  return { name, data, statistics: first === 0, ...(isPlain && { encoding: 'PLAIN', codec: 'UNCOMPRESSED' }) };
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
  const group = new Float64Array(ROWS_PER_GROUP * columns.length);
  let groupEnd = 0;
  const drain = () => {
    sink(bytes.getBytes());
    // The writer counts the file's offset apart from this index into its buffer.
    bytes.index = 0;
  };
  const writeGroup = () => {
    const columnData = columns.map((column, index) =>
      sourceOf(column, group.subarray(0, groupEnd), index, columns.length),
    );
    writer.write({ columnData, rowGroupSize: ROWS_PER_GROUP, pageSize: 0 });
    groupEnd = 0;
    drain();
  };
  return {
    write(rows) {
      for (let next = 0; next < rows.length; ) {
        const part = rows.subarray(next, next + group.length - groupEnd);
        group.set(part, groupEnd);
        groupEnd += part.length;
        next += part.length;
        if (groupEnd === group.length) writeGroup();
      }
    },
    finish() {
      writeGroup();
      writer.finish();
      drain();
    },
  };
}
