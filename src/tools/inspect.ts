import { setImmediate } from 'node:timers/promises';
import { checkOutputs } from '../core/files/pending-file.js';
import { checked, mapping } from '../core/schema.js';
import { AXIS_NAMES } from '../core/vector.js';
import { type BlockMap, forEachBlockOf, sectionsOf } from '../engine/voxels/block-map.js';
import { formatBlockName } from '../engine/voxels/block-name.js';
import { loadMap, mapPathSchema } from '../formats/maps/files.js';
import { CUT_FIELDS, type MapCut } from '../formats/maps/read-map.js';
import { type MapSummary, summariseMap } from '../formats/maps/summary.js';
import { openTable, tablePathSchema } from '../formats/tables/table-file.js';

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
    const rows = new Float64Array(ROWS_AT_A_TIME * columns.length);
    let end = 0;
    for (const section of sectionsOf(map)) {
      forEachBlockOf(section, map.corner, (...row) => {
        rows.set(row, end);
        end = (end + row.length) % rows.length;
        if (end === 0) encoder.write(rows);
      });
      // A large map takes a minute, in which Ctrl-C must be heard.
      await setImmediate();
    }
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
  checkOutputs([checked(mapPathSchema, path, 'path')], [['blocks', blocks]], 'the map itself');
  const map = await loadMap(path, cut);
  if (blocks !== undefined) await writeBlocks(map, blocks);
  return summariseMap(map);
}
