// Java Edition's structure files (.nbt): a list of placed blocks. What is not listed is a structure void.
import { boxAt, ZERO } from '../core/vector.js';
import type { BlockMap } from '../voxels/block-map.js';
import { connectBlocks } from './connect.js';
import { damaged } from './faults.js';
import { blockFromTag, indicesOf } from './java-blocks.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { asCompound, asInteger, asList, asVector, type Compound, numberOf } from './nbt.js';
import { notInPalette } from './packed.js';

export function readStructure(root: Compound): BlockMap {
  const size = asVector(root.size, 'size');
  checkedVolume(size);
  const dataVersion = numberOf(root.DataVersion);
  const builder = new MapBuilder();
  const palettes = root.palette === undefined ? asList(root.palettes, 'palette') : [root.palette];
  if (palettes.length > 1)
    builder.warn(`Of its ${palettes.length} palettes, among which the game draws, the first is used.`);
  const palette = indicesOf(builder, asList(palettes[0], 'palette').map(blockFromTag), dataVersion);
  for (const entry of asList(root.blocks, 'blocks')) {
    const { pos, state } = asCompound(entry, 'blocks');
    const [position, index] = [asVector(pos, 'pos'), asInteger(state, 'state')];
    if (position.some((each, axis) => each < 0 || each >= size[axis]))
      throw damaged(`a block at ${position.join()} is outside it`);
    if (palette[index] === undefined) throw notInPalette(index);
    builder.grid.poke(position, palette[index]);
  }
  if (builder.hasOldBlocks) connectBlocks(builder);
  return builder.finish('Java structure', boxAt(ZERO, size));
}
