import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { toBlocks } from '../core/units.js';
import { type ByteSink, NULL_CELL, type TableColumn, type TableEncoder } from './table.js';

/** Groups end by count and not where chunks do, so the bytes are the same at any thread count. */
const ROWS_PER_GROUP = 65_536;

const TYPES = {
  integer: { type: 'INT32' },
  blocks: { type: 'DOUBLE' },
  label: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
} as const;

function cellValue(column: TableColumn, value: number): number | string | null {
  if (value === NULL_CELL) return null;
  if (column.kind === 'label') return column.labels[value];
  return column.kind === 'blocks' ? toBlocks(value, column.originBlocks) : value;
}

export function parquetEncoder(columns: readonly TableColumn[], sink: ByteSink): TableEncoder {
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({
    writer: bytes,
    schema: [
      { name: 'root', num_children: columns.length },
      ...columns.map(({ name, kind }) => ({ name, ...TYPES[kind], repetition_type: 'OPTIONAL' as const })),
    ],
  });
  const group = columns.map(({ name }) => ({ name, data: [] as ReturnType<typeof cellValue>[] }));
  const drain = () => {
    sink(bytes.getBytes());
    // The writer counts the file's offset apart from this index into its buffer.
    bytes.index = 0;
  };
  const writeGroup = () => {
    writer.write({ columnData: group, rowGroupSize: ROWS_PER_GROUP });
    for (const { data } of group) data.length = 0;
    drain();
  };
  return {
    write(rows) {
      for (let next = 0; next < rows.length; ) {
        for (const [index, column] of columns.entries()) group[index].data.push(cellValue(column, rows[next++]));
        if (group[0].data.length === ROWS_PER_GROUP) writeGroup();
      }
    },
    finish() {
      writeGroup();
      writer.finish();
      drain();
    },
  };
}
