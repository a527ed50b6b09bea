// Keeps tickfall's blocks the same as the server's.
import type { Dimension } from 'flying-squid';
import blocksOf from 'prismarine-block';
import type { World } from 'tickfall';
import { Vec3 } from 'vec3';

export const VERSION = '1.16.5';
export const AIR = 0;

/** The game builds in 16 sections. As many of air lie above them, so that a high shot does not wait for terrain. */
const SECTIONS_IN_COLUMN = 32;

const Block = blocksOf(VERSION);

/** Such as `oak_slab[type=top,waterlogged=false]`. */
export function nameOfState(stateId: number): string {
  const block = Block.fromStateId(stateId, 0);
  const properties = Object.entries(block.getProperties()).map(([key, value]) => `${key}=${value}`);
  return properties.length > 0 ? `${block.name}[${properties}]` : block.name;
}

export function followTerrain(dimension: Dimension, world: World): void {
  const stateIds = new Uint16Array(16 ** 3);
  const cell = new Vec3(0, 0, 0);

  dimension.on('chunkColumnLoad', (corner: Vec3) => {
    const column = dimension.getLoadedColumnAt(corner);
    for (let y = 0; y < SECTIONS_IN_COLUMN; y++) {
      const hasBlocks = Boolean(column.sections[y]);
      for (let index = 0; hasBlocks && index < stateIds.length; index++)
        stateIds[index] = column.getBlockStateId(cell.set(index & 15, 16 * y + (index >> 8), (index >> 4) & 15));
      world.loadSection([corner.x / 16, y, corner.z / 16], { stateIds: hasBlocks ? stateIds : AIR });
    }
  });
  dimension.on('chunkColumnUnload', (corner: Vec3) => {
    for (let y = 0; y < SECTIONS_IN_COLUMN; y++) world.unloadSection([corner.x / 16, y, corner.z / 16]);
  });
  dimension.on('blockUpdate', (_old: unknown, { position, stateId }: { position: Vec3; stateId: number }) => {
    // A client can ask for a block at any height, and the column ignores one that it has no room for.
    if (position.y >= 0 && position.y < 256) world.setBlock(position, stateId);
  });
}
