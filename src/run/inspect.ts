import { InputError } from '../core/errors.js';
import { checked, mapping } from '../core/schema.js';
import { AXIS_NAMES } from '../core/vector.js';
import { loadMap } from '../maps/files.js';
import { CUT_FIELDS, type MapCut } from '../maps/read-map.js';
import { type MapSummary, summariseMap } from '../maps/summary.js';
import { canonicalPath } from '../tables/pending-file.js';
import { openTable, tablePathSchema } from '../tables/table-file.js';
import { type BlockMap, forEachBlock } from '../voxels/block-map.js';
import { formatBlockName } from '../voxels/block-name.js';

const ROWS_AT_A_TIME = 4096;

export interface InspectOptions extends MapCut {
  /** A .csv, .jsonl or .parquet file for `x,y,z,block` of every block but air. */
  readonly blocks?: string;
}

const optionsSchema = mapping({ ...CUT_FIELDS, blocks: tablePathSchema.optional() });

async function writeBlocks(map: BlockMap, path: string): Promise<void> {
  const position = AXIS_NAMES.map((name) => ({ name, kind: 'integer' }) as const);
  const columns = [...position, { name: 'block', kind: 'label', labels: map.palette.map(formatBlockName) } as const];
  const { encoder, file } = await openTable(path, columns);
  try {
    const rows = new Int32Array(ROWS_AT_A_TIME * columns.length);
    let end = 0;
    forEachBlock(map, map.corner, (...row) => {
      rows.set(row, end);
      end = (end + row.length) % rows.length;
      if (end === 0) encoder.write(rows);
    });
    encoder.write(rows.subarray(0, end));
    encoder.finish();
    file.commit();
  } finally {
    file.discard();
  }
}

/** Says what a map file, or a box of a world's folder, holds. */
export async function inspectMap(path: string, options: InspectOptions = {}): Promise<MapSummary> {
  const { blocks, ...cut } = checked(optionsSchema, options);
  if (blocks !== undefined && canonicalPath(blocks) === canonicalPath(path)) {
    throw new InputError(`${blocks} is the map itself. Choose another path.`, { field: ['blocks'] });
  }
  const map = await loadMap(path, cut);
  if (blocks !== undefined) await writeBlocks(map, blocks);
  return summariseMap(map);
}
