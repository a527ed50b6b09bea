// Natural terrain: a region saved by the game if the public maps are at hand, and generated hills otherwise.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Int16, Int32, write } from 'nbtify';

export const REGION = 'anvil-1.16/r.0.-1.mca';
const { TICKFALL_MAPS } = process.env;

/** The hills have the region's size and sea level, so the same scenes fit both. */
const [WIDTH, HEIGHT, LENGTH, SEA_LEVEL] = [368, 125, 176, 63];

export const LAND_NAME = TICKFALL_MAPS ? REGION : 'generated hills';

/** Writes a schematic that lasts until the process ends, and returns its path. `blocks` are in y, z, x order. */
export async function temporarySchematic([width, height, length], palette, blocks) {
  const folder = mkdtempSync(join(tmpdir(), 'tickfall-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  const tags = {
    Width: new Int16(width),
    Height: new Int16(height),
    Length: new Int16(length),
    Palette: Object.fromEntries(palette.map((name, index) => [name, new Int32(index)])),
    BlockData: blocks,
  };
  const file = join(folder, 'map.schem');
  writeFileSync(file, await write(tags, { rootName: '', endian: 'big', compression: 'gzip' }));
  return file;
}

function writeHills() {
  const palette = ['air', 'stone', 'grass_block', 'water'];
  const [stone, grass, water] = [1, 2, 3];
  const blocks = new Int8Array(WIDTH * HEIGHT * LENGTH);
  for (let z = 0; z < LENGTH; z++) {
    for (let x = 0; x < WIDTH; x++) {
      const top = Math.round(68 + 11 * Math.sin(x / 23) * Math.cos(z / 19) + 3 * Math.sin(x / 5 + z / 7));
      for (let y = 0; y <= Math.max(top, SEA_LEVEL - 1); y++)
        blocks[(y * LENGTH + z) * WIDTH + x] = y < top ? stone : y === top ? grass : water;
    }
  }
  return temporarySchematic([WIDTH, HEIGHT, LENGTH], palette, blocks);
}

let hills;

/** The `world` of a scenario on land. */
export async function land() {
  hills ??= TICKFALL_MAPS ? undefined : writeHills();
  return { ground: 0, import: [{ file: (await hills) ?? join(TICKFALL_MAPS, REGION), at: [0, 0, 0] }] };
}
